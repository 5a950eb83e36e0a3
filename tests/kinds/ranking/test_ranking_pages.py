"""Rankings as an author meets them: blocks, references, formulas and views."""

import pickle

import numpy as np
import pytest

from support.rows import library_of
from support.sites import block, render

RUN = """\
query,doc,grade,rank,kind
cats,a,0,0,short
cats,b,2,10,short
cats,c,1,20,short
cats,d,1,,short
red pandas,a,1,1,long
red pandas,e,0,2,long
owls,f,0,1,short
"""
KEYS = "name: r\ntask: ranking\nfile: run.csv\nquery: query\nitem: doc\nactual: grade\nrank: rank\n"
ONE = "name: r\ntask: ranking\ncolumns: {g: [0, 2, 0, 1], s: [9, 8, 7, 6]}\nactual: g\nscore: s\n"


@pytest.fixture
def page(tmp_path):
    def page(text, rows=RUN, keys=KEYS, code=None):
        (tmp_path / "docs").mkdir(exist_ok=True)
        (tmp_path / "docs" / "run.csv").write_text(rows, encoding="utf-8")
        return render(block(keys) + text, code, root=tmp_path)

    return page


def cells(found, selector):
    return [" ".join(each.get_text().split()) for each in found.soup.select(selector)]


@pytest.mark.parametrize(
    "rows", [RUN, "Run 7\n\n" + RUN.replace(",", ";").replace("1;;", "1,0;NA;").title().lower()]
)
def test_references(page, rows):
    expected = {
        "r.queries": "3",
        "r.skipped": "1",
        "r.relevant": "4",
        "r.precision(2)": "50.0%",
        "r.recall(2)": "66.7%",
        "r.mrr": "0.750",
        "r.query(cats).map": "0.389",
        "r.query(cats).map(2)": "0.167",
        "r.shuffled.query(cats).mrr": "0.833",
        "r.query(cats).row(2).discount": "0.631",
        "r.query(red pandas).ndcg": "1.000",
        "r.query(owls).mrr": "undefined",
    }
    found = page(" ".join(f"@({ref})" for ref in expected), rows)
    assert (found.faults, found.numbers) == ([], expected)
    assert "no query has a relevant result" in found.text


@pytest.mark.parametrize(
    ("change", "keys", "text", "fault"),
    [
        (("b,2", "b,"), "", "", "run.csv:3: in column 'grade', the grade is missing"),
        (("2,10", "2,x"), "", "", "run.csv:3: in column 'rank', 'x' is not a number"),
        (("owls", ""), "", "", "run.csv:8: in column 'query', the value is missing"),
        (("cats,c", "cats,a"), "", "", "run.csv:4: in column 'doc', 'a' is already on line 2"),
        (("b,2", "b,200"), "gain: exponential", "", "run.csv:3: in column 'grade', '200' cannot"),
        (("0,2,long", "0,2,short"), "by: kind", "", "run.csv:7: in column 'kind', 'red pandas'"),
        (("cats,b", "Cats,b"), "", "", "run.csv:3: in column 'query', only this row has 'Cats'"),
        (("cats,c", "cats.,c"), "", "", "run.csv:4: in column 'query', only this row has 'cats.'"),
        (("1,1,long", "1,1,Short"), "cluster: kind", "", "run.csv:6: in column 'kind', only this"),
        ((), "score: rank", "", "page.md:4: a file needs the column 'actual' with the grades"),
        ((), "gain: square", "", "page.md:9: "),
        ((), "items: {z: Zebra}", "", "page.md:9: there is no item 'z'"),
        ((), "labels: [A, B]", "", "a ranking has no classes"),
        ((), "", "@(r.precision)", "page.md:11: 'precision' needs a k"),
        ((), "", "@(r.ndcg(0))", "page.md:11: 'ndcg' needs a k"),
        ((), "", "@(r.query(cat).mrr)", "there is no query 'cat'; did you mean 'cats'?"),
        ((), "", "@(r.row(1).grade)", "there are 3 lists here"),
        ((), "", "@(r.f1)", "'r' has a ranking, but this needs"),
        ((), "show: ranking\nlist: dogs", "", "page.md:10: there is no query 'dogs'"),
        ((), "show: cutoffs\nmetrics: [ndcg(3)]", "", "page.md:10: 'ndcg(3)' cannot be drawn"),
        (("1,20", "1,10"), "show: reorder", "", "ranks 2 to 3 are tied"),
    ],
)
def test_faults(page, change, keys, text, fault):
    (found,) = page(text, RUN.replace(*change) if change else RUN, KEYS + keys).faults
    assert fault in found


