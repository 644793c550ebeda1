"""Questions, their settings, and what is refused."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import causeway

ROOT = Path(__file__).parents[2]
quiet = pytest.mark.filterwarnings("ignore::causeway.CausewayWarning")


def pairs(findings):
    return set(zip(findings.cause, findings.effect))


@quiet
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    names = {"__name__": "example"}
    exec("\n".join(examples), names)  # noqa: S102
    assert names["result"].findings.firm.any()


def test_a_frame_and_its_file_have_the_findings_of_the_command(plant, result, command, tmp_path):
    plant.to_csv(path := tmp_path / "plant.csv")
    expected = command("discover", path, "--method=auto")["findings"]
    assert expected and result.method == "auto"
    assert result.to_dict()["findings"] == expected
    assert causeway.discover(path).to_dict()["findings"] == expected


@quiet
def test_settings_knowledge_and_preparation_mean_what_the_flags_do(plant, command, tmp_path):
    plant.to_csv(path := tmp_path / "plant.csv")
    first, second, *_, last = plant.columns
    flags = [
        "--lags=2",
        "--alpha=0.001",
        f"--inputs={first}",
        f"--forbid={second}->{last}",
        "--average=10",
        "--from=100",
    ]
    expected = command("discover", path, "--method=granger", *flags)
    known = {"inputs": first, "forbid": [(second, last)], "preparation": [{"step": "average", "per": 10}]}
    found = causeway.discover(plant, "granger", lags=np.int64(2), alpha=0.001, start=100, **known).to_dict()
    for field in ("settings", "knowledge", "preparation", "findings"):
        assert found[field] == expected[field]


def test_every_method_lists_the_settings_that_it_takes():
    assert {"auto", "pcmci+", "icren-t"} <= set(causeway.methods().index)
    assert causeway.settings("pcmci+").default["alpha"] == "0.01"
    assert all(causeway.settings(method).help.all() for method in causeway.methods().index)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"method": "pcmi"}, causeway.SettingError, "choose one of auto"),
        ({"lagz": 3}, causeway.SettingError, "lagz.*which has lags"),
        ({"method": "granger", "alpha": 7}, causeway.SettingError, "alpha"),
        ({"require": "a->b"}, causeway.SettingError, r"\('cause', 'effect'\)"),
        ({"inputs": ["nobody"]}, causeway.SettingError, "nobody"),
        ({"columns": ["nobody"]}, causeway.DataError, "nobody"),
        ({"shape": "round"}, causeway.SettingError, "wide"),
        ({"threads": 0}, causeway.SettingError, "1 or more"),
        ({"changes": True, "split_by": "run"}, causeway.SettingError, "either groups or changes"),
        ({"method": "cadyt-paper"}, causeway.FitError, "600"),
    ],
)
def test_a_refusal_has_a_type_and_says_what_to_do(plant, options, error, words):
    with pytest.raises(error, match=words) as raised:
        causeway.discover(plant, **options)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy)) == (error, str(raised.value))


def test_a_warning_has_its_code_and_points_at_the_caller(plant):
    with pytest.warns(causeway.CausewayWarning, match="stuck") as issued:
        causeway.discover(plant.iloc[:300].assign(stuck=1.0))
    assert [(it.message.code, it.filename) for it in issued] == [("constant-column", __file__)]


@quiet
def test_a_saved_job_runs_in_the_command_and_here_alike(plant, command, tmp_path):
    causeway.Job(plant, "granger").save(path := tmp_path / "job.json")
    job = pickle.loads(pickle.dumps(causeway.Job.load(path)))
    assert job.run().to_dict()["findings"] == command("run", path)["findings"]
    with pytest.raises(causeway.DataError, match="Job.load"):
        causeway.load(path)


@quiet
def test_groups_and_changes_find_what_was_planted():
    x, y, z = np.random.default_rng(1).standard_normal((3, 1200))
    is_late = np.arange(1200) >= 600
    y[1:] += np.where(is_late[1:], -0.8, 0.8) * x[:-1]
    frame = pd.DataFrame({"x": x, "y": y, "z": z}, pd.date_range("2024-01-01", periods=1200, freq="h"))

    groups = causeway.discover(frame.assign(mode=np.where(is_late, "late", "early")), split_by="mode").groups
    assert {name: (pairs(it), it.sign[0]) for name, it in groups.items()} == {
        "early": ({("x", "y")}, "positive"),
        "late": ({("x", "y")}, "negative"),
    }
    change = causeway.discover(frame, normal_until=frame.index[400]).changes.iloc[0]
    assert change.variable == "y" and abs(change.time - frame.index[600]) < pd.Timedelta(hours=24)


@quiet
def test_hidden_factors_come_back_on_the_rows_of_the_frame(command, tmp_path):
    frame = causeway.simulate("factors", factors=3, conditions=32, samples=4096)
    result = causeway.discover(frame, "icren-t", restarts=1)
    assert list(result.factors) == ["z1", "z2", "z3"] and result.factors.index.equals(frame.index)

    result.save(project := tmp_path / "project.json")
    command("run", project, "--latents", latents := tmp_path / "z.csv")
    np.testing.assert_allclose(result.factors, pd.read_csv(latents)[list(result.factors)], atol=1e-4)
    assert json.loads(project.read_text(encoding="utf-8"))["job"]["data"]["labels"]


@quiet
def test_a_baseline_gives_its_factors_too():
    frame = causeway.simulate("factors", factors=3, conditions=16, samples=2048)
    factors = causeway.discover(frame, "leap", steps=60).factors
    assert list(factors) == ["z1", "z2", "z3"] and factors.index.equals(frame.index)
    np.testing.assert_allclose(factors.std(), 1, atol=0.1)


def test_inferred_regimes_come_with_the_factors():
    frame = causeway.simulate("factors", factors=2, conditions=8, samples=2048).drop(columns="label")
    factors = causeway.discover(frame, "icren-regimes", latent_dim=2, restarts=1).factors
    assert list(factors) == ["z1", "z2", "label"] and factors.label.nunique() > 1
