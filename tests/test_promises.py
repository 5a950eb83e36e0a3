"""What was written for a release keeps working, and what was stored with it opens whole.

Each release's course, catalogue and manual come from git. The expected results are those that
its own code gives for them. Whatever has changed since is listed here, with its reason.
"""

import doctest
import html
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tomllib
from collections import Counter
from configparser import ConfigParser
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import pytest

from merilo.translation.po_reader import read_catalogue
from merilo.translation.po_writer import write_catalogue
from support.sites import merilo
from support.tools import ROOT, missing, require

#: The oldest comes first.
RELEASES = {
    "9c90989": "9c90989367a6a8c1ff81f5a2813f4828cb25b3d6",
    "8683c48": "8683c4875eb705043ce042fabb02bda563e0b439",
}
CATALOGUE = "locales/sl/LC_MESSAGES/messages.po"


class Change(NamedTuple):
    """One kind of thing that is no longer as it was. Each pattern must match something."""

    #: The last release that had it the old way.
    release: str
    #: Parted by spaces. Each is for an address, or for `PAGE:NAME` with a figure's reference.
    patterns: str
    reason: str


#: Figures that the same pages now show otherwise. A key of `merilo eval --json` is `eval:KEY`.
CORRECTED = [
    Change(
        "9c90989",
        "*lessons/thresholds/*:simple.best(*).threshold",
        "A chosen threshold, rounded to two decimals, gave other counts.",
    ),
    Change(
        "8683c48",
        "*.f1.low *.f1.high *.mcc.low *.mcc.high *.fbeta(2).low *.fbeta(2).high *.cost.low "
        "*.cost.high eval:roc_auc.low eval:roc_auc.high eval:roc_auc.method eval:macro.f1.method "
        "*.vs(*).roc_auc.low *.vs(*).roc_auc.high eval:vs(against).*.method "
        "eval:vs(against).*precision.low eval:vs(against).*precision.high "
        "eval:vs(against).log_loss.low eval:vs(against).log_loss.high "
        "eval:vs(against).roc_auc.low eval:vs(against).roc_auc.high",
        "With few cases, the percentile bootstrap and DeLong's interval held the truth too seldom.",
    ),
    Change(
        "8683c48",
        "*:patients_*.accuracy.low *:patients_*.accuracy.high",
        "Resampling few clusters gave too narrow an interval.",
    ),
    Change(
        "8683c48",
        "*.log_loss *.vs(*).roc_auc.p eval:vs(against).roc_auc.p *lessons/calibration/*:answer "
        "*lessons/many-classes/*:answer",
        "Sums of floats are added in another order, which moves digits past the ninth.",
    ),
    Change(
        "8683c48",
        "*:alcohol_model.sst *:ranking_graded.dcg *:ranking_graded.ideal_dcg",
        "The numbers of one worked line had different places.",
    ),
]
#: Figures of today's lessons whose cases or data have changed.
CORRECTED_DATA = [
    Change(
        "9c90989",
        "*lessons/calibration/*:bayes.*",
        "Rounding had tied most of the scores of naive Bayes.",
    ),
    Change(
        "8683c48",
        "*lessons/validation/*:tree_medium.*",
        "The trees were chosen by accuracy, and missed most cancers.",
    ),
]
#: Addresses that the same pages no longer give.
WITHHELD = [
    Change(
        "8683c48",
        "*data/scans.csv *data/tumour-folds.csv *data/tumour-trees.csv",
        "A data file that no page links to may be private.",
    ),
]
#: Upgrade steps from the changelog, as (last release, file, old text, new text, reason).
UPGRADES = []

_ARTICLE = re.compile(r"(?s)<article.*</article>")
# Those that are left out tie a label to its control, and nothing links to them.
_ANCHOR = re.compile(r'<\w[^<>]*? id="(?!merilo-\d+-|__)([^"]*)"')
_FIGURE = re.compile(r'<\w([^<>]* data-(?:ref|constant|item|numbered)="([^"]*)"[^<>]*)>([^<]*)')
_VALUE = re.compile(r' data-value="([^"]*)"')
_TASK = re.compile(r'<form[^<>]* data-(?:task|exercise)="([^"]*)"')


