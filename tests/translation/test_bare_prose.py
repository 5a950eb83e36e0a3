"""The quick way to accept a translation must accept nothing that the full check would query."""

import random

from markdown import Markdown

from merilo.notation.number_style import style_of
from merilo.notation.text import Form
from merilo.pages.parsing.probe import Probe
from merilo.translation.bare_prose import is_only_reworded
from merilo.translation.judge import Judge, Ruling

WORDS = ["it", "Čas", "www", "WWW", "smile", "mailto", "一", *" " * 6, *".,;:?!()'\"-–»\u00a0"]
REFERENCES = ["@(a.recall)", "@(a.f1:pct0)", "@(#top)", '@("1 <b")']
SIGNS = [*"*_`[]{}<>#+=^~%‰&$@\\/7½²−\n\t\x02\ufdd0", "@(a.tp ? a / b)", "!!! ", "??? ", "- "]


def test_whatever_passes_quickly_passes_in_full():
    rng, probe, passed = random.Random(0), Probe(), 0
    extensions = ["attr_list", "smarty", "pymdownx.magiclink", "pymdownx.emoji", "pymdownx.keys"]
    probe.md = Markdown(extensions=extensions)

    def text(references):
        parts = [
            *rng.choices(WORDS, k=rng.randrange(6)),
            *references,
            *rng.choices(SIGNS, k=rng.random() < 0.3),
        ]
        return "".join(rng.sample(parts, len(parts)))

    for _ in range(8000):
        references, form = rng.choices(REFERENCES, k=rng.randrange(3)), rng.choice(list(Form))
        source, translation = text(references), text(references[rng.random() < 0.1 :])
        if is_only_reworded(source, translation, form):
            styles = style_of("en"), style_of("sl")
            judge = Judge(source, form, frozenset(), styles, lambda reference: None, probe)
            assert judge.in_full(translation) == Ruling(translation), (source, translation)
            passed += 1
    assert passed > 1200
