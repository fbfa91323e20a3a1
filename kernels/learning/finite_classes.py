"""Learning a finite class in the realisable case.

Whether a hypothesis fits a sample depends only on the set of points seen, so an event is a family of such sets.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache

import numpy as np
from hypothesis import strategies as st

from kernels.learning.common import Batches, Number, Row, in_batches, one_of, place, whole
from lemmata import Array

Points = frozenset[int]
Event = frozenset[Points]


@dataclass(frozen=True, eq=False, repr=False)
class FiniteClass:
    """A distribution on a few points, and for each hypothesis the points on which it errs. One never does.

    Of the hypotheses that fit a sample, ERM returns the worst, or else the last.
    """

    masses: tuple[Fraction, ...]
    errors: tuple[Points, ...]
    returns_worst: bool = True

    def __len__(self) -> int:
        return len(self.errors)

    def __repr__(self) -> str:
        regions = ", ".join(str(sorted(point + 1 for point in region)) for region in self.errors)
        masses, ties = ", ".join(map(str, self.masses)), "" if self.returns_worst else ", where ERM prefers the last"
        return f"hypotheses that err on {regions}, of points with masses {masses}{ties}"

    @cached_property
    def total(self) -> int:
        return math.lcm(*(mass.denominator for mass in self.masses))

    @cached_property
    def weights(self) -> list[int]:
        return [int(mass * self.total) for mass in self.masses]

    def mass(self, points: Points) -> Fraction:
        return Fraction(sum(self.weights[point] for point in points), self.total)

    @cached_property
    def risks(self) -> list[Fraction]:
        return [self.mass(region) for region in self.errors]

    @property
    def supports(self) -> list[Points]:
        return _subsets(len(self.masses))


@cache
def _subsets(count: int) -> list[Points]:
    return [frozenset(point for point in range(count) if bits >> point & 1) for bits in range(2**count)]


@lru_cache(maxsize=1024)
def _ways(hypotheses: FiniteClass, size: int) -> dict[Points, int]:
    """The weight of the samples that show exactly each set of points, by Möbius inversion."""
    ways = {seen: sum(hypotheses.weights[point] for point in seen) ** size for seen in hypotheses.supports}
    for point in range(len(hypotheses.masses)):
        ways = {seen: way - ways[seen - {point}] if point in seen else way for seen, way in ways.items()}
    return ways


def chance(event: Event, hypotheses: FiniteClass, size: Number) -> Fraction:
    ways = _ways(hypotheses, whole(size))
    return Fraction(sum(ways[seen] for seen in event), hypotheses.total ** whole(size))


def bad_hypotheses(level: Number, hypotheses: FiniteClass) -> tuple[Points, ...]:
    return tuple(region for region, risk in zip(hypotheses.errors, hypotheses.risks, strict=True) if risk > level)


def misleading_samples(bad: tuple[Points, ...], hypotheses: FiniteClass) -> Event:
    """Those that one of these hypotheses fits."""
    return frozenset(seen for seen in hypotheses.supports if any(map(seen.isdisjoint, bad)))


def failing_samples(level: Number, hypotheses: FiniteClass) -> Event:
    """Those on which ERM returns a risk above the level."""
    ranked = (sorted(hypotheses.errors, key=hypotheses.mass) if hypotheses.returns_worst else hypotheses.errors)[::-1]
    is_bad = {region: hypotheses.mass(region) > level for region in ranked}
    return frozenset(seen for seen in hypotheses.supports if is_bad[next(filter(seen.isdisjoint, ranked))])


def fails_only_on(level: Number, event: Event, hypotheses: FiniteClass) -> bool:
    return failing_samples(level, hypotheses) <= event


def chance_of_failing(level: Number, hypotheses: FiniteClass, size: Number) -> Fraction:
    return chance(failing_samples(level, hypotheses), hypotheses, size)


def risk(hypotheses: FiniteClass, h: Number) -> Fraction:
    return hypotheses.risks[place(h, len(hypotheses))]


def chance_of_agreeing(hypotheses: FiniteClass, h: Number) -> Fraction:
    """On one random point."""
    return hypotheses.mass(frozenset(range(len(hypotheses.masses))) - hypotheses.errors[place(h, len(hypotheses))])


def chance_of_fitting(hypotheses: FiniteClass, h: Number, size: Number) -> Fraction:
    fitted = misleading_samples((hypotheses.errors[place(h, len(hypotheses))],), hypotheses)
    return chance(fitted, hypotheses, size)


@lru_cache(maxsize=1024)
def _survivals(level: Number, hypotheses: FiniteClass) -> list[tuple[int, Fraction]]:
    """Inclusion and exclusion over the bad hypotheses: each sign, with the mass on which all of some set are right."""
    signs = Counter({Points(): -1})
    for region in bad_hypotheses(level, hypotheses):
        for union, sign in list(signs.items()):
            signs[union | region] -= sign
    signs[Points()] += 1
    return [(sign, 1 - hypotheses.mass(union)) for union, sign in signs.items() if sign]


def chance_of_risk_above(level: Number, hypotheses: FiniteClass, size: Number) -> Number:
    """`chance_of_failing`, for large samples and the ERM that returns the worst."""
    number, draws = float if isinstance(level, float) else Fraction, whole(size)
    return sum((sign * number(mass) ** draws for sign, mass in _survivals(level, hypotheses)), number(0))


def chance_of_risk_at_most(level: Number, hypotheses: FiniteClass, size: Number) -> Number:
    return 1 - chance_of_risk_above(level, hypotheses, size)


def error_rate(weights: Array, errors: Array) -> Number:
    """The share of the weight, be it mass or a count of draws, that lies on the errors."""
    return (weights * errors.astype(int)).sum() / weights.sum()


def chance_of_counts(masses: Array, counts: Array) -> Number:
    """Of one sequence that has each point so many times."""
    return math.prod(mass ** whole(count) for mass, count in zip(masses, counts, strict=True))


def _drawn_class(rng: np.random.Generator, most: int) -> Row:
    """Disjoint, equal errors make the union bound nearly tight, and ε is mostly just below the risk of h."""
    count, total = int(rng.integers(1, most + 1)), one_of(rng, 8, 20, 100, 400)
    if rng.random() < 0.5:
        weights = rng.integers(1, total // count + 1, count).tolist()
        regions = [frozenset(np.flatnonzero(rng.random(count) < 0.4).tolist()) | {n} for n in range(count)]
    else:
        weights, regions = [1] * count, [frozenset([n]) for n in range(count)]
    masses = tuple(Fraction(weight, total) for weight in (*weights, total - sum(weights)))
    hypotheses, h = FiniteClass(masses, (Points(), *regions)), int(rng.integers(count)) + 2
    level = float(risk(hypotheses, h)) * one_of(rng, 0.999, 0.999, 0.99, 0.9, 0.5, 1.1)
    return {"H": hypotheses, "h": h, r"\epsilon": level}


def finite_classes() -> Batches:
    """A class H and a level ε."""
    return in_batches(lambda rng: {name: v for name, v in _drawn_class(rng, 6).items() if name != "h"}, rows=16)


def small_samples() -> Batches:
    """A class H, its member number h, a level ε and a sample size m."""

    def row(rng: np.random.Generator) -> Row:
        drawn = _drawn_class(rng, 4)
        hypotheses = replace(drawn["H"], returns_worst=rng.random() < 0.5)
        return drawn | {"H": hypotheses, "m": one_of(rng, 1, 1, 2, 3, 5, 8, 13)}

    return in_batches(row)


def fit_tables() -> Batches:
    """F is 1 where a sample, by row, is fitted by a hypothesis, by column."""

    def row(rng: np.random.Generator, samples: int, count: int) -> Row:
        return {"F": rng.random((samples, count)) < one_of(rng, 0.2, 0.6)}

    return in_batches(row, st.integers(1, 5), st.integers(1, 4))


def training_sets() -> Batches:
    """Masses D, some of them 0, the points E on which a hypothesis errs, and the counts S of a sample."""

    def row(rng: np.random.Generator) -> Row:
        masses = rng.permutation(one_of(rng, [1, 0, 0], [0.5, 0.5, 0], [0.5, 0.25, 0.25]))
        errors = rng.random(3) < np.where(masses > 0, 0.1, 0.6)
        return {"D": masses, "E": errors, "S": rng.multinomial(rng.integers(1, 5), one_of(rng, masses, [1 / 3] * 3))}

    return in_batches(row)
