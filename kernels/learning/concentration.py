"""Exact upper tails: of a mean of independent variables, and of any function of independent bits."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import fmpz_poly
from hypothesis import strategies as st

from kernels.learning.common import Batches, Number, Row, extremal, in_batches, one_of
from kernels.learning.free_lunch import sequences
from lemmata import Array


@dataclass(frozen=True, eq=False)
class Law:
    """The whole number k has a chance in proportion to `weights[k]`."""

    weights: tuple[int, ...]

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(k * weight for k, weight in enumerate(self.weights)), sum(self.weights))

    def chance_of_excess(self, level: Number) -> Fraction:
        """That the variable exceeds its mean by at least the level."""
        return Fraction(sum(self.weights[max(0, math.ceil(self.mean + level)) :]), sum(self.weights))

    def chance_of_deviation(self, level: Number) -> Fraction:
        return min(Fraction(1), self.chance_of_excess(level) + Law(self.weights[::-1]).chance_of_excess(level))


@dataclass(frozen=True, eq=False)
class Terms:
    """Independent variables: so many copies of each law, given by its weights on 0, 1, ..."""

    copies: dict[tuple[int, ...], int]

    def __len__(self) -> int:
        return sum(self.copies.values())

    @cached_property
    def total(self) -> Law:
        generating = math.prod(fmpz_poly(list(weights)) ** count for weights, count in self.copies.items())
        return Law(tuple(map(int, fmpz_poly(generating).coeffs())))


def largest_value(terms: Terms) -> int:
    return max(map(len, terms.copies)) - 1


def chance_of_mean_excess(level: Number, terms: Terms) -> Fraction:
    return terms.total.chance_of_excess(level * len(terms))


def chance_of_mean_deviation(level: Number, terms: Terms) -> Fraction:
    return terms.total.chance_of_deviation(level * len(terms))


@dataclass(frozen=True, eq=False)
class BitFunction:
    """`table` has an axis for each bit, and natural values. Bit i is 1 with the chance `shares[i]`/`parts`."""

    table: Array
    shares: Array
    parts: int = 4

    @cached_property
    def law(self) -> Law:
        weights = np.where(sequences(2, self.table.ndim), self.shares, self.parts - self.shares).prod(axis=1)
        totals = np.zeros(self.table.max() + 1, dtype=int)
        np.add.at(totals, self.table.ravel(), weights)
        return Law(tuple(totals.tolist()))


def differences(function: BitFunction) -> list[int]:
    """The most that each bit alone can change the value."""
    return [int(np.abs(np.diff(function.table, axis=bit)).max()) for bit in range(function.table.ndim)]


def chance_of_excess(level: Number, function: BitFunction) -> Fraction:
    return function.law.chance_of_excess(level)


def _level(rng: np.random.Generator, law: Law, spread: float) -> float:
    """Just below a jump of the tail, a few deviations out."""
    jump = min(len(law.weights) - 1, math.floor(law.mean + spread * rng.uniform(0, 4)) + 1)
    return 0.999 * float(jump - law.mean)


def independent_terms() -> Batches:
    """Variables X with values from 0 on, and a level ε for their mean. Fair coins have the heaviest tails."""

    def row(rng: np.random.Generator) -> Row:
        top = one_of(rng, 1, 1, 2, 3)
        laws = [tuple(rng.integers(1, 5, top + 1).tolist()) for _ in range(2)]
        chosen = one_of(rng, [(1, *[0] * (top - 1), 1)], laws[:1], laws)
        terms = Terms({law: one_of(rng, 1, 2, 5, 20, 100) for law in chosen})
        return {"X": terms, r"\epsilon": _level(rng, terms.total, top * len(terms) ** 0.5 / 2) / len(terms)}

    return in_batches(row)


def bit_functions() -> Batches:
    """A function f of n bits, often nearly a sum, with its largest differences c, and a level ε."""

    def row(rng: np.random.Generator, count: int) -> Row:
        weights = one_of(rng, np.full(count, 4), rng.integers(1, 8, count))
        total = sequences(2, count) @ weights
        noise = rng.integers(0, 2, 2**count)
        values = one_of(rng, total, total + noise, np.maximum(total, weights.sum() // 2), 5 * noise)
        quarters = one_of(rng, np.full(count, 2), rng.integers(1, 4, count))
        function = BitFunction(values.reshape((2,) * count), quarters)
        sizes = differences(function)
        return {"f": function, "c": sizes, r"\epsilon": _level(rng, function.law, math.hypot(*sizes) / 2)}

    # A bit that is almost surely 1 almost surely exceeds its mean.
    lopsided = {"f": BitFunction(np.arange(2), np.array([999]), 1000), "c": [1], r"\epsilon": 0.0009}
    return in_batches(row, st.integers(1, 8)) | extremal(lopsided, rows=1)
