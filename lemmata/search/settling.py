"""Moves values to where the hypotheses hold, so that few instances are thrown away and the edges get tried.

It is only a help: whether an instance meets the hypotheses is checked afterwards.
"""

from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lemmata.errors import Undecided, Undefined
from lemmata.notation import build
from lemmata.notation.tree import SCALAR, Term, meaning, sides, substitute
from lemmata.search.filling import Filler
from lemmata.search.placing import placed
from lemmata.settings import numbers
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.members import Shaped
from lemmata.settings.numbers import Array, Ball, rational
from lemmata.settings.setting import Setting


class Limit(NamedTuple):
    """The number lies above `edge` where `slope` is positive, and below it where it is negative."""

    slope: Term
    edge: Term
    op: str


class Settler:
    def __init__(self, setting: Setting, fixed: Collection[Term]) -> None:
        self.setting, self.fixed = setting, fixed
        ranges = setting.ranges(setting.hypotheses, [*fixed, *setting.dimensions])
        self.limits = {name: [_limit(h, name) for h in hypotheses] for name, hypotheses in ranges.items()}
        for name, hypotheses in ranges.items():
            if setting.symbols.get(name) == "positive" and set(hypotheses) <= set(setting.signs):
                self.limits[name] = []  # it is drawn positive, and stays so
        taken = {hypothesis for hypotheses in ranges.values() for hypothesis in hypotheses}
        self.unplaced = [meaning(h) for h in setting.hypotheses if meaning(h) not in taken]
        self.free = tuple(
            name
            for name, sort in reversed(setting.symbols.items())
            if name not in fixed and (sort == "vector" or sort == "real" and name in setting.sequences)
        )
        self.late = [found for hypothesis in self.unplaced if (found := self._square_limit(hypothesis))]

    def __call__(self, instances: Instances, filler: Filler | None = None) -> Instances:
        """With a filler, values are spread over their ranges; without, each moves as little as it can."""
        for name, sort in self.setting.symbols.items():
            if sort == "distribution" and name not in self.fixed:
                weights = np.abs(instances.values[name])
                instances = instances.with_values({name: numbers.divide(weights, weights.sum(axis=-1, keepdims=True))})
        moved = instances = self._numbers_and_functions(instances, filler)
        for hypothesis in self.unplaced:
            moved = placed(self.setting, moved, hypothesis, self.free, filler)
        for name, limit in self.late:
            signs = np.where(moved.values[name] < 0, -1, 1)  # the bound is on its size, so it keeps its sign
            moved = self._number(moved.with_values({name: signs * moved.values[name]}), name, [limit], filler)
            moved = moved.with_values({name: signs * moved.values[name]})
        return instances if moved is instances else self._numbers_and_functions(moved, None)

    def _numbers_and_functions(self, instances: Instances, filler: Filler | None) -> Instances:
        for name, limits in self.limits.items():
            for member in instances.members.values():
                if member.of.function is name and isinstance(member, Shaped):
                    bounds = Evaluator(self.setting, instances).bounds(member.of)
                    raw = instances.values | (filler.parameters(member, bounds, instances) if filler else {})
                    instances = instances.with_values(member.fitted(raw, bounds))
            instances = self._number(instances, name, limits, filler) if limits else instances
        return instances

    def _number(self, instances: Instances, name: Term, limits: list[Limit], filler: Filler | None) -> Instances:
        evaluate, values = Evaluator(self.setting, instances), instances.values[name]
        found = []
        for limit in limits:
            with suppress(Undefined):  # an empty range, or a slope of zero, sets no limit
                found.append((evaluate(limit.slope), evaluate(limit.edge), limit.op))
        if instances.is_exact:
            return instances.with_values({name: _exactly_within(values, found)})
        return instances.with_values({name: _within(values, found, self.setting.symbols[name] == "natural", filler)})

    def _square_limit(self, hypothesis: Term) -> tuple[Term, Limit] | None:
        """A bound such as `... ≤ σ²` is one on σ."""
        if hypothesis.op in ("le", "ge", "lt", "gt"):
            small, large = sides(hypothesis)
            if large.op == "pow" and large.args[1] is build.TWO and (name := large.args[0]) in self.limits:
                is_free = name.kind == SCALAR and name not in {*self.fixed, *self.setting.depends(small)}
                if is_free and self.setting.symbols[name] != "natural" and name not in self.setting.dimensions:
                    return name, Limit(build.ONE, build.apply("sqrt", small), hypothesis.op)
        return None


