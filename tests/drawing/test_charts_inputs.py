"""Charts and sliders on input that is huge, odd or wrong, and under `merilo verify`."""

import gzip
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from merilo.kinds.scores.scored import Scores
from merilo.model.library.cases import Library
from support.charts import curve, drawn, farthest_from, sample, scored
from support.sites import SiteFolder, block, render

CHARTS = ("roc", "pr", "calibration", "thresholds", "cost", "scores", "population")
ALL = (*CHARTS, "threshold", "prevalence", "beta")
COMPARING = ("roc", "pr", "calibration", "thresholds", "cost", "beta")
COSTS = "costs: {fp: 1, fn: 5}\n"


@pytest.fixture(scope="module")
def million():
    """Four models' scores: weak ones, as their curves are the longest."""
    random = np.random.default_rng(0)
    actual = random.random(1_000_000) < 0.3
    scores = [(1 / (1 + np.exp(-random.normal(actual * k / 2)))).round(7) for k in range(1, 5)]
    ranked = [Scores.from_decimals(actual, list(map(str, each.tolist()))) for each in scores]
    return actual, scores[0], ranked


@pytest.fixture
def draw_million(million, monkeypatch):
    """Gives the page's cases those scores, which spares every test the reading of a file."""
    data, case = {f"long_model_name_{k}": each for k, each in enumerate(million[2])}, Library.case
    monkeypatch.setattr(Library, "case", lambda self, key: replace(case(self, key), data=data[key]))

    def draw(show, more=""):
        cases = "".join(scored(name, [1, 0], [1, 0], COSTS + more) for name in data)
        names = list(data) if show in COMPARING else list(data)[:1]
        return drawn(cases, show, f"[{', '.join(names)}]", code="sl")

    return draw


@pytest.mark.parametrize(
    ("show", "more"), [*((show, "") for show in CHARTS), ("calibration", "bins: 100")]
)
def test_a_million_rows_stay_under_30_kb(draw_million, show, more):
    assert len(draw_million(show, more).html.encode()) < 30_000


@pytest.mark.parametrize("show", ALL[-3:])
def test_a_slider_stays_under_15_kb_gzipped(draw_million, show):
    states = draw_million(show).soup.select_one(".merilo-slider")["data-states"]
    assert len(gzip.compress(states.encode())) < 15_000


def test_thinned_curves_keep_their_shape(million, draw_million):
    actual, scores, _ = million
    roc = np.column_stack(metrics.roc_curve(actual, scores)[:2])
    assert farthest_from(curve(draw_million("roc").soup), roc[::500]) < 0.002
    line = curve(draw_million("pr").soup)
    expected = metrics.average_precision_score(actual, scores)
    assert np.trapezoid(line[:, 1], line[:, 0]) == pytest.approx(expected, abs=0.002)


GOOD = "scores: {positive: [0.9, 0.4], negative: [0.6, 0.1]}"
COUNTS = "counts: {tp: 1, fp: 2, fn: 3, tn: 4}"


@pytest.mark.parametrize(
    ("source", "keys", "line", "message"),
    [
        *((COUNTS, f"show: {show}", 3, "needs scores") for show in (*CHARTS[:6], "threshold")),
        ("shots: [[0, 1]]", "show: population", 3, "needs two classes"),
        ("shots: [[0, 1]]", "show: prevalence", 3, "needs two classes"),
        ("scores: {positive: [2], negative: [0]}", "show: calibration", 3, "one score is 2"),
        ("scores: {positive: [1e20], negative: [0]}", "show: scores", 3, "rescale them"),
        (GOOD, "show: cost", 3, "has no costs"),
        (GOOD, "show: thresholds\nmetrics: roc_auc", 4, "not measured at a threshold"),
        (GOOD, "show: thresholds\nmetrics: [fp, f1]", 3, "cannot share an axis"),
        (GOOD, "show: thresholds\nmetrics: [f1, mcc, npv, fpr, fnr, tpr, ppv]", 4, "at most 6"),
        (GOOD, "show: thresholds\nmetrics:\n- f1\n- cost", 6, "needs the costs"),
        (GOOD, "show: threshold\nmetrics:\n- f1\n- fbeta", 6, "needs a β"),
        (GOOD, "show: population\nicons: 3", 4, "from 10 to 2500"),
        ("counts: {tp: 0, fp: 2, fn: 0, tn: 4}", "show: prevalence", 3, "no sensitivity, as no"),
        ("counts: {tp: 0, fp: 0, fn: 1, tn: 4}", "show: prevalence", 3, "no precision at any"),
        ("counts: {tp: 0, fp: 0, fn: 0, tn: 4}", "show: beta", 3, "has no F-score"),
    ],
)
def test_a_fault_has_its_line(source, keys, line, message):
    (fault,) = render(block(f"{source}\n{keys}")).faults
    assert fault.startswith(f"docs/page.md:{line}: ")
    assert message in fault


@pytest.mark.parametrize(
    ("show", "message"),
    [
        ("roc", "has no ROC curve, as no case is actually positive"),
        ("pr", "has no precision-recall curve, as no case is actually positive"),
        ("thresholds", "has no finite 'recall' at any threshold"),
        ("threshold", "has no ROC curve"),
        ("scores", None),
        ("cost", None),
        ("calibration", None),
    ],
)
def test_an_absent_class_is_drawn_or_refused(tmp_path, show, message):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "a.csv").write_text("y,s\n0,0.2\n0,0.7\n")
    page = render(block(f"file: a.csv\nactual: y\nscore: s\n{COSTS}show: {show}"), root=tmp_path)
    if message:
        (fault,) = page.faults
        assert message in fault
    else:
        assert page.faults == []
        assert page.soup.select("svg[role=img]")


@pytest.mark.parametrize("show", ALL)
def test_labels_stay_text(show):
    label = "</svg></script><b onclick=x>'&amp;"
    names = f'title: "{label}"\nlabels: ["{label}", Other]\n{COSTS}'
    cases = scored("a", *sample(0, 20), names) + scored("b", *sample(1, 20), COSTS)
    page = drawn(cases, show, "[a, b]" if show in COMPARING else "a")
    assert label in page.text
    assert not page.soup.select("b, script, [onclick]")


@pytest.mark.parametrize("show", CHARTS[:6])
def test_a_chart_has_a_name_and_a_table(show):
    soup = drawn(scored("a", *sample(0, 20), COSTS), show).soup
    assert soup.select_one("svg[role=img]")["aria-label"]
    assert soup.select("details table td [data-ref]")


def test_verify_passes_and_catches_a_changed_digit(tmp_path):
    blocks = [block(f"{GOOD}\n{COSTS}show: {show}") for show in ALL]
    odd = f"scores: {{positive: [1234.5, -0.125], negative: [-80, 1/3]}}\nthreshold: 1/3\n{COSTS}"
    blocks += [block(f"{odd}show: {show}") for show in ALL if show != "calibration"]
    site = SiteFolder(tmp_path, {"index.md": "".join(blocks)})
    site.build()
    assert site.merilo("verify").status == 0

    html = site.read("site/sl/index.html")
    changed = html.replace(">0,750<", ">0,760<", 1).replace(">0,8</tspan>", ">0,9</tspan>", 1)
    site.write("site/sl/index.html", changed)
    outcome = site.merilo("verify")
    assert outcome.status == 1
    assert "the page shows '0,760'" in outcome.output and "the page shows '0,9'" in outcome.output
