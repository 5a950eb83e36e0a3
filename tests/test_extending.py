"""The manual's example of a kind is installed as its own package, and works everywhere."""

import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from support.server import serving
from support.sites import SiteFolder, block
from support.tools import ROOT

RANDOM = np.random.default_rng(0)
WORDS = RANDOM.integers(5, 30, 200)
NEW, OLD = RANDOM.binomial(WORDS, 0.1), RANDOM.binomial(WORDS, 0.15)
ACCENT = np.array(["north", "south"])[np.arange(200) % 2]
PAGE = (
    block("name: m\ntask: speech\nfile: ../d.csv\nedits: [new, old]\nwords: w\nby: accent")
    + block("use: m.model(new)\nshow: edits")
    + block("use: m.model(new)\nshow: groups")
    + block("use: m\nshow: comparison")
    + block("use: m\nshow: leaderboard")
    + block("show: reference\nmetrics: [wer]")
)
BANDS = """
from dataclasses import dataclass
from merilo.extending import Column, Kind, Metric, Parameter, RowSource, Sample

@dataclass(frozen=True, eq=False)
class Bands(Sample):
    low: Column
    high: Column

def read(rows, keys):
    return Bands(*(Column.from_decimals(rows.numbers(keys[key])) for key in ("low", "high")))

def wide(data, k):
    return data.weights.share(data.high - data.low > k)

WIDE = Metric("wide", "Wide", function=wide, parameter=Parameter("k", "k", 1.5, "Wider than {k}"))
ENDS = "low", "high"
KIND = Kind("bands", Bands, "bands", (WIDE,), RowSource("bands", read, ENDS, outputs=ENDS))
"""


def test_a_model_may_have_two_columns_and_a_metric_a_parameter(tmp_path):
    site = SiteFolder(tmp_path, {}, {})
    site.write("lib/bands.py", BANDS)
    site.write("lib/bands-1.dist-info/METADATA", "Name: bands\nVersion: 1\n")
    site.write("lib/bands-1.dist-info/entry_points.txt", "[merilo.kinds]\nbands = bands:KIND\n")
    site.write("d.csv", "a,b,c,d\n0,1,5,7\n0,2,5,7\n0,1,5,6\n0,1,5,8\n")

    def run(options):
        arguments = f"eval d.csv --task bands --json {options}".split()
        return site.run("merilo", *arguments, env={**os.environ, "PYTHONPATH": "lib"})

    assert json.loads(run("--low a --high b").output)["wide(1.5)"] == 1 / 4
    found = json.loads(run("--low a --high b --low c --high d --metric wide(1.5)").output)
    assert (found["model(a).wide(1.5)"], found["model(c).wide(1.5)"]) == (1 / 4, 3 / 4)
    uneven = run("--low a --high b --low c --high d --high c")
    assert uneven.status and "each need a column for every model" in uneven.output


def test_it_works_everywhere(tmp_path, monkeypatch):
    manual = (ROOT / "docs/manual/extending.md").read_text(encoding="utf-8")
    site = SiteFolder(tmp_path, {"index.md": PAGE}, {"languages": ["en", "sl"]})
    for name, text in re.findall(r'(?s)```\w+ title="(.*?)"\n(.*?)```', manual):
        assert not re.search(r"from merilo\.(?!extending )", text)
        site.write(f"package/{name}", text)
    options = [
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--target",
        tmp_path / "installed",
    ]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, tmp_path / "package"], check=True
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    rows = zip(NEW, OLD, WORDS, ACCENT, strict=True)
    site.write("d.csv", "new,old,w,accent\n" + "".join(f"{a},{b},{w},{g}\n" for a, b, w, g in rows))

    assert site.run("merilo", "update").status == 0
    site.build()
    page, share = site.page("sl/index.html"), f"{100 * NEW.sum() / WORDS.sum():.1f}"
    assert (
        page.select_one(".merilo-edits").text
        == f"Popravek potrebuje {share.replace('.', ',')}\u00a0% vseh besed."
    )
    assert page.select_one("#metric-wer").text == "Delež besednih napak"
    assert site.run("merilo", "verify").status == 0

    arguments = "eval d.csv --task speech --edits new --edits old --words w --by accent --json"
    found = json.loads(site.run("merilo", *arguments.split(), "--intervals").output)
    assert found["model(new).group(north).wer"] == pytest.approx(NEW[::2].sum() / WORDS[::2].sum())
    peer = stats.bootstrap(
        (OLD - NEW, WORDS),
        lambda gap, w: gap.sum() / w.sum(),
        paired=True,
        vectorized=False,
        n_resamples=2000,
        rng=0,
    ).confidence_interval
    ends = [found[f"model(old).vs(model(new)).wer.{end}"] for end in ("low", "high")]
    assert ends == pytest.approx(list(peer), abs=0.1 * (peer.high - peer.low))

    with serving(tmp_path) as server:
        assert "Popravek potrebuje" in server.get("sl/")
        site.write(
            "docs/index.md",
            PAGE.replace("m.model(new)\nshow: edits", "m.model(old).group(south)\nshow: edits"),
        )
        server.shows("sl/", 'potrebuje <span data-ref="m.model(old).group(south).wer"')