@lru_cache(maxsize=512)
def settler_of(setting: Setting, fixed: frozenset[Term]) -> Settler:
    return Settler(setting, fixed)


def _limit(hypothesis: Term, name: Term) -> Limit:
    relation = hypothesis.args[3] if hypothesis.op == "all" else hypothesis
    small, large = sides(relation)
    for side, other, slope, extreme in (
        (large, small, build.ONE, "greatest"),
        (small, large, build.number(-1), "least"),
    ):
        if meaning(side) is name and name not in other.free:
            edge = Term(extreme, (*hypothesis.args[:3], other)) if hypothesis.op == "all" else other
            return Limit(slope, edge, relation.op)
    at_zero, at_one = (substitute(build.slack(relation), {name: end}) for end in (build.ZERO, build.ONE))
    if hypothesis.op == "all":
        return Limit(build.ZERO, build.ZERO, "le")
    return Limit(build.sub(at_one, at_zero), build.div(at_zero, build.sub(at_zero, at_one)), relation.op)


def _within(values: Array, limits: list[tuple[Array, Array, str]], is_natural: bool, filler: Filler | None) -> Array:
    low, high = np.zeros(values.shape) - np.inf, np.zeros(values.shape) + np.inf
    for slope, edge, op in limits:
        is_open, below, above = op in ("lt", "gt"), (slope > 0) | (op == "eq"), (slope < 0) | (op == "eq")
        if is_natural:
            nudge = 1e-9 if is_open else -1e-9
            inner_low, inner_high = np.ceil(edge + nudge), np.floor(edge - nudge)
        else:
            inner_low, inner_high = edge + is_open * 1e-8 * np.abs(edge), edge - is_open * 1e-8 * np.abs(edge)
        low, high = np.fmax(low, np.where(below, inner_low, np.nan)), np.fmin(high, np.where(above, inner_high, np.nan))
    if filler:
        rng, count = filler.rng, len(values)
        share = filler.among((0, 0.25, 0.5, 0.5, 1, 1), count) if filler.plan.style == "integers" else _shares(filler)
        if any(op in ("lt", "gt") for _, _, op in limits):
            share = np.where((share == 0) & (low == 0) | (share == 1) & (high == 0), 0.5, share)
        beyond = np.abs(values) * np.where(is_natural, share > 0.2, share)
        spread = np.where(
            np.isinf(high), low + beyond, np.where(np.isinf(low), high - beyond, low + share * (high - low))
        )
        is_inside = (low < values) & (values < high)
        is_kept = is_inside & ((rng.random(count) < 0.3) | (low == 0) & np.isinf(high)) | ~np.isfinite(spread)
        values = np.where(is_kept, values, spread)
    return np.minimum(np.maximum(np.rint(values) if is_natural else values, low), high)


def _shares(filler: Filler) -> Array:
    """How far along its range each value goes: anywhere, near an edge, or onto one."""
    anywhere = filler.rng.random(filler.count)
    little = 1e-4**anywhere
    shares = np.array([anywhere, little, 1 - little, 0 * little, 0 * little + 1])
    return shares[filler.among((0, 0, 0, 0, 1, 2, 3, 4, 4, 4), filler.count), np.arange(filler.count)]


def _exactly_within(values: Array, limits: list[tuple[Array, Array, str]]) -> Array:
    """Rounding may have carried the number just past an edge."""
    value = values[0]
    for (slope,), (edge,), op in limits:
        if op == "eq":
            value = edge
        elif slope != 0 and not _is_inside(value, edge, 1 if slope > 0 else -1, op):
            if isinstance(edge, Ball) or op in ("lt", "gt"):
                near = float(edge)
                edge = rational(near + (1e-7 if slope > 0 else -1e-7) * abs(near), 1e-8).item()
            value = edge
    return np.array([value], dtype=object)


def _is_inside(value: Fraction, edge: Fraction | Ball, direction: int, op: str) -> bool:
    with suppress(Undecided):
        gap = (value - edge) * direction
        return gap > 0 if op in ("lt", "gt") else gap >= 0
    return False
