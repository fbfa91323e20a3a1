"""Meets a premise about every point, such as "the gradient is L-Lipschitz", as it is written.

No sample can show that it holds everywhere. So floats propose a range of curvature on which quadratics obey it, and
the prover confirms that every function with curvature in that range does. Instances are then drawn from there.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from lemmata.notation import build
from lemmata.notation.tree import SCALAR, Term
from lemmata.proof.finding.prover import Prover
from lemmata.proof.trusted.goal import goal_of
from lemmata.search.batches import Origin, batch_of, batches_of
from lemmata.search.confirming import exact_instance
from lemmata.search.plans import Plan
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.members import Parameters, Shaped
from lemmata.settings.numbers import Array, rational
from lemmata.settings.setting import Setting

PROBES = 12
Curvature = tuple[Fraction | None, Fraction | None]


@lru_cache(maxsize=128)
def settings_within(setting: Setting, origin: Origin) -> list[Setting]:
    """Settings without premises, all of whose instances meet this one's."""
    if not setting.premises:
        return [setting]
    free = replace(setting, stated=tuple(term for term in setting.stated if term.op != "forall"))
    if all(_follows(free, premise, is_thorough=False) for premise in setting.premises):
        return [free]
    functions = [name for name in setting.functions if name in setting.depends(*setting.premises)]
    if len(functions) != 1:
        return []
    of, found = setting.functions[functions[0]], []
    numbers = [name for name in setting.symbols if name in setting.depends(*setting.premises) and name.kind == SCALAR]
    numbers = [name for name in numbers if name not in setting.dimensions]
    for values in _choices(free, numbers, origin):
        pinned = [build.compare("eq", name, build.number(value)) for name, value in values.items()]
        fixed = replace(free, stated=(*free.stated, *pinned))
        for ends in _ranges(fixed, functions[0], setting.premises, [1, *values.values()]):
            for lower, upper in _narrower(*ends):
                low, high = (None if end is None else build.number(end) for end in (lower, upper))
                narrow = replace(of, lower=low, upper=high, derivatives=max(1, of.derivatives))
                within = replace(fixed, functions=fixed.functions | {of.function: narrow})
                if _is_within(within, setting):
                    found.append(within)
                    break
    # Numbers at which the premise says nothing, such as a weight of 0, are no evidence by themselves.
    is_telling = any((w.functions[of.function].lower or w.functions[of.function].upper) for w in found)
    return found if is_telling else []


def _narrower(lower: Fraction | None, upper: Fraction | None) -> Iterator[Curvature]:
    """The range itself, and parts of it: a few probes can overlook a small violation."""
    yield lower, upper
    if lower is not None and lower < 0 and (upper is None or upper > 0):
        yield Fraction(0), upper
    yield from ((end, end) for end in (lower, upper) if end is not None)


def _choices(setting: Setting, names: list[Term], origin: Origin) -> list[dict[Term, Fraction]]:
    """The plainest values of the numbers, then small ones, large ones, and some that lie far apart."""
    rows = [(batch, row) for batch in batches_of(setting, origin) for row in range(min(8, batch.instances.count))]

    logs = np.array([[np.log(abs(b.instances.values[name][row]) or 1e-9) for name in names] for b, row in rows])
    found = []
    is_capped = bool(rows) and logs.max(initial=0) <= 0  # then 1 is an edge, and the middle matters more
    targets: list = [
        0,
        -4,
        np.log(0.5) if is_capped else 4,
        np.linspace(2, -2, len(names)),
        np.linspace(-2, 2, len(names)),
    ]
    for target in targets[: 3 + 2 * (len(names) > 1)] if rows else ():
        batch, row = rows[np.abs(logs - target).sum(axis=1).argmin()]
        instance = exact_instance(batch.row(row), 0.05)
        values = {name: Evaluator(setting, instance)(name)[0] for name in names}
        found += [values] if values not in found and all(isinstance(v, Fraction) for v in values.values()) else []
    return found