@dataclass
class Page:
    anchors: set
    #: How often each figure stands in the page, by its name, its exact value and what is shown.
    figures: Counter

    @classmethod
    def read(cls, text):
        content = "".join(_ARTICLE.findall(text))
        figures = Counter(
            (html.unescape(name), "".join(_VALUE.findall(attributes)), html.unescape(shown))
            for attributes, name, shown in _FIGURE.findall(content)
        )
        for task in map(json.loads, map(html.unescape, _TASK.findall(content))):
            figures["answer", "", str(task.get("answer") or task.get("choice"))] += 1
        return cls(set(_ANCHOR.findall(content)), figures)

    def values(self):
        """Without the figures that each variant of an exercise draws anew."""
        pairs = {(figure, value) for figure, value, _ in self.figures}
        counts = Counter(figure for figure, _ in pairs)
        return {figure: value for figure, value in pairs if counts[figure] == 1}


@dataclass
class Built:
    addresses: set
    pages: dict

    @classmethod
    def read(cls, folder):
        names = {
            each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file()
        }
        # Styles and scripts have no address that a reader keeps.
        addresses = {name for name in names if "assets" not in name.split("/")}
        pages = {
            name: Page.read((folder / name).read_text(encoding="utf-8"))
            for name in sorted(addresses)
            if name.endswith(".html")
        }
        return cls(addresses, pages)

    def places_lost_in(self, later):
        anchors = {
            f"{name}#{anchor}"
            for name in self.pages.keys() & later.pages.keys()
            for anchor in self.pages[name].anchors - later.pages[name].anchors
        }
        return dict.fromkeys((self.addresses - later.addresses) | anchors)


@dataclass(frozen=True)
class Release:
    name: str
    folder: Path

    def precedes(self, other):
        """Or is that one."""
        return list(RELEASES).index(self.name) <= list(RELEASES).index(other)

    def python(self, *arguments):
        return python(self.folder, self.folder, *arguments)

    def manual(self):
        pages = sorted((self.folder / "docs/manual").glob("*.md"))
        return {page: page.read_text(encoding="utf-8") for page in pages}

    def upgraded(self, folder):
        """A copy of its course, after the upgrade steps."""
        for name in ("docs", "locales"):
            shutil.copytree(self.folder / name, folder / name)
        shutil.copy(self.folder / "mkdocs.yml", folder)
        for release, name, old, new, reason in UPGRADES:
            if self.precedes(release) and (folder / name).exists():
                text = (folder / name).read_text(encoding="utf-8")
                assert old in text or release != self.name, reason
                (folder / name).write_text(text.replace(old, new), encoding="utf-8")
        return folder / "mkdocs.yml"

    def unexplained(self, differences, changes):
        for change in changes:
            for pattern in change.patterns.split() if self.precedes(change.release) else ():
                differences = {
                    name: how for name, how in differences.items() if not fnmatchcase(name, pattern)
                }
        return differences

    def needless(self, differences, changes):
        """The patterns that would excuse a fault, since nothing else is left for them."""
        own = (each for one in changes if one.release == self.name for each in one.patterns.split())
        return [
            pattern
            for pattern in own
            if not pattern.startswith("eval:")
            and not any(fnmatchcase(name, pattern) for name in differences)
        ]


