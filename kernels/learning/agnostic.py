"""Hypotheses whose 0-1 losses are coins, so that each empirical risk is binomial. And noisy labels."""

from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from flint import arb
from hypothesis import strategies as st

from kernels.learning.common import Batches, Number, Row, enclosed, extremal, in_batches, one_of, whole
from lemmata import Array, Ball, Undecided, Undefined, is_exact

MAX_SIZE = 20_000
POSTERIOR_STEPS = 16


def binomial_masses(rate: Number, size: Number) -> Array:
    """The chance of each count of losses: floats for a float, and otherwise intervals."""
    from scipy.special import xlog1py, xlogy  # slow to load

    if not 0 <= rate <= 1 or not (n := whole(size)):
        raise Undefined("a binomial law takes a chance and at least one draw")
    if n > MAX_SIZE:
        raise Undecided("the sample is too large")
    if isinstance(rate, float):
        counts = np.arange(n + 1)
        return np.exp(_log_binomials(n) + xlogy(counts, rate) + xlog1py(n - counts, -rate))
    hit, miss = enclosed(rate), enclosed(1 - rate)
    ways = accumulate(range(n), lambda way, k: way * (n - k) / (k + 1), initial=arb(1))
    return np.array([way * hit**k * miss ** (n - k) for k, way in enumerate(ways)], dtype=object)


@cache
def _log_binomials(n: int) -> Array:
    from scipy.special import gammaln  # slow to load

    factorials = gammaln(np.arange(n + 1) + 1)
    return factorials[-1] - factorials - factorials[::-1]


def _number(chance: Any) -> Number | Ball:
    return Ball(chance) if isinstance(chance, arb) else chance