def _ranges(setting: Setting, function: Term, premises: tuple[Term, ...], sizes: list) -> Iterator[Curvature]:
    if not (batch := batch_of(setting, Plan(0, 1, 1.0, "normal", 4, 0))):
        return
    members = [m for m in batch.instances.members.values() if isinstance(m, Shaped) and m.of.function is function]
    bounds, points = Evaluator(setting, batch.instances).bounds(members[0].of), np.random.default_rng(0)
    # The laws of a class have symbols of their own.
    unknown = [name for premise in premises for name in premise.args[1:] if name not in setting.symbols]
    shapes = {name: (batch.instances.count, *batch.instances.shape(name.kind)) for name in unknown}
    instances = batch.instances.with_values({name: points.standard_normal(shape) for name, shape in shapes.items()})
    premises = tuple(premise for premise in premises if premise.label != "minimality")

    def obeys(curvatures: Array) -> Array:
        probes = instances.rows(np.arange(len(curvatures) * PROBES) % PROBES % batch.instances.count)
        bend = np.repeat(curvatures, PROBES)
        for member in members:
            old = member.parameters(probes.values)
            new = Parameters(0 * bend, bend, 0 * bend, old.width, 0 * old.tilt, old.centre, old.stretch, old.lean)
            probes = probes.with_values(dict(zip(member.symbols, new, strict=True)))
        margins = np.array([0 * bend, *(replace(batch, instances=probes).margins(p.args[0]) for p in premises)])
        fine = np.asarray(~(margins < 0).any(axis=0).reshape(-1, PROBES).any(axis=1))
        fine &= curvatures >= bounds.lower[0] if bounds.lower is not None else True
        return fine & (curvatures <= bounds.upper[0] if bounds.upper is not None else True)

    def edge(inside: float, outside: float) -> Fraction:
        scale = max(abs(inside), abs(outside))
        for _ in range(8):
            steps = np.linspace(inside, outside, 25)
            last = max(0, int(np.argmin(obeys(steps))) - 1)
            inside, outside = steps[last], steps[last + 1]
        return Fraction(0) if abs(inside) < 1e-4 * scale else rational(inside, 1e-8).item()

    positive = np.concatenate([abs(float(size)) * 2.0 ** np.arange(-12, 13) for size in sizes])
    grid = np.unique([*positive, 0, *-positive])
    changes = np.flatnonzero(np.diff([False, *obeys(grid), False]))
    for first, after in changes.reshape(-1, 2)[:4]:
        lower = edge(grid[first], grid[first - 1]) if first else None
        yield lower, edge(grid[after - 1], grid[after]) if after < len(grid) else None


def _is_within(narrow: Setting, setting: Setting) -> bool:
    """Whether the narrow class lies in the declared one, and provably obeys each premise."""
    needed = []
    for name, of in setting.functions.items():
        ours = narrow.functions[name]
        if ours is not of:
            if (of.lower and not ours.lower) or (of.upper and not ours.upper):
                return False
            pairs = [(of.lower, ours.lower), (ours.upper, of.upper)]
            pairs += [(build.ZERO, ours.upper)] if of.minimizers or of.slope else []
            pairs += [(ours.lower, build.ZERO)] if of.slope else []
            needed += [build.compare("le", small, large) for small, large in pairs if small and large]
    is_inside = all(Prover().prove(goal_of(narrow, statement), is_thorough=False) for statement in needed)
    return is_inside and all(_follows(narrow, premise, is_thorough=True) for premise in setting.premises)


def _follows(setting: Setting, premise: Term, is_thorough: bool) -> bool:
    """A premise is about all values of its symbols, whatever else the setting says about them."""
    unrelated = tuple(term for term in setting.stated if setting.depends(term).isdisjoint(premise.args[1:]))
    goal, prover = goal_of(replace(setting, stated=unrelated), premise.args[0]), Prover()
    return bool(prover.prove(goal, is_thorough=False) or is_thorough and prover.prove(goal, is_thorough=True))
