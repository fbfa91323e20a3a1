"""Thresholds 1[x < a] on the line, under a distribution on the points 1, ..., n."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count

import numpy as np

from kernels.learning import finite_classes
from kernels.learning.common import Batches, Number, Row, extremal, in_batches, one_of, whole
from kernels.learning.finite_classes import FiniteClass
from lemmata import Undefined


@dataclass(frozen=True, eq=False, repr=False)
class Thresholds:
    """The target labels the first `positives` points with 1. The places 0 and n + 1 stand for -∞ and +∞."""

    masses: tuple[Fraction, ...]
    positives: int

    def __repr__(self) -> str:
        labels = [int(point < self.positives) for point in range(len(self.masses))]
        return f"masses {', '.join(map(str, self.masses))} on points in a row, with the labels {labels}"

    @cached_property
    def as_class(self) -> FiniteClass:
        """Thresholds between the same two points are one hypothesis."""
        cuts = range(len(self.masses) + 1)
        return FiniteClass(self.masses, tuple(frozenset(range(*sorted([cut, self.positives]))) for cut in cuts))


def chance_of_risk_above(level: Number, line: Thresholds, size: Number) -> Number:
    """For the ERM that breaks ties for the worst."""
    return finite_classes.chance_of_risk_above(level, line.as_class, size)


def chance_of_risk_at_most(level: Number, line: Thresholds, size: Number) -> Number:
    return 1 - chance_of_risk_above(level, line, size)


def sample_complexity(level: Number, doubt: Number, line: Thresholds) -> int:
    """The least sample size at which that ERM fails with a chance of at most `doubt`."""
    if doubt <= 0 or level < 0:
        raise Undefined("no sample is large enough")
    low, high = -1, next(2**n for n in count() if chance_of_risk_above(level, line, 2**n) <= doubt)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if chance_of_risk_above(level, line, middle) <= doubt else (middle, high)
    return high


def left_margin(line: Thresholds, level: Number) -> int:
    """The last point from which the positive points have at least this mass."""
    return max((n + 1 for n in range(line.positives) if line.as_class.risks[n] >= level), default=0)


def right_margin(line: Thresholds, level: Number) -> int:
    """The first point up to which the negative points have at least this mass."""
    end = len(line.masses) + 1
    return min((n for n in range(line.positives + 1, end) if line.as_class.risks[n] >= level), default=end)


def chance_of_positives_below(edge: Number, line: Thresholds, size: Number) -> Number:
    """That the largest positive point of the sample lies below the edge."""
    inside = (mass for n, mass in enumerate(line.masses[: line.positives], 1) if n >= edge)
    return (1 - sum(inside)) ** whole(size) if edge > 0 else 0


def chance_of_negatives_above(edge: Number, line: Thresholds, size: Number) -> Number:
    """That the smallest negative point of the sample lies above the edge."""
    mirrored = Thresholds(line.masses[::-1], len(line.masses) - line.positives)
    return chance_of_positives_below(len(line.masses) + 1 - edge, mirrored, size)


def _drawn_line(rng: np.random.Generator) -> Row:
    """The worst case has just over ε on each side of the target. Near ε = 1/n, a bound in 1/ε passes a whole number."""
    level = one_of(rng, 1.02, 1.02, rng.uniform(0.5, 1.5)) / one_of(rng, 2, 3, 3, 3, 4, 5, 10, 30)
    if rng.random() < 0.6 and (heavy := Fraction(int(100 * level) + 1, 100)) <= Fraction(1, 2):
        return {"D": Thresholds((1 - 2 * heavy, heavy, heavy), 2), r"\epsilon": level}
    weights = rng.integers(1, 10, rng.integers(1, 6)).tolist()
    masses = tuple(Fraction(weight, sum(weights)) for weight in weights)
    return {"D": Thresholds(masses, int(rng.integers(len(masses) + 1))), r"\epsilon": level}


def lines() -> Batches:
    """A labelled distribution D and a level ε. The sample size log(2/δ)/ε is tight only as ε and δ vanish."""
    light = Fraction(1, 2000)
    sparse = {"D": Thresholds((1 - 2 * light, light, light), 2), r"\epsilon": 0.9999 * light, r"\delta": 0.01}
    return in_batches(_drawn_line) | extremal(sparse)


def lines_with_doubts() -> Batches:
    """Those, and a δ that is often just past a jump of ⌈log(2/δ)⌉."""

    def row(rng: np.random.Generator) -> Row:
        return _drawn_line(rng) | {r"\delta": 2.02 * np.exp(-one_of(rng, 1, 1, 2, 3, rng.uniform(0.8, 8)))}

    return in_batches(row, rows=12)
