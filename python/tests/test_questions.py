import json

import numpy as np
import pandas as pd
import pytest

import causeway

pytestmark = pytest.mark.filterwarnings("ignore::causeway.CausewayWarning")


@pytest.fixture(scope="module")
def result():
    frame = causeway.simulate("upset")
    return causeway.discover(frame.set_axis(pd.date_range("2024-01-01", periods=len(frame), freq="h", tz="Asia/Tokyo")))


def test_a_change_and_an_action_are_asked_about_in_local_time(result):
    explained = result.explain("outlet_temp", at="2024-02-03 08:00")
    assert explained.shares["amount"].sum() == pytest.approx(explained.change)
    pushed = (causeway.simulate("upset") - causeway.simulate("plant"))["outlet_temp"].iloc[800:].mean()
    assert explained.shares.loc["tank_temp", "amount"] == pytest.approx(pushed, rel=0.1)
    impact = result.impact("outlet_temp", at=pd.Timestamp("2024-02-03 08:00", tz="Asia/Tokyo"), also="tank_temp")
    assert impact.effect.loc["mean", "high"] < -5 and "lowered outlet_temp" in impact.summary
    assert impact.course.index[0] == pd.Timestamp("2024-02-02 23:00") and len(impact.course) == 400


def test_a_target_needs_no_data_and_is_kept_in_the_project_and_the_report(result, tmp_path):
    answer = result.without_data().target("tank_level", 130)
    assert answer.settings.index[0] == "feed_pump"
    assert answer.course["tank_level"].iloc[-1] == pytest.approx(130, abs=0.2)
    for name in ("project.json", "report.html"):
        answer.save(tmp_path / name)
    assert causeway.load(tmp_path / "project.json").to_dict()["answers"] == [answer.to_dict()]
    assert "What to set" in (tmp_path / "report.html").read_text() and "<svg" in answer._repr_html_()


def test_a_plan_may_be_dated_or_only_go_on(result):
    plan = pd.DataFrame({"steam_valve": np.repeat([30.0, 70.0], 40)})
    dated = plan.set_axis(pd.date_range("2024-02-20", periods=80, freq="h", tz="Asia/Tokyo"))
    plain, timed = (result.forecast(it, targets="jacket_temp").course for it in (plan, dated))
    pd.testing.assert_frame_equal(plain, timed)
    assert 25 < plain["jacket_temp"].iloc[-1] - plain["jacket_temp"].iloc[39] < 40


def test_what_does_not_fit_says_what_to_do(result):
    with pytest.raises(causeway.ModelError, match="correct the name"):
        result.explain("outlet", at="2024-02-01")
    with pytest.raises(causeway.SettingError, match="soon"):
        result.impact("outlet_temp", at="soon")
    with pytest.raises(causeway.DataError, match="without its data"):
        result.without_data().explain("outlet_temp", at="2024-02-01")
    with pytest.raises(causeway.ModelError, match="ask explain"):
        _ = result.target("tank_level", 130).shares


def test_shops_of_one_market_stay_controls_though_doubtful_arrows_lead_to_them():
    random = np.random.default_rng(116)
    market, week = random.normal(0, 0.7, 500).cumsum(), random.normal(0, 2, 7)[np.arange(500) % 7]
    own = pd.DataFrame(random.normal(size=(500, 4)), columns=list("yabc")).ewm(alpha=0.6, adjust=False).mean() / 0.6
    sales = 100 + own + np.outer(market, random.uniform(0.6, 1.3, 4)) + np.outer(week, random.uniform(0.5, 1.5, 4))
    sales.loc[440:, "y"] += 4
    impact = causeway.discover(sales.rename_axis("time")).impact("y", at=440)
    assert "doubtful-arrow" in json.dumps(impact.to_dict()["warnings"])
    assert impact.effect.loc["mean", "value"] == pytest.approx(4, abs=1)