def python(code_root, folder, *arguments):
    """Runs in `folder`, with the package that is below `code_root`."""
    environment = {**os.environ, "PYTHONPATH": str(code_root / "plugins"), "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


def build(code_root, sources, folder):
    python(code_root, sources, "-m", "mkdocs", "build", "--strict", "--site-dir", folder)
    return Built.read(folder)


def declare_entry_points(folder):
    """As installing the release would, so that they hide today's."""
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    described = folder / "plugins" / "mkdocs_merilo-0.dist-info"
    described.mkdir()
    (described / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0\n")
    groups = ConfigParser()
    groups.read_dict(project["entry-points"])
    with (described / "entry_points.txt").open("w") as file:
        groups.write(file)


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    command = [require("git"), "archive", RELEASES[request.param]]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    if done.returncode:
        missing("the history in git")
    folder = tmp_path_factory.mktemp(request.param)
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    declare_entry_points(folder)
    release = Release(request.param, folder)
    assert release.python("-c", "import merilo; print(merilo.__file__)").startswith(str(folder))
    return release


def test_the_released_course(release, course, tmp_path, subtests):
    """One test, so that each site is built once however the tests are shared out."""
    # What a release builds never changes, so it is kept for the next run.
    kept = ROOT / ".cache" / "released" / release.name
    if not kept.exists():
        build(release.folder, release.folder, tmp_path / "then")
        kept.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(tmp_path / "then", kept)
    settings = release.upgraded(tmp_path / "sources")
    # It is strict, and `complete` in Slovenian.
    now = build(ROOT, settings.parent, tmp_path / "now")
    then, today = Built.read(kept), Built.read(course)
    assert sum(len(page.anchors) for page in then.pages.values()) > 500
    assert sum(page.figures.total() for page in then.pages.values()) > 3000

    with subtests.test("keeps its addresses and anchors"):
        lost = then.places_lost_in(now)
        assert release.unexplained(lost, WITHHELD) == {}
        assert release.needless(lost, WITHHELD) == []
    with subtests.test("today's course keeps them too"):
        assert then.places_lost_in(today) == {}
    with subtests.test("keeps its figures"):
        lost = {
            f"{name}:{figure}": shown
            for name in then.pages.keys() & now.pages.keys()
            for figure, _, shown in then.pages[name].figures - now.pages[name].figures
        }
        assert release.unexplained(lost, CORRECTED) == {}
        assert release.needless(lost, CORRECTED) == []
    with subtests.test("a figure that today's lesson still shows has the value that it had"):
        changed = dict(changed_values(now, today))
        assert release.unexplained(changed, CORRECTED_DATA) == {}
        assert release.needless(changed, CORRECTED_DATA) == []
    for command in (["check"], ["status"], ["verify", tmp_path / "now"]):
        with subtests.test(command[0]):
            outcome = merilo(*command, "-f", settings)
            assert outcome.status == 0, outcome.output


def changed_values(before, after):
    for name in (name for name in before.pages if "lessons/" in name):
        old, new = before.pages[name].values(), after.pages[name].values()
        for figure in old.keys() & new.keys():
            if old[figure] != new[figure]:
                yield f"{name}:{figure}", (old[figure], new[figure])


def test_an_update_keeps_every_released_translation_in_use(release, tmp_path):
    def in_use():
        entries = read_catalogue(tmp_path / CATALOGUE, CATALOGUE).entries
        return {
            (entry.key, entry.translation)
            for entry in entries
            # The plugin's own words may be reworded, and then come translated.
            if not (entry.obsolete or entry.fuzzy or (entry.context or "").startswith("merilo "))
        }

    settings = release.upgraded(tmp_path)
    before = in_use()
    assert merilo("update", "-f", settings).status == 0
    assert len(before) > 800
    assert before - in_use() == set()


@pytest.mark.parametrize("release", ["9c90989"], indirect=True)
def test_a_complete_third_language_is_told_how_to_get_the_new_words(release, tmp_path):
    settings = release.upgraded(tmp_path)
    shutil.rmtree(tmp_path / "locales")
    settings.write_bytes(settings.read_bytes().replace(b"sl]", b"de]"))
    python(release.folder, tmp_path, "-m", "merilo", "update")
    path = tmp_path / CATALOGUE.replace("sl", "de", 1)
    catalogue = read_catalogue(path, "de")
    copied = tuple(replace(entry, translation=entry.text) for entry in catalogue.entries)
    write_catalogue(path, replace(catalogue, entries=copied))
    outcome = merilo("check", "-f", settings)
    assert outcome.status == 1 and "run 'merilo update'" in outcome.output
    assert merilo("update", "-f", settings).status == 0
    assert "'{low} to {high}' is missing" in merilo("check", "-f", settings).output


def test_the_released_manual_s_python(release, monkeypatch):
    monkeypatch.chdir(release.folder)
    results = [
        doctest.testfile(str(page), module_relative=False, encoding="utf-8")
        for page, text in release.manual().items()
        if "```pycon" in text
    ]
    assert results and all(each.attempted and not each.failed for each in results)
    for text in release.manual().values():
        for program in re.findall(r"(?s)```python\n(.*?)```", text):
            if "from merilo import" in program:
                exec(program, {})


def test_the_released_manual_s_call_of_python_markdown(release):
    manual = (release.folder / "docs/manual/elsewhere.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"(?s)```python\n(.*?)```", manual)
    text = "```metrics\nname: m\ncounts: {tp: 9, fp: 5, fn: 1, tn: 985}\n```\n\n@(m.f1)"
    program = f"text = {text!r}\n{example}\nprint('<article>', html, '</article>')"
    before, after = (
        Page.read(python(code, release.folder, "-c", program)) for code in (release.folder, ROOT)
    )
    assert before.figures and not before.figures - after.figures


def test_the_released_manual_s_eval_commands(release, monkeypatch):
    monkeypatch.chdir(release.folder)
    manual = "".join(release.manual().values())
    commands = [shlex.split(line) for line in re.findall(r"(?m)^merilo (eval .*)", manual)]
    assert commands
    for command in commands:
        before = json.loads(release.python("-m", "merilo", *command, "--json"))
        after = json.loads(merilo(*command, "--json").output)
        changed = {f"eval:{key}": was for key, was in before.items() if after.get(key) != was}
        assert release.unexplained(changed, CORRECTED) == {}, command
