"""Whether statements hold: by what margin in floats, and with certainty in exact arithmetic."""

from functools import lru_cache, reduce
from itertools import permutations

import numpy as np

from lemmata.errors import Undecided
from lemmata.notation import build
from lemmata.notation.tree import SCALAR, Term, meaning, sides, summands
from lemmata.settings import numbers
from lemmata.settings.evaluation import Evaluator, Indices
from lemmata.settings.instances import Instances
from lemmata.settings.members import Shaped, Tabulated
from lemmata.settings.numbers import Array, Ball
from lemmata.settings.setting import Setting

NOISE = 1e-12
SUBNORMAL = np.finfo(float).tiny  # a smaller float has lost its digits, and so may have its sign
TIE = -1e-15  # the margin of a strict inequality whose sides are equal


@lru_cache(maxsize=1024)
def as_equation(statement: Term) -> Term:
    """A member of a set is its own projection, and an optimal point is that of its gradient step."""
    match meaning(statement):
        case Term("in", (point, region)):
            return build.compare("eq", point, build.projection(point, region))
        case Term("optimal", (point, region, gradient)):
            step = build.sub(point, gradient)
            return build.compare("eq", step if region is build.ZERO else build.projection(step, region), point)
    return meaning(statement)


def margin(evaluate: Evaluator, statement: Term, indices: Indices | None = None, is_relative: bool = True) -> Array:
    """Negative where the statement seems false, 0 where its sides agree, and NaN where it is undefined.

    Relative to the size of the sides, it lies from -1 to 1.
    """
    statement = as_equation(statement)
    match statement.op, statement.args:
        case "and", parts:
            return reduce(np.minimum, (margin(evaluate, part, indices, is_relative) for part in parts))
        case "implies", (premise, conclusion):
            return np.where(
                margin(evaluate, premise, indices) >= 0, margin(evaluate, conclusion, indices, is_relative), 1.0
            )
        case "all", (_, _, _, body):
            return evaluate.folded(
                statement, indices or {}, np.minimum, lambda inner: margin(evaluate, body, inner, is_relative)
            )
        case "kernel", _:
            return 2 * evaluate(statement, indices).astype(float) - 1
        case "forall" | "bounded", _:
            return evaluate.filled(0) + np.nan
    small, large = (evaluate(side, indices) for side in sides(statement))
    noise = NOISE * sum(_size(evaluate(part, indices)) for part in _summands(statement))
    gap = -_size(large - small) if statement.op in ("eq", "ne") else large - small
    relative = np.where(
        np.abs(gap) <= noise + SUBNORMAL, 0.0, gap / (_size(small) + _size(large)) if is_relative else gap
    )
    relative = np.where(np.isfinite(noise), -relative if statement.op == "ne" else relative, np.nan)
    return np.where(relative == 0, TIE, relative) if statement.op in ("lt", "gt", "ne") else relative


@lru_cache(maxsize=1024)
def _summands(comparison: Term) -> list[Term]:
    return [part for side in comparison.args for _, part in summands(side)]


def _size(values: Array) -> Array:
    return np.abs(values) if values.ndim == 1 else np.abs(values).reshape(len(values), -1).max(axis=1)


def holds(evaluate: Evaluator, statement: Term, indices: Indices | None = None) -> bool:
    """Whether it holds on all of the exact instances. Raises `Undefined` or `Undecided` where it cannot say."""
    statement = as_equation(statement)
    match statement:
        case Term("and", parts):
            return _all_hold(evaluate, [(part, indices or {}) for part in parts])
        case Term("implies", (premise, conclusion)):
            return not holds(evaluate, premise, indices) or holds(evaluate, conclusion, indices)
        case Term("all", (_, _, _, body)):
            return _all_hold(evaluate, [(body, inner) for inner in each_index(evaluate, statement, indices or {})])
        case Term("kernel"):
            return bool(evaluate(statement, indices).all())
        case Term("forall" | "bounded"):
            raise Undecided("a statement about every point cannot be evaluated")
    small, large = (evaluate(side, indices) for side in sides(statement))
    if statement.op in ("eq", "ne"):
        return _are_equal(small, large) == (statement.op == "eq")
    return bool(np.all(small < large if statement.op in ("lt", "gt") else small <= large))


