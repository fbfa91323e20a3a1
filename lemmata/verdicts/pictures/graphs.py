"""A counterexample in one dimension: its function and points with the bound, or else both sides as one symbol moves."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from lemmata.notation import build
from lemmata.notation.printer import latex
from lemmata.notation.tree import Term, meaning, substitute, subterms, summands
from lemmata.search.batches import Origin, batches_of
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.members import Member, Shaped
from lemmata.settings.numbers import Array
from lemmata.settings.setting import Setting
from lemmata.verdicts.exhibits import Curve, Mark, Picture, Role, Violation
from lemmata.verdicts.pictures.tracing import NO_VALUE, SIGNS, apart, in_floats, number, rounded, traced
from lemmata.verdicts.witness import failing_link

SAMPLES = 121
MAX_MARKS = 6


def counterexample_pictures(setting: Setting, statement: Term, origin: Origin, failure: Instances) -> list[Picture]:
    exact = Evaluator(setting, failure)
    link, indices = failing_link(exact, statement, {})
    link = substitute(link, {index: build.number(place) for index, place in indices.items()})
    kinds = [term.kind for term in subterms(*setting.reach(link)) if term.kind.name in ("vector", "matrix")]
    if link.op not in SIGNS or any(size > 1 for kind in kinds for size in failure.shape(kind)):
        return []
    # What a kernel has drawn belongs together, and a function was chosen to fit its constants.
    constants = [term for of in setting.functions.values() for term in (*of.parameters, *of.minimizers)]
    held = setting.depends(*constants, *setting.premises) | set(setting.dimensions)
    held |= {name for batch in islice(batches_of(setting, origin), 1) for name in batch.settle.fixed}
    movable = [
        name
        for name, sort in setting.symbols.items()
        if sort in ("real", "positive", "vector", "natural") and name not in setting.sequences
        if name in setting.depends(link) - held
    ]
    graph = _graph(exact, link, movable)
    if graph and graph.violation:
        return [graph]
    graph = graph if graph and len(set(graph.curves[0].y)) > 1 else None  # a constant needs no picture
    return [picture for picture in (graph, _sides(exact, link, movable, bool(graph))) if picture]


def _graph(exact: Evaluator, link: Term, movable: list[Term]) -> Picture | None:
    setting, failure = exact.setting, exact.instances
    applied = [term for term in subterms(link) if term.op in ("call", "gradient", "hessian")]
    applied = [term for term in applied if all(name.op == "symbol" for name in term.free)]
    if not applied or (member := failure.members.get(function := applied[0].args[0])) is None:
        return None
    points = list(dict.fromkeys(term.args[1] for term in applied if term.args[0] is function))[:MAX_MARKS]
    named: dict[tuple[float, float], list[str]] = {}
    for point in points:
        named.setdefault((number(exact, point), number(exact, member.of.at(point))), []).append(latex(point))
    marks = [Mark(" = ".join(names), *place) for place, names in named.items()]
    shown = [mark.x for mark in marks]
    if isinstance(member, Shaped) and len(marks) == 1:
        shown.append(float(member.parameters(failure.values).centre.item()))
    places = _around(shown)
    curves = [_function(member, failure, places)]
    listed = ", ".join(f"${mark.label} = {rounded(mark.x)}$" for mark in marks)
    caption = f"The counterexample's function ${latex(function)}$, with {listed}."
    solved = [each for each in _solved(link, function) if each[0].args[1] not in member.of.minimizers]
    if not solved:
        return Picture(caption, "", curves, marks)

    def movers(point: Term) -> list[Term]:
        """The symbols that move this point and no other."""
        own = setting.depends(point) - setting.depends(*(other for other in points if other is not point))
        return [name for name in movable if name in own and setting.symbols[name] != "natural"]

    value, relation, bound = max(solved, key=lambda each: bool(movers(each[0].args[1])))
    point = value.args[1]
    violation = Violation(*(number(exact, term) for term in (point, value, bound)))
    ends = violation.x + np.array([-1, 1]) * np.ptp(places) / 10
    level = Curve(Role.BOUND, f"the claim at ${latex(point)}$", ends.tolist(), [violation.bound] * 2)
    swept = (_swept(exact, name, point, bound, places) for name in movers(point) if isinstance(member, Shaped))
    actual, claimed = apart(violation)
    caption += f" The claim makes ${latex(value)}$ {SIGNS[relation]} ${claimed}$, but it is ${actual}$."
    return Picture(caption, "", [*curves, next(filter(None, swept), level)], marks, violation)


def _swept(exact: Evaluator, name: Term, point: Term, bound: Term, places: Array) -> Curve | None:
    """The bound above the point, as the symbol moves both: a parabola over y, or a chord over t."""
    choices = places if name is meaning(point) else _range_of(exact, name)
    x, y = traced(exact.setting, in_floats(exact.instances), name, choices, point, bound)[:, 0]
    y[~((places[0] <= x) & (x <= places[-1]))] = np.nan
    if len(set(x[shown := np.isfinite(y)])) < SAMPLES / 12:
        return None
    return Curve(Role.BOUND, f"the claim, as ${latex(name)}$ moves", np.where(shown, x, np.nan).tolist(), y.tolist())


def _range_of(exact: Evaluator, name: Term) -> Array:
    here, sort = number(exact, name), exact.setting.symbols[name]
    if sort == "natural":
        return np.union1d(np.rint(np.linspace(0, max(2 * here, 8), 17)), [here])
    return np.union1d(np.linspace(0, 3 * here, SAMPLES) if sort == "positive" else _around([0, here, 2 * here]), [here])


def _function(member: Member, failure: Instances, places: Array) -> Curve:
    name = latex(member.of.function)
    if isinstance(member, Shaped):
        values = in_floats(failure).rows([0] * len(places)).values
        return Curve(Role.SUBJECT, f"${name}$", places.tolist(), member.evaluate(0, places[:, None], values).tolist())
    reach = np.array([-1, 1, np.nan]) * np.ptp(places) / 25
    rows = [(float(row.point[0]), float(row.value), float(row.gradient[0])) for row in member.table.values()]
    x, y = np.concatenate([[point + reach, value + slope * reach] for point, value, slope in rows], axis=1)
    return Curve(Role.SUBJECT, f"tangents of ${name}$", x.tolist(), y.tolist())


def _solved(link: Term, function: Term) -> Iterator[tuple[Term, str, Term]]:
    """The link, solved for a value of the function that stands in it once, as a term of its own."""
    parts = summands(build.sub(*link.args))
    for place, (sign, part) in enumerate(parts):
        others = parts[:place] + parts[place + 1 :]
        is_value = (value := meaning(part)).op == "call" and value.args[0] is function
        if is_value and value not in subterms(*(term for _, term in others)):
            bound = build.add(*(term if other != sign else build.neg(term) for other, term in others))
            yield value, link.op if sign > 0 else link.op.translate(str.maketrans("lg", "gl")), bound


def _sides(exact: Evaluator, link: Term, movable: list[Term], may_be_flat: bool) -> Picture | None:
    """Over the symbol that shows most: best of all, where the claim turns from true to false."""
    setting, found = exact.setting, []
    for name in movable:
        with suppress(*NO_VALUE):
            places, sort = _range_of(exact, name), setting.symbols[name]
            left, right = traced(setting, in_floats(exact.instances), name, places, *link.args)[:, 0]
            gap = (left - right)[np.isfinite(left - right)]
            if len(gap) > len(places) / 5 and ((moves := np.ptp(gap) > 1e-9 * np.abs(gap).max()) or may_be_flat):
                merit = moves, gap.min() <= 0 <= gap.max(), sort != "natural", len(gap)
                found.append((merit, name, places, left, right))
    if not found:
        return None
    _, name, places, left, right = max(found, key=lambda entry: entry[0])
    violation = Violation(*(number(exact, term) for term in (name, *link.args)))
    actual, claimed = apart(violation)
    caption = (
        f"Both sides as ${latex(name)}$ moves, with the other choices as in the counterexample. At ${latex(name)} ="
        f" {rounded(violation.x)}$, the left side should be {SIGNS[link.op]} ${claimed}$,"
        f" but it is ${actual}$."
    )
    curves = [
        Curve(role, label, places.tolist(), side.tolist())
        for role, label, side in ((Role.SUBJECT, "the left side", left), (Role.BOUND, "the right side", right))
    ]
    return Picture(caption, latex(name), curves, violation=violation)


def _around(points: list[float]) -> Array:
    room = 0.6 * (np.ptp(points) or abs(points[0]) or 1)
    return np.union1d(np.linspace(min(points) - room, max(points) + room, SAMPLES), points)
