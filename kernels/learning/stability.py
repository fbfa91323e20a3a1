"""Symmetric algorithms on a finite domain, as tables of losses, with every sample enumerated.

Such an algorithm sees only how often each point occurs, so a sample is a row of counts.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations_with_replacement

import numpy as np

from kernels.learning.common import Batches, Number, Row, extremal, in_batches, one_of
from lemmata import Array


@cache
def samples(points: int, size: int) -> Array:
    chosen = combinations_with_replacement(range(points), size)
    return np.array([np.bincount(sample, minlength=points) for sample in chosen])


@cache
def neighbours(points: int, size: int) -> Array:
    """Rows of sample numbers: the samples of a row share all but one example."""
    numbers = {sample: n for n, sample in enumerate(combinations_with_replacement(range(points), size))}
    shared = combinations_with_replacement(range(points), size - 1)
    return np.array([[numbers[tuple(sorted((*rest, last)))] for last in range(points)] for rest in shared])


@cache
def _ways(weights: tuple[int, ...], size: int) -> Array:
    """The weight of each sample, in any order."""

    def weight(counts: list[int]) -> int:
        orders = math.factorial(size) // math.prod(map(math.factorial, counts))
        return orders * math.prod(map(pow, weights, counts))

    return np.array([weight(counts) for counts in samples(len(weights), size).tolist()], dtype=object)


@dataclass(frozen=True, eq=False, repr=False)
class Algorithm:
    """Points have masses in proportion to `weights`. `losses` are natural numbers, by sample and by point."""

    weights: tuple[int, ...]
    size: int
    losses: Array

    def __repr__(self) -> str:
        return f"the algorithm with the losses {self.losses.tolist()} on points of weights {self.weights}"

    @property
    def unit(self) -> int:
        """The denominator of every risk below."""
        return sum(self.weights) * self.size

    @cached_property
    def risks(self) -> Array:
        return self.losses @ self.weights * self.size

    @cached_property
    def empirical_risks(self) -> Array:
        return (self.losses * samples(len(self.weights), self.size)).sum(axis=1) * sum(self.weights)

    @cached_property
    def defects(self) -> Array:
        return self.risks - self.empirical_risks

    def mean(self, values: Array) -> Fraction:
        """Over the samples."""
        return Fraction(_ways(self.weights, self.size) @ values.astype(object), sum(self.weights) ** self.size)

    def largest_change(self, values: Array) -> int:
        """When one example is replaced."""
        return int(np.ptp(values[neighbours(len(self.weights), self.size)], axis=1).max())


def uniform_stability(algorithm: Algorithm) -> int:
    return algorithm.largest_change(algorithm.losses)


def largest_loss(algorithm: Algorithm) -> int:
    return int(algorithm.losses.max())


def largest_change_of_defect(algorithm: Algorithm) -> Fraction:
    return Fraction(algorithm.largest_change(algorithm.defects), algorithm.unit)


def expected_risk(algorithm: Algorithm) -> Fraction:
    return algorithm.mean(algorithm.risks) / algorithm.unit


def expected_empirical_risk(algorithm: Algorithm) -> Fraction:
    return algorithm.mean(algorithm.empirical_risks) / algorithm.unit


def expected_defect(algorithm: Algorithm) -> Fraction:
    return algorithm.mean(algorithm.defects) / algorithm.unit


def chance_of_defect_at_most(level: Number, algorithm: Algorithm) -> Fraction:
    scaled = level * algorithm.unit
    return algorithm.mean(np.array([defect <= scaled for defect in algorithm.defects.tolist()], dtype=int))


def sample_mean(size: int) -> Algorithm:
    """It predicts the number of ones among fair bits, and loses the distance from n times the bit."""
    return Algorithm((1, 1), size, samples(2, size)[:, ::-1])


def algorithms() -> Batches:
    """An algorithm for samples of size n. The loss on a point moves with its count, or with that of the first point."""

    def row(rng: np.random.Generator) -> Row:
        points, size = one_of(rng, (2, 1), (2, 4), (2, 30), (2, 200), (2, 200), (3, 3), (3, 8), (6, 2), (16, 1))
        counts, top = samples(points, size), one_of(rng, 1, 10, 1000)
        rises = np.clip(counts[:, :1] - rng.integers(size), 0, 1)
        tables = [
            rng.integers(0, top + 1, counts.shape),
            one_of(rng, counts == 0, counts > 0) * top,
            np.abs(top * (np.arange(points) % 2) - rises * rng.integers(2)),
            size - counts,
        ]
        weights = one_of(rng, (1,) * points, (1,) * points, (9,) + (1,) * (points - 1))
        return {r"\mathcal{A}": Algorithm(weights, size, one_of(rng, *tables)), "n": size}

    # Learning one of many points by heart has an expected defect of nearly β.
    by_heart = Algorithm((1,) * 128, 1, 1 - np.eye(128, dtype=int))
    return in_batches(row) | extremal({r"\mathcal{A}": by_heart, "n": 1}, rows=1)


def sample_means() -> Batches:
    def row(rng: np.random.Generator) -> Row:
        size = int(rng.integers(1, 41))
        return {r"\mathcal{A}": sample_mean(size), "n": size}

    return in_batches(row)
