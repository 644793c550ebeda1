"""Measures tables of docs/benchmarks.md, and writes them there: python benches/tables.py [NAME…]

Each stands between `<!-- NAME -->` and `<!-- end -->`, and is what its command below prints. The
`causeway` on PATH is measured, and needs the feature `neural`. Real recordings come from CAUSEWAY_DATA.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/benchmarks.md"
RIVALS = "auto pcmci+ varlingam dynotears"
COMMANDS = {
    "families": 'python -m calibration outside "$1" && '
    f'python benches/known.py causeway "$1" {RIVALS} --diagram docs/reliability-outside.svg',
    "public": f'python benches/known.py causeway "$CAUSEWAY_DATA/known" {RIVALS} --diagram docs/reliability.svg',
    "intervals": "python benches/intervals.py causeway",
    "upsets": "python benches/studies.py causeway upsets",
    "changes": "python benches/studies.py causeway changes",
    "groups": "python benches/studies.py causeway groups",
    "air": "python benches/air.py causeway Dongsi",
    "systems": "causeway bench systems",
    "regular": "causeway bench regular --rows cadyt,cadyt-paper,pcmci+ --seeds 5",
    "equations": "causeway bench equations",
    "factors": "causeway bench factors --rows discrete",
    "dimension": "causeway bench dimension --seeds 5",
    "verdicts": "python benches/factors.py causeway verdicts",
    "outside": "python benches/factors.py causeway outside",
    "scaling": "python benches/scaling.py causeway",
    "real": 'python benches/real.py causeway "$CAUSEWAY_DATA/known"',
    "browser": "node benches/browser.js causeway",
}


def measure(name: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        line = ["bash", "-euc", COMMANDS[name], name, scratch]
        printed = subprocess.run(line, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    # A terminal's padding would make every line of a table change with one figure.
    return re.sub(r"([ -])\1{2,}", r"\1\1", printed).replace("  ", " ").strip()


def main() -> None:
    names = sys.argv[1:] or list(COMMANDS)
    if unknown := [name for name in names if name not in COMMANDS]:
        sys.exit(f"There is no table {unknown[0]}. Choose from {', '.join(COMMANDS)}.")
    for name in names:
        table, start, end = measure(name), f"<!-- {name} -->\n", "<!-- end -->"
        before, rest = PAGE.read_text(encoding="utf-8").split(start)
        PAGE.write_text(f"{before}{start}\n{table}\n\n{end}{rest.split(end, 1)[1]}", encoding="utf-8")
        print(f"{name}:\n\n{table}\n", flush=True)


if __name__ == "__main__":
    main()
