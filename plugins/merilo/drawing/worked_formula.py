"""A metric's formula, in general and worked out for a case."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from markupsafe import Markup

from merilo.drawing.markup import element, join
from merilo.drawing.mathml import expression_mathml, fraction, step
from merilo.drawing.metric_names import metric_at, metric_symbol
from merilo.drawing.typed_formula import cell_name, render_formula
from merilo.drawing.widgets.slots import Slots
from merilo.drawing.writer import Writer, is_exact
from merilo.faults import Location
from merilo.model.case import Case
from merilo.model.metric import CELLS, Metric
from merilo.model.quantity import COUNT, EXACT, Quantity
from merilo.model.resolve import arguments_of, derive, in_formula, quantity
from merilo.notation.expressions.evaluation import evaluate
from merilo.notation.expressions.tree import Expression, Name, Operation, names_in, over
from merilo.notation.expressions.values import Undefined
from merilo.notation.number_style import APPROXIMATELY
from merilo.notation.references import Notation, Step, read_path
from merilo.notation.rounding import figure

#: How far a sum that is redone from its rounded numbers may lie from the true one.
_TOLERANCE = Fraction(1, 10**6)


def general_formula(
    writer: Writer, metric: Metric, name: str = "", case: Case | None = None
) -> Markup:
    """The metric's name, then each of the forms that define it."""
    forms = defining_forms(writer, metric, case)
    return join(
        step(None, metric_symbol(writer, metric, name)), (step("=", form) for form in forms)
    )


def metric_with_formula(writer: Writer, cases: Sequence[Case], path: str) -> Metric:
    """As the first case has it, unless that has no formula of its own."""
    # Without a case, precision(5) is a ranking's. A 0 or a 1 is more likely to be a class.
    if not cases and (cut := re.fullmatch(r"(\w+)\((?:k|[2-9]|[0-9]{2,})\)", path)):
        cards = writer.library.registry.cards.values()
        if found := next((each for each in cards if each.name == cut[1] and each.parameter), None):
            return found
    own = metric_at(path, cases[0] if cases else writer.library.registry)
    return own if own.expression or own.formula else writer.library.registry.metric(own.name)


def defining_forms(writer: Writer, metric: Metric, case: Case | None = None) -> list[Markup]:
    def leaf(path: str) -> Markup:
        if metric.parameter and path == metric.parameter.name:
            return element("mi", metric.parameter.symbol)
        return _name(writer, path, case)

    if metric.expression:
        forms = (metric.meaning, metric.form_for(_variables(case)))
        return [expression_mathml(form, writer, leaf) for form in forms if form]
    if not metric.formula:
        raise ValueError(f"'{metric.name}' has no formula to show")
    typed = str(render_formula(metric.formula, writer, Location(__name__), display=True))
    return [element("mrow", Markup(typed[typed.index(">") + 1 : typed.rindex("<")]))]


def worked_formula(writer: Writer, case: Case, path: str) -> Markup:
    """The name, the formula with the case's numbers in it, and the result."""
    result, metric = quantity(case, path), metric_at(path, case)
    *average, last = read_path(path)
    number, label = arguments_of(metric, last)
    counted = case if label is None else derive(case, Step("of", label))
    metric = metric if label is None else counted.metric(last.name)
    name = step(None, metric_symbol(writer, metric, last.name, number))
    has_working = isinstance(metric.expression, Operation) and not average
    working = substituted(writer, counted, metric, number) if has_working else None
    if metric.working and not average and isinstance(result.value, Fraction):
        trees = metric.working(counted, *metric.arguments(number).values())
        working = join(with_numbers(writer, tree, partial(quantity, counted)) for tree in trees)
    # An author's own division may be of anything, and may be written out in full already.
    ratio = None if metric.written_at else _ratio(writer, case, path)
    return join(name, working, ratio, outcome(writer, result))


def substituted(
    writer: Writer,
    case: Case,
    metric: Metric,
    number: Fraction | None = None,
    *,
    first: bool = False,
) -> Markup:
    given = {name: Quantity(None, value, EXACT) for name, value in metric.arguments(number).items()}
    tree = metric.form_for(_variables(case))
    return with_numbers(
        writer, tree, lambda path: given.get(path) or in_formula(case, path), first=first
    )