def each_index(evaluate: Evaluator, statement: Term, indices: Indices) -> list[Indices]:
    found: list[Indices] = []

    def note(inner: Indices) -> Array:
        found.append(inner)
        return evaluate.filled(1)

    evaluate.folded(statement, indices, numbers.minimum, note)
    return found


def _all_hold(evaluate: Evaluator, parts: list[tuple[Term, Indices]]) -> bool:
    """One false part settles it, even if others are too close to call."""
    doubt, verdict = None, True
    for part, indices in parts:
        try:
            verdict &= holds(evaluate, part, indices)
        except Undecided as error:
            doubt = error
    if doubt and verdict:
        raise doubt
    return verdict


def _are_equal(left: Array, right: Array) -> bool:
    distance = np.abs(left - right).sum()
    return not distance > 0


def is_admissible(setting: Setting, instance: Instances) -> bool:
    """Whether one exact instance meets the sorts, the classes and the hypotheses. Premises are met by proof."""
    evaluate = Evaluator(setting, instance)
    for name, sort in setting.symbols.items():
        values = instance.values.get(name)
        if values is not None and not _has_sort(values, sort):
            return False
    met = {equation for equation, name, value in _pinned(setting) if _encloses(evaluate(name), evaluate(value))}
    if not all(holds(evaluate, hypothesis) for hypothesis in setting.hypotheses if meaning(hypothesis) not in met):
        return False
    return all(
        member.belongs(instance.values, evaluate.bounds(member.of))
        if isinstance(member, Shaped)
        else _obeys_laws(setting, instance, member)
        for member in instance.members.values()
    )


@lru_cache(maxsize=256)
def _pinned(setting: Setting) -> list[tuple[Term, Term, Term]]:
    """Equations that give a number its value: one at most for each number, and never in a circle."""
    found = []
    for name, hypotheses in setting.ranges(setting.hypotheses).items():
        pairs = [(h, other) for h in hypotheses if h.op == "eq" for own, other in permutations(h.args) if own is name]
        found += [(h, name, value) for h, value in pairs if name not in setting.depends(value)][:1]
    return found


def _encloses(number: Array, value: Array) -> bool:
    """Intervals cannot show that two irrationals are equal. But a ball may stand for any one number inside it."""
    return isinstance(number[0], Ball) and number[0].arb.contains(Ball(value[0]).arb)


def _has_sort(values: Array, sort: str) -> bool:
    match sort:
        case "positive":
            return bool(np.all(values > 0))
        case "natural":
            return bool(np.all(values >= 0) and np.all(numbers.floor(values) == values))
        case "distribution":
            return bool(np.all(values > 0) and np.all(values.sum(axis=-1) == 1))
    return True


def _obeys_laws(setting: Setting, instance: Instances, member: Tabulated) -> bool:
    """A table that obeys the laws of an interpolable class extends to a member."""
    of, evaluate = member.of, Evaluator(setting, instance)
    for law in of.laws:
        if setting.uses(["hessian"], law.statement) or law.name == "Lipschitz continuity":
            continue  # the first is about other members; the second follows from the bounded gradient
        choices = list(permutations([row.point for row in member.table.values()], len(law.points)))
        if not choices:
            continue
        batch = instance.rows([0] * len(choices))
        points = {name: np.array([choice[n] for choice in choices], dtype=object) for n, name in enumerate(law.points)}
        batch = batch.with_values({name: p[:, 0] if name.kind == SCALAR else p for name, p in points.items()})
        # Only a table with room to spare surely has a differentiable member, if nothing bounds the curvature.
        needs_room = of.derivatives and not of.upper and len(law.points) == 2
        statement = Term("gt", law.statement.args, law.statement.kind) if needs_room else law.statement
        if not holds(Evaluator(setting, batch), statement):
            return False
    return of.is_interpolable and all(holds(evaluate, condition) for condition in of.conditions)
