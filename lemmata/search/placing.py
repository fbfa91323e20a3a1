"""Moves vectors so that a hypothesis holds: onto a sphere, into a set, or onto the solutions of an equation."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lemmata.errors import Undecided, Undefined
from lemmata.notation import build
from lemmata.notation.tree import SCALAR, Term, meaning, sides, summands
from lemmata.search.filling import Filler
from lemmata.settings import numbers
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.members import Shaped
from lemmata.settings.numbers import Array
from lemmata.settings.setting import Setting


class Sphere(NamedTuple):
    """A hypothesis on the distance of a vector from a point."""

    vector: Term
    centre: Term
    radius: Term
    is_equation: bool


def placed(
    setting: Setting, instances: Instances, hypothesis: Term, free: tuple[Term, ...], filler: Filler | None
) -> Instances:
    """`free` has the vectors that may move. The same object comes back if nothing can be done."""
    free = tuple(name for name in free if name in hypothesis.free)
    with suppress(Undefined, Undecided):
        match hypothesis:
            case Term("in", (point, region)) if point in free:
                return instances.with_values({point: Evaluator(setting, instances)(build.projection(point, region))})
            case Term("optimal", (point, region, gradient)) if point in free:
                return _made_optimal(setting, instances, point, region, gradient)
            case Term("le" | "ge" | "lt" | "gt" | "eq") if sphere := _sphere(setting, hypothesis, free):
                return _onto_sphere(setting, instances, sphere, filler)
            case Term("eq"):
                gap = build.slack(hypothesis)
                names = [name for name in free if setting.degree(gap, name) == 1]
                if names or gap.kind != SCALAR and setting.uses(["gradient"], gap):
                    return _solved(setting, instances, next(iter(names or _tilts(setting, instances, gap)), None), gap)
    return instances


def _tilts(setting: Setting, instances: Instances, term: Term) -> list[Term]:
    """Tilting a function shifts its gradient, and keeps it in its class unless that has a minimiser."""
    used = setting.depends(term)
    members = [m for m in instances.members.values() if isinstance(m, Shaped) and m.of.function in used]
    members.sort(key=lambda member: member.of.slope is not None)
    return [member.symbols[4] for member in members if not member.of.minimizers and member.of.domain == term.kind]


def _made_optimal(setting: Setting, instances: Instances, point: Term, region: Term, gradient: Term) -> Instances:
    """Moves the point to where its gradient step lands in the set, then tilts a function to point back at that step."""
    normal: Array | int = 0
    if region is not build.ZERO:
        evaluate, step = Evaluator(setting, instances), build.sub(point, gradient)
        landing = evaluate(build.projection(step, region))
        instances, normal = instances.with_values({point: landing}), landing - evaluate(step)
    return _solved(setting, instances, next(iter(_tilts(setting, instances, gradient)), None), gradient, normal)


def _solved(setting: Setting, instances: Instances, name: Term | None, gap: Term, goal: Array | int = 0) -> Instances:
    """Meets an equation that is affine in the vector: a scalar one along its normal, a vector one entry by entry."""
    if name is None:
        return instances

    def gap_at(values: Array) -> Array:
        return Evaluator(setting, instances.with_values({name: values}))(gap) - goal

    values = instances.values[name]
    now = gap_at(values)
    if gap.kind == SCALAR and name.kind.dims:
        normal = np.stack([gap_at(values + unit) - now for unit in np.eye(values.shape[1], dtype=int)], axis=1)
        step = normal * numbers.divide(now, (normal * normal).sum(axis=1))[:, None]
    elif gap.kind == setting.kind_of(name):
        step = numbers.divide(now, gap_at(values + 1) - now)
        step = step[:, None] if name in setting.sequences else step
    else:
        return instances
    return instances.with_values({name: values - (step if instances.is_exact else np.nan_to_num(step))})


def _onto_sphere(setting: Setting, instances: Instances, sphere: Sphere, filler: Filler | None) -> Instances:
    evaluate = Evaluator(setting, instances)
    centre, radius = evaluate(sphere.centre), evaluate(sphere.radius)
    offset = instances.values[sphere.vector] - centre
    length = numbers.sqrt((offset * offset).sum(axis=1))
    moves = (length > 0) & (sphere.is_equation or length > radius)
    if instances.is_exact:
        on_sphere = {sphere.vector: centre + radius * numbers.rational_unit(offset[0])} if moves[0] else {}
        return instances.with_values(on_sphere)
    if filler and not sphere.is_equation:
        radius = radius * np.minimum(1, 2 * filler.rng.random(len(radius)))
    return instances.with_values({sphere.vector: centre + offset * np.where(moves, radius / length, 1)[:, None]})


@lru_cache(maxsize=512)
def _sphere(setting: Setting, hypothesis: Term, free: tuple[Term, ...]) -> Sphere | None:
    is_equation = hypothesis.op == "eq"
    for distance, radius in (sides(hypothesis), sides(hypothesis)[::-1])[: 1 + is_equation]:
        if (distance := meaning(distance)).op == "pow" and distance.args[1] is build.TWO:
            distance, radius = meaning(distance.args[0]), build.apply("sqrt", radius)
        parts = summands(distance.args[0]) if distance.op == "norm" and distance.label == "2" else []
        for sign, vector in parts:
            others = [term if other != sign else build.neg(term) for other, term in parts if term is not vector]
            if vector in free and len(others) == len(parts) - 1 and vector not in setting.depends(radius, *others):
                return Sphere(vector, build.add(*others) if others else build.zero(vector.kind), radius, is_equation)
    return None