def with_numbers(
    writer: Writer, tree: Expression, look_up: Callable[[str], Quantity], *, first: bool = False
) -> Markup:
    """Counts are shown in full, so that a reader who redoes the sum gets the printed result."""
    leaves = {path: look_up(path) for path in names_in(tree)}
    leaves |= {
        path: replace(of, notation=EXACT) for path, of in leaves.items() if of.notation == COUNT
    }
    relation = None if first else "=" if all(map(is_exact, leaves.values())) else APPROXIMATELY
    drawn = _operands(writer, tree, leaves, relation)
    return step(relation, expression_mathml(tree, writer, drawn.__getitem__))


def _operands(
    writer: Writer, tree: Expression, leaves: dict[str, Quantity], relation: str | None
) -> dict[str, Markup]:
    """After ≈, or beside other counts with decimals, a rounded number has no ≈ of its own."""
    counts = [
        path
        for path, of in leaves.items()
        if of.notation.kind == "exact" and of.ref and not of.is_alike
        if isinstance(of.value, Fraction) and of.value.denominator > 1
    ]
    bare = leaves if relation == APPROXIMATELY else counts if counts[1:] else ()
    rounded = {
        path: replace(of, notation=Notation("dec", figure(of.value, EXACT).places))
        for path, of in leaves.items()
        if path in bare and isinstance(of.value, Fraction) and not is_exact(of)
    }
    leaves = leaves | rounded
    # A script rewrites each of its numbers by itself.
    if rounded and not isinstance(writer, Slots):
        leaves |= _in_one_precision(tree, leaves)
    return {
        path: writer.number(replace(of, notation=of.notation.without_unit()), "mn")
        for path, of in leaves.items()
    }


def _in_one_precision(tree: Expression, leaves: dict[str, Quantity]) -> dict[str, Quantity]:
    """Its decimals, with as many places as it takes for a reader to redo the sum."""
    shown = {
        path: (of.value, digits)
        for path, of in leaves.items()
        if isinstance(of.value, Fraction) and of.ref and not of.is_alike
        if of.notation.kind in ("exact", "dec") and (digits := figure(of.value, of.notation)).places
    }
    if not shown:
        return {}
    own = [each.places for _, each in shown.values()]
    fewest = max([min(own), *(each.places for _, each in shown.values() if each.is_exact)])
    values = {path: of.value for path, of in leaves.items()}
    result = evaluate(tree, values.__getitem__)

    def suffice(places: int) -> bool:
        cut = {path: round(value, places) for path, (value, _) in shown.items()}
        redone = evaluate(tree, (values | cut).__getitem__)
        if isinstance(redone, Fraction) and isinstance(result, Fraction):
            return abs(redone - result) <= abs(result) * _TOLERANCE
        return False

    notation = Notation("dec", next(filter(suffice, range(fewest, max(own))), max(own)))
    return {path: replace(leaves[path], notation=notation) for path in shown}


def _variables(case: Case | None) -> dict[str, Fraction]:
    return {
        name: value
        for form in (case.forms() if case else ())
        for name, value in form.variables.items()
    }


def _name(writer: Writer, path: str, case: Case | None) -> Markup:
    entry = case and case.kind.entries(case).get(str(Step(path)))
    if not entry and (cell := path.removeprefix("costs.")) in CELLS:
        return (
            cell_name(cell)
            if cell == path
            else element("msub", element("mi", "c"), cell_name(cell))
        )
    known = entry or writer.library.registry.names.get(path)
    return metric_symbol(writer, known, path) if known else element("mi", writer.name(None, path))


def simple_ratio(writer: Writer, case: Case, path: str, relation: str | None = None) -> Markup:
    parts = {part: quantity(case, f"{path}.{part}") for part in ("numerator", "denominator")}
    sides = _operands(writer, over(Name("numerator"), Name("denominator")), parts, relation)
    return step(relation, fraction(*sides.values()))


def outcome(writer: Writer, result: Quantity) -> Markup:
    if isinstance(result.value, Undefined):
        return element(
            "span",
            writer.number(result),
            " (",
            writer.reason(result),
            ")",
            class_="merilo-undefined",
        )
    return step(
        writer.relation(result), element("mrow", writer.number(result, "mn"), class_="merilo-bold")
    )


def _ratio(writer: Writer, case: Case, path: str) -> Markup | None:
    ratio = quantity(case, path).ratio
    if ratio is None:
        return None
    exact = all(is_exact(Quantity(None, part, EXACT)) for part in ratio)
    return simple_ratio(writer, case, path, "=" if exact else APPROXIMATELY)
