"""The sample complexity of the class of all labelings of d points, whose VC dimension is d.

It is a minimax over all deterministic learners and all distributions, so it is bracketed. From above, ERM meets the
bounds for a class of 2^d members: with noise, each of the others beats the best with a chance of at most exp(-mε²/2).
From below, a hard distribution leaves every learner wrong on a given point with a chance of at least c q^m: once with
all of ε staked on one point (Le Cam), and once with 8ε spread over all (Assouad).
"""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from flint import arb
from hypothesis import strategies as st

from kernels.learning.common import Batches, Number, Row, enclosed, in_batches, one_of, whole
from lemmata import Ball, Undefined

Bracket = Callable[[Number, Number, Number], tuple[int, int]]


def realisable(level: Number, doubt: Number, dimension: Number) -> tuple[int, int]:
    """One point holds the mass that is not at stake. A label that was never shown is guessed wrongly half the time."""
    epsilon, delta, d = _read(level, doubt, dimension)
    if d < 2:
        return d, d  # one example shows the label of the only point
    needed = [(2 * delta).log() / (1 - epsilon).log()]
    if 8 * epsilon < 1:
        needed.append(((1 + 7 * delta) / 4).log() / (1 - 8 * epsilon / (d - 1)).log())
    return _rounded(needed, (arb(2) ** d / delta).log() / epsilon)


def agnostic(level: Number, doubt: Number, dimension: Number) -> tuple[int, int]:
    """Labels are coins with a slight bias. Any test errs with at least a quarter of their squared affinity."""
    epsilon, delta, d = _read(level, doubt, dimension)
    if d == 0:
        return 0, 0
    needed = [(4 * delta).log() / (1 - epsilon**2).log()]
    if 8 * epsilon < 1:
        affinity = 1 - (1 - (1 - 64 * epsilon**2).sqrt()) / d
        needed.append(((1 + 7 * delta) / 2).log() / (2 * affinity.log()))
    return _rounded(needed, 2 * ((arb(2) ** d - 1) / delta).log() / epsilon**2)


def _read(level: Number, doubt: Number, dimension: Number) -> tuple[arb, arb, int]:
    if not (0 < level < 1 and 0 < doubt < 1):
        raise Undefined("a sample complexity takes ε and δ between 0 and 1")
    return enclosed(level), enclosed(doubt), whole(dimension)


def _rounded(needed: list[arb], enough: arb) -> tuple[int, int]:
    """With no example at all, a learner is wrong everywhere on some target."""
    lows = [int(float(bound.lower().ceil())) for bound in needed if bound.is_finite()]
    return max(1, *lows), int(float(enough.upper().ceil()))


def _within(bracket: Bracket) -> Callable[[Number, Number, Number, Number], int | Ball]:
    """The search tries each end. A refutation must hold on the whole bracket."""

    def complexity(level: Number, doubt: Number, dimension: Number, end: Number) -> int | Ball:
        low, high = bracket(level, doubt, dimension)
        if isinstance(level, float) or low == high:
            return high if end else low
        return Ball(Fraction(low + high, 2), Fraction(high - low, 2))

    return complexity


realisable_complexity, agnostic_complexity = _within(realisable), _within(agnostic)


def demands(usual_end: int) -> Batches:
    """A dimension d, an ε and a δ that are often near 0 or near 1, and an end of the bracket.

    The lower end, 0, can refute an upper bound, and the upper end, 1, a lower bound.
    """

    def row(rng: np.random.Generator, end: int) -> Row:
        small = 10 ** -rng.uniform([1, 2], [5, 12])
        level, doubt = one_of(rng, small, small, rng.uniform(0.001, 0.999, 2), 1 - 10 ** -rng.uniform(1, 3, 2))
        dimension = one_of(rng, 0, 1, 1, 2, 2, 3, 5, 20, 100, 100_000)
        return {"d": dimension, r"\epsilon": level, r"\delta": doubt, r"\mathrm{end}": end}

    return in_batches(row, st.sampled_from([usual_end] * 3 + [1 - usual_end]), rows=16)
