"""An expression tree as MathML, with names or with numbers at its leaves."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from merilo.drawing.markup import Content, element, join, plain_text
from merilo.drawing.writer import Writer
from merilo.model.quantity import constant
from merilo.notation.expressions.operators import OPERATORS, Precedence
from merilo.notation.expressions.tree import Constant, Expression, Name, Operation

Leaf = Callable[[str], Markup]

_PHONE_EMS = 13
_STACKED = ("mfrac", "mtable", "munder", "mover", "munderover")


class _Drawn(NamedTuple):
    markup: Markup
    #: How tightly it holds together on the page, where a fraction needs no brackets in a product.
    precedence: Precedence
    starts_with_minus: bool = False
    ends_with_name: bool = False


def expression_mathml(tree: Expression, writer: Writer, leaf: Leaf) -> Markup:
    """One element. `leaf` draws a name, given its path."""
    return _draw(tree, writer, leaf).markup


def symbol(text: str) -> Markup:
    """An underscore starts a subscript, as in `F_1`."""
    base, _, index = text.partition("_")
    tag = "mn" if index.isdigit() else "mi" if index.isalpha() else "mo"
    return (
        element("msub", element("mi", base), element(tag, index)) if index else element("mi", base)
    )


def fraction(numerator: Markup, denominator: Markup) -> Markup:
    return element("mfrac", numerator, denominator)


def step(relation: str | None, *content: Content) -> Markup:
    """One link in a chain of equalities. A narrow screen breaks the line between links."""
    sign = relation and element("mo", relation, form="infix")
    return element("math", sign, content, class_="merilo-math", displaystyle="true")


def with_widths(markup: Markup) -> Markup:
    """Each formula that a phone has no room for says about how many ems wide it is."""

    def measured(formula: re.Match[str]) -> str:
        width = _width(formula[0])
        said = f'<math style="--width:{width:.0f}"'
        return formula[0].replace("<math", said, 1) if width > _PHONE_EMS else formula[0]

    return Markup(re.sub("<math .*?</math>", measured, str(markup), flags=re.DOTALL))


@lru_cache(maxsize=4096)
def _width(formula: str) -> float:
    rows: list[list[float]] = [[]]
    for closing, tag, text in re.findall(r"<(/?)(\w+)[^>]*(?<!/)>([^<]*)", formula):
        if not closing:
            is_spaced = tag == "mo" and text in set("+−=≈·⋅×")
            rows.append([sum(map(_letter_width, text)) + 0.7 * is_spaced] if text else [])
            continue
        first, *others = rows.pop() or [0]
        first += tag == "msqrt"
        if tag in _STACKED:
            rows[-1].append(max([first, *others]) + 0.2)
        else:
            rows[-1].append(first + sum(others) * (0.6 if tag.startswith("msu") else 1))
    return sum(rows[0])


def _letter_width(letter: str) -> float:
    return 0.68 if letter.isupper() else 0.52 if letter.isalnum() or letter == "|" else 0.36


def _draw(tree: Expression, writer: Writer, leaf: Leaf) -> _Drawn:
    if not isinstance(tree, Operation):
        return _leaf(leaf(tree.path) if isinstance(tree, Name) else _constant(tree, writer))
    rule, parts = OPERATORS[tree.operator], []
    for each in tree.operands:
        parts.append(_draw(each, writer, leaf))
    first, inside = parts[0], [part.markup for part in parts]
    if rule.shape == "symbol":
        return _leaf(element("mi", rule.sign))
    if rule.shape == "infix":
        return _infix(rule.sign, rule.precedence, *parts)
    if rule.shape == "prefix":
        operand = _enclosed(first, first.precedence is Precedence.SUM or first.starts_with_minus)
        sign = element("mo", rule.sign, form="prefix")
        return _Drawn(
            element("mrow", sign, operand.markup), Precedence.PRODUCT, True, operand.ends_with_name
        )
    if rule.shape == "power":
        base = _enclosed(first, first.precedence < Precedence.ATOM)
        return _Drawn(element("msup", base.markup, inside[1]), Precedence.POWER)
    if rule.shape in ("fraction", "root"):
        return _Drawn(
            element("mfrac" if rule.shape == "fraction" else "msqrt", inside), Precedence.POWER
        )
    if rule.shape == "fence":
        return _Drawn(_fenced(first.markup, rule.sign), Precedence.ATOM)
    separator = element("mo", ";" if writer.style.decimal == "," else ",")
    return _Drawn(
        element("mrow", symbol(rule.sign), _fenced(separator.join(inside))), Precedence.POWER
    )


def _infix(sign: str, own: Precedence, left: _Drawn, right: _Drawn) -> _Drawn:
    is_bracketed_factor = own is Precedence.PRODUCT and right.precedence is Precedence.SUM
    left = _enclosed(left, left.precedence < own)
    right = _enclosed(right, right.precedence <= own or right.starts_with_minus)
    # Before a bracket a product needs no sign, unless that would make a function of a name.
    between = None if is_bracketed_factor and not left.ends_with_name else element("mo", sign)
    markup = element("mrow", left.markup, between, right.markup)
    return _Drawn(markup, own, left.starts_with_minus, right.ends_with_name)


def _constant(tree: Constant, writer: Writer) -> Markup:
    typed = tree.typed or str(tree.value)
    return (
        element("mn", typed)
        if re.fullmatch("[0-9]{1,3}", typed)
        else writer.number(constant(tree), "mn")
    )


def _leaf(markup: Markup) -> _Drawn:
    if not markup.startswith("<mn"):
        return _Drawn(markup, Precedence.ATOM, ends_with_name=True)
    # A sign or a unit would seem to stand outside a power. A script fills in an empty number.
    text = plain_text(markup)
    is_plain = re.fullmatch(r"[\d.,'’\s∞]+", text)
    return _Drawn(
        markup,
        Precedence.ATOM if is_plain or not text else Precedence.POWER,
        bool(re.search("[-−]", text)),
    )


def _enclosed(part: _Drawn, is_needed: bool) -> _Drawn:
    return _Drawn(_fenced(part.markup), Precedence.ATOM) if is_needed else part


def _fenced(content: Markup, signs: str = "()") -> Markup:
    # A mere exponent would make them grow too.
    stretchy = None if "<mfrac" in content else "false"
    opening, closing = (element("mo", sign, stretchy=stretchy) for sign in signs)
    return element("mrow", opening, join(content), closing)