def _floor(value: Number | Ball | arb) -> int:
    if not isinstance(value, Ball | arb):
        return int(value // 1)
    found = (value.arb if isinstance(value, Ball) else value).floor().unique_fmpz()
    if found is None:
        raise Undecided("a bound is too close to a count")
    return int(found)


def chance_of_gap_above(rate: Number, radius: Number | Ball, size: Number) -> Number | Ball:
    """That the empirical risk of one hypothesis is further than the radius from its risk."""
    masses, counts = binomial_masses(rate, size), np.arange(whole(size) + 1)
    below, above = -_floor(size * (radius - rate)), _floor(size * (rate + radius))
    return _number(masses[(counts < below) | (counts > above)].sum())


def chance_of_gaps_within(radius: Number, rates: Array, size: Number) -> Number | Ball:
    """That the sample is representative: of every hypothesis at once."""
    each = {rate: 1 - chance_of_gap_above(rate, radius, size) for rate in set(rates)}
    return np.prod([each[rate] for rate in rates])


def chance_of_excess_within(level: Number, rates: Array, size: Number, is_opposed: Number = 0) -> Number | Ball:
    """That every ERM is within the level of the best risk: some such hypothesis loses less often than all others.

    The coins are independent, unless they are two opposed ones, of which one loses exactly where the other does not.
    """
    if level < 0:
        return 0
    if is_opposed:
        if len(rates) != 2 or abs(sum(rates) - 1) > (0 if is_exact(rates) else 1e-9):
            raise Undefined("opposed hypotheses are two, with risks that add up to 1")
        outvoted = binomial_masses(min(rates), size)[(whole(size) + 1) // 2 :]
        return _number(1 - outvoted.sum()) if max(rates) > min(rates) + level else 1
    reaching = {rate: np.append(binomial_masses(rate, size)[::-1].cumsum()[::-1], 0) for rate in set(rates)}
    good, bad = ([reaching[rate] for rate in rates if (rate > min(rates) + level) == is_bad] for is_bad in (0, 1))
    if not bad:
        return 1
    best_good, best_bad = np.prod(good, axis=0), np.prod(bad, axis=0)  # the chance that the least count reaches k
    return _number(1 - ((best_bad[:-1] - best_bad[1:]) * best_good[:-1]).sum())


def chance_that_posteriors_obey(
    extra: Number | Ball, divisor: Number, rates: Array, prior: Array, size: Number
) -> Number | Ball:
    """For two hypotheses: that no posterior on a grid has a gap above √((KL + extra)/divisor)."""
    first, second = (binomial_masses(rate, size) for rate in rates)
    if extra <= 0 or divisor <= 0:
        raise Undefined("the radius is the root of a positive number")
    # For each count of losses of the first, the second fails with fewer than so many.
    counts, safe = np.arange(len(first)), np.zeros(len(first), dtype=int)
    risks, priors = [*map(enclosed, rates)], [*map(enclosed, prior)]
    for step in range(POSTERIOR_STEPS + 1):
        shares = arb(step) / POSTERIOR_STEPS, arb(POSTERIOR_STEPS - step) / POSTERIOR_STEPS
        divergence = sum(share * (share / mass).log() for share, mass in zip(shares, priors, strict=True) if share > 0)
        least = (
            shares[0] * risks[0] + shares[1] * risks[1] - ((enclosed(extra) + divergence) / enclosed(divisor)).sqrt()
        )
        if not least < 0:
            lacking, rest = -_floor(-least * POSTERIOR_STEPS * whole(size)) - step * counts, POSTERIOR_STEPS - step
            safe = np.maximum(safe, -(-lacking // rest) if rest else lacking * len(second))
    return _number(1 - first @ np.append(0, second.cumsum())[np.minimum(safe, len(second))])


def predict_from(level: Number, chances: Array) -> Array:
    """The label 1 wherever its chance reaches the level."""
    return (chances >= level).astype(int)


def coin_classes() -> Batches:
    """The risks r of a class, and a level ε. Mostly the risks are near 1/2, with one just over ε below the others.

    Where c is 1, the class has two opposed hypotheses, which are the hardest to tell apart.
    """

    def row(rng: np.random.Generator, count: int) -> Row:
        level = one_of(rng, 0.1, 0.125, 0.2, 0.25, 0.3, 0.4)
        close = np.append(0.5 - 0.505 * level, np.full(count - 1, 0.5 + 0.505 * level))
        if count == 2 and rng.random() < 0.25:
            return {"r": 0.5 + np.ceil(65 * level) * np.array([-1, 1]) / 128, r"\epsilon": level, "c": 1}
        rates = one_of(rng, close, close, np.full(count, 0.5), rng.integers(0, 5, count) / 4)
        return {"r": rates, r"\epsilon": level, "c": 0}

    # Two tosses of a fair coin agree half of the time, and Hoeffding's bound is only 0.74.
    two_tosses = {"r": [0.5], r"\epsilon": 0.499, r"\delta": 0.74, "c": 0}
    opposed = {"r": [0.25, 0.75], r"\epsilon": 0.499, r"\delta": 1e-5, "c": 1}
    return in_batches(row, st.sampled_from([1, 2, 2, 3, 8, 32])) | extremal(two_tosses, 16) | extremal(opposed, 16)


def weighted_classes(*counts: int) -> Batches:
    """The risks r of a class, a prior P on it, a sample size n and a chance δ."""

    def row(rng: np.random.Generator, count: int) -> Row:
        weights = one_of(rng, np.ones(count, dtype=int), 2 ** np.arange(count), rng.integers(1, 20, count))
        return {
            "r": one_of(rng, np.full(count, 0.5), rng.integers(1, 10, count) / 10),
            "P": weights / weights.sum(),
            "n": one_of(rng, 2, 10, 25, 40, 60),
        }

    return in_batches(row, st.sampled_from(counts))


def classifiers() -> Batches:
    """The chance η of the label 1 at each point, often near 1/2, and a classifier g that is often nearly Bayes."""

    def row(rng: np.random.Generator, count: int) -> Row:
        chances = one_of(rng, rng.integers(0, 5, count) / 4, 0.5 + rng.integers(-8, 9, count) / 1024, rng.random(count))
        return {r"\eta": chances, "g": (chances > 0.5) ^ (rng.random(count) < one_of(rng, 0.1, 0.5))}

    return in_batches(row, st.integers(1, 6), rows=32)