def test_the_table_names_each_cutoff(page):
    found = page(block("show: table\nuse: r\nmetrics: [precision(2), map, map(2)]"), code="sl")
    assert cells(found, "tbody tr") == [
        "Natančnost pri 2 50,0 %",
        "Srednja povprečna natančnost 0,694",
        "MAP pri 2 0,583",
    ]


@pytest.mark.parametrize(
    ("keys", "metric", "steps"),
    [
        (ONE, "precision(3)", ["P3", "=13", "≈33.3%"]),
        (ONE, "mrr", ["MRR", "=12", "=0.500"]),
        (ONE, "map", ["MAP", "=12(12+24)", "=0.500"]),
        (ONE, "dcg", ["DCG", "=2log2(3)+1log2(5)", "≈1.693"]),
        (ONE, "ndcg", ["nDCG", "≈1.6925362.630930", "≈0.643"]),
        (KEYS, "mrr", ["MRR", "=0.500+1.0002", "=0.750"]),
    ],
)
def test_worked_formulas(page, keys, metric, steps):
    found = page(block(f"show: formula\nuse: r\nmetric: {metric}\ngeneral: false"), keys=keys)
    assert (found.faults, cells(found, "math")) == ([], steps)


def test_a_formula_without_a_case_is_the_ranking_s():
    assert "∑" in render(block("show: formula\nmetric: precision(5)")).text


def test_precision_has_two_cards():
    headings = cells(render(block("show: reference")), "section > :first-child")
    assert {"Precision", "Precision at k", "Recall at k", "Normalised DCG"} <= set(headings)


def test_the_list_shows_ties_labels_and_what_was_not_retrieved(page):
    keys = KEYS + "items: {b: Cats <b>and</b> dogs}\ngain: exponential\nshow: ranking"
    found = page("", RUN.replace("1,20", "1,10"), keys)
    assert found.faults == []
    assert cells(found, "tbody tr") == [
        "1 a 0 0 × 1.000 0.000",
        "2–3 Cats <b>and</b> dogs 2 3 × 0.565 1.696",
        "2–3 c 1 1 × 0.565 0.565",
        "Judged, but not retrieved",
        "– d 1 1 – –",
    ]
    assert found.numbers["r.query(cats).dcg"] == "2.262"


def test_a_cut_list_adds_up_to_its_dcg(page):
    found = page("", keys=ONE + "show: ranking\nk: 2")
    assert cells(found, "tbody tr") == ["1 0 × 1.000 0.000", "2 2 × 0.631 1.262"]
    assert found.numbers["r.dcg(2)"] == "1.262"


def test_metrics_against_k(page):
    found = page("", keys=ONE + "show: cutoffs\nmetrics: [recall]")
    assert cells(found, "tbody tr") == ["1 0.0%", "2 50.0%", "3 50.0%", "4 100.0%"]
    assert found.soup.select_one("path.merilo-series-1")["d"] == "M0 1000l333 -500h334l333 -500"


def test_what_the_bootstrap_sees_depends_on_no_order_of_rows(tmp_path):
    def sample(rows):
        (tmp_path / "run.csv").write_text("\n".join(rows), encoding="utf-8")
        return pickle.loads(pickle.dumps(library_of(KEYS, root=tmp_path).case("r").rows.sample))

    header, *rows = RUN.splitlines()
    first, second = sample([header, *rows]), sample([header, *rows[::-1]])
    assert first.truth().tolist() == second.truth().tolist() == ["2, 1, 1", "none", "1"]
    assert first.features()[0].tolist() == second.features()[0].tolist() == [2, 0, 1]
    assert first.subset(np.array([2, 1])).data.mrr() == 1
