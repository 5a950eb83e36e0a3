"""Decides whether a translation is used, and what a reviewer should look at if it is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from merilo.faults import quoted, suggest
from merilo.notation.number_style import NumberStyle
from merilo.notation.references import NumberReference
from merilo.notation.text import Form
from merilo.translation import mending
from merilo.translation.bare_prose import is_only_reworded
from merilo.translation.comparison import differences
from merilo.translation.rendering import Convert, Rendering, Tag

_DECLARATION = re.compile(r"\s*<!--\s*changed\s*:([^<>]*)-->$")
_CHANGEABLE = ("digits", "address")
_HARMLESS_ADDRESS = re.compile(r"(?i)https?://|mailto:|[^:]*(?:$|[/?#])")
_EMPHASIS = {Tag(name) for name in ("em", "strong")}
_TYPOGRAPHY = _EMPHASIS | {Tag(name) for name in ("sub", "sup", "br")}
# What holds a converted text.
_FRAME = {Tag("div"), Tag("p")}
_HIGHLIGHTS = {Tag(name) for name in ("mark", "ins", "del")}
_TYPED_MARKUP = re.compile(
    # The first part only passes quickly over letters.
    r"(?=[-#+*>!?_=^~`\]])(?:"
    r"^(?:#{1,6}|[-+*>]|!!!|\?\?\?) |\*\*|__|==|\^\^|~~|`|\]\(|\]\["
    r"|\*(?=\S)[^*]*\*|(?<![A-Za-z0-9])_[^_]+_(?![A-Za-z0-9]))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Ruling:
    #: The translation as it goes into the page.
    text: str
    #: Why it is not used.
    problems: tuple[str, ...] = ()
    #: What may be a slip, though it changes no fact.
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judge:
    """Judges the translations of one text."""

    source: str
    form: Form
    link_labels: frozenset[str]
    #: The source's, and the translation's.
    styles: tuple[NumberStyle, NumberStyle]
    check_subject: Callable[[NumberReference], None]
    convert: Convert

    def __call__(self, translation: str) -> Ruling:
        if translation == self.source or is_only_reworded(self.source, translation, self.form):
            return Ruling(translation)
        return self.in_full(translation)

    def in_full(self, translation: str) -> Ruling:
        text, changed = translation, set[str]()
        if declaration := _DECLARATION.search(translation):
            text = translation[: declaration.start()]
            changed = set(re.findall(r"\w+", declaration[1].partition(";")[0]))
        if unknown := sorted(changed.difference(_CHANGEABLE)):
            hint = suggest(unknown[0], _CHANGEABLE)
            return Ruling(text, (f"{quoted(unknown[0])} cannot be declared as changed; {hint}",))
        if not text:
            return Ruling(text, ("it has no words",))
        if self.form is Form.MARKDOWN:
            text = mending.with_link_label(self.source, text, self.link_labels)
        text = mending.with_source_numbers(self.source, text, self.form)
        if problems := self._differences(text, changed):
            return Ruling(text, (*problems, *self._remedies(text, problems)))
        ruling = self._by_rendering(text, changed)
        declared = self._differences(text, set()) if changed else ()
        return replace(ruling, doubts=(*(f"on purpose, {d}" for d in declared), *ruling.doubts))

    def _differences(self, text: str, changed: set[str]) -> tuple[str, ...]:
        source, translation = (self.source, self.styles[0]), (text, self.styles[1])
        return tuple(
            differences(
                source, translation, self.form, self.link_labels, self.check_subject, changed
            )
        )

    def _remedies(self, text: str, problems: tuple[str, ...]) -> Iterator[str]:
        for label in mending.shortcut_links(self.source, self.link_labels):
            if f"it lacks the link to {quoted(f'[{label.lower()}]')}" in problems:
                yield f"write that link as [your words][{label}]"
        for kinds in (["digits"], ["address"], _CHANGEABLE):
            if not self._differences(text, set(kinds)):
                yield f"if that is meant, end it with <!-- changed: {', '.join(kinds)} -->"
                return

    def _by_rendering(self, text: str, changed: set[str]) -> Ruling:
        """Only the site's own extensions know what is markup to them."""
        source = self.source
        if self.form is Form.MARKDOWN:
            source, text = map(mending.with_inert_attributes, (source, text))
        original = self._rendering(source)
        if self.form is Form.MARKDOWN and original.tags.keys() & _EMPHASIS:
            text = mending.with_joined_emphasis(text)
        shown = self._rendering(text)
        if (shown.tags.keys() - original.tags.keys()) & _HIGHLIGHTS:
            text = mending.without_highlights(text)
            shown = self._rendering(text)
        before, after = (_fixed(each.tags, original.tags, changed) for each in (original, shown))
        added = [tag for tag in after - before if not tag.is_language_aid]
        # The first is the outermost, and an icon has a dozen within it.
        problems = [f"on the page it adds {quoted(str(tag))}" for tag in added[:1]]
        doubts = [f"on the page it lacks {quoted(str(tag))}" for tag in [*(before - after)][:1]]
        doubts += [f"{quoted(mark)} will show as typed" for mark in _typed_markup(original, shown)]
        return Ruling(text, tuple(problems), tuple(doubts))

    def _rendering(self, text: str) -> Rendering:
        return Rendering.of(text, self.form, self.link_labels, self.convert)


def _fixed(tags: Counter[Tag], original: Counter[Tag], changed: set[str]) -> Counter[Tag]:
    """The tags that are not the translator's to add or drop."""
    free = _FRAME | _TYPOGRAPHY | (_HIGHLIGHTS & original.keys())
    found = (tag for tag in tags.elements() if tag not in free)
    return Counter(map(_without_address, found) if "address" in changed else found)


def _without_address(tag: Tag) -> Tag:
    attributes = dict(tag.attributes)
    if tag.name == "a" and _HARMLESS_ADDRESS.match(attributes.get("href", "")):
        attributes.pop("href", None)
    return Tag(tag.name, tuple(attributes.items()))


def _typed_markup(original: Rendering, shown: Rendering) -> list[str]:
    """Markup that came through as characters, unless the source shows the like."""
    known = {mark[0] for mark in _TYPED_MARKUP.findall(original.words)}
    found = dict.fromkeys(_TYPED_MARKUP.findall(shown.words))
    return [mark for mark in found if mark[0] not in known]
