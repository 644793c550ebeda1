"""Every command of the README and the manual runs, and prints what its page quotes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {
    str(page.relative_to(ROOT)): page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
#: The files that a page has its reader download, by where CAUSEWAY_DATA has them.
DOWNLOADS = {"dongsi.csv": "weather-beijing/PRSA_Data_Dongsi_20130301-20170228.csv"}
#: The project's own scripts, and what runs each.
SCRIPTS = {
    "scripts/test": ".ci/run",
    "scripts/package": "scripts/test",
    "scripts/serve": "tests/journeys/serve.test.js",
}
INSTALLERS = ("cargo ", "pip ")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the manual's commands are for a POSIX shell")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def lines(text):
    return "".join(blocks(text, "sh")).splitlines()


def session(text):
    return "\n".join(line for line in lines(text) if not line.startswith((*INSTALLERS, *SCRIPTS)))


def starting(words):
    found = (line.split("#")[0].strip() for text in PAGES.values() for line in lines(text))
    return sorted({line for line in found if line.startswith(words)})


def shell(script, folder, programs, **variables):
    path = os.pathsep.join([*map(str, programs), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=folder,
        env=os.environ | variables | {"PATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


@pytest.mark.usefixtures("command")
@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if session(text)])
def test_the_commands_of_a_page_print_what_it_quotes(page, tmp_path):
    script = session(PAGES[page])
    for folder in ["www/samples", "benches", "docs"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in filter(script.__contains__, DOWNLOADS):
        if "CAUSEWAY_DATA" not in os.environ:
            pytest.skip("needs CAUSEWAY_DATA")
        shutil.copy(Path(os.environ["CAUSEWAY_DATA"]) / DOWNLOADS[name], tmp_path / name)
    programs = [Path(os.environ["CAUSEWAY_COMMAND"]).absolute().parent, Path(sys.executable).parent]
    printed = " ".join(shell(script, tmp_path, programs).split())
    assert printed
    for quotation in re.findall(r"^> (.*)", PAGES[page], re.MULTILINE):
        for part in quotation.split("…"):
            assert part.strip() in printed


def test_the_job_runs(command, tmp_path):
    [job] = [block for text in PAGES.values() for block in blocks(text, "json")]
    (tmp_path / "job.json").write_text(job)
    assert command("run", tmp_path / "job.json")["method"] == json.loads(job)["method"]["name"]


@pytest.mark.parametrize("script", starting("scripts/"))
def test_a_script_is_part_of_the_tests(script):
    assert script in (ROOT / SCRIPTS[script]).read_text()


@pytest.mark.skipif("CAUSEWAY_INSTALLS" not in os.environ, reason="compiles everything again; needs CAUSEWAY_INSTALLS")
@pytest.mark.parametrize("line", starting(INSTALLERS))
def test_an_installation_works(line, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path], check=True)
    shell(line, ROOT, [tmp_path / "bin"], CARGO_INSTALL_ROOT=str(tmp_path))
    proof = {"cargo install": "causeway simulate spring --out .", "pip install": "python -c 'import causeway'"}
    shell(proof.get(" ".join(line.split()[:2]), "true"), tmp_path, [tmp_path / "bin"])
