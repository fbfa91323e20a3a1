import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.special import rel_entr
from scipy.stats import binom

from kernels.learning import agnostic, concentration
from lemmata import Ball, Undefined

RATES = np.array([Fraction(1, 4), Fraction(2, 5), Fraction(3, 4)])


def chance(event, rates, size):
    """Over every count of losses of each hypothesis."""
    return sum(
        math.prod(math.comb(size, k) * r**k * (1 - r) ** (size - k) for k, r in zip(counts, rates, strict=True))
        for counts in product(range(size + 1), repeat=len(rates))
        if event(np.array(counts) / Fraction(size))
    )


def encloses(ball, value):
    low, high = Ball(ball).ends()
    return low <= value <= high < low + 1e-12


@pytest.mark.parametrize("level", [Fraction(1, 10), Fraction(1, 4), Fraction(3, 5)])
def test_gaps_and_excesses_agree_with_enumeration(level):
    within = chance(lambda seen: all(abs(seen - RATES) <= level), RATES, 4)
    good = chance(lambda seen: max(RATES[seen == min(seen)]) <= min(RATES) + level, RATES, 4)
    assert encloses(agnostic.chance_of_gaps_within(level, RATES, Fraction(4)), within)
    assert encloses(agnostic.chance_of_excess_within(level, RATES, Fraction(4)), good)
    floats = float(level) + 1e-9, RATES.astype(float), 4.0
    assert agnostic.chance_of_gaps_within(*floats) == pytest.approx(within)
    assert agnostic.chance_of_excess_within(*floats) == pytest.approx(good)


def test_a_tail_of_a_large_sample_is_not_lost():
    assert agnostic.chance_of_gap_above(0.5, 0.1001, 2000.0) / binom.cdf(799, 2000, 0.5) == pytest.approx(2)


def test_posteriors_agree_with_enumeration():
    rates, prior = RATES[1:], np.array([Fraction(1, 3), Fraction(2, 3)])
    posteriors = np.array([[step, 16 - step] for step in range(17)]) / 16
    radii = np.sqrt((rel_entr(posteriors, prior.astype(float)).sum(axis=1) + 0.3) / 14)
    expected = chance(lambda seen: all(posteriors @ (rates - seen) <= radii), rates, 8)
    assert 0.1 < expected < 0.9
    assert encloses(agnostic.chance_that_posteriors_obey(Fraction(3, 10), Fraction(14), rates, prior, 8), expected)


@pytest.mark.parametrize("level", [Fraction(1, 9), Fraction(1, 3), Fraction(2, 3), Fraction(2)])
def test_tails_of_a_mean_agree_with_enumeration(level):
    terms = concentration.Terms({(1, 0, 2): 2, (1, 1, 1): 1})
    gaps = [Fraction(sum(values), 3) - Fraction(11, 9) for values in product((0, 2, 2), (0, 2, 2), (0, 1, 2))]
    assert concentration.chance_of_mean_excess(level, terms) * 27 == sum(gap >= level for gap in gaps)
    assert concentration.chance_of_mean_deviation(level, terms) * 27 == sum(abs(gap) >= level for gap in gaps)


def test_a_function_of_bits_has_its_differences_and_its_tail():
    function = concentration.BitFunction(np.array([[0, 1], [3, 5]]), np.array([1, 2]))
    assert concentration.differences(function) == [4, 2]
    assert function.law.mean == Fraction(11, 8)
    assert concentration.chance_of_excess(Fraction(13, 8), function) == Fraction(1, 4)


@pytest.mark.parametrize("size", [4, 5])
def test_of_two_opposed_hypotheses_the_worse_wins_a_tie(size):
    rates, level = RATES[[0, 2]], Fraction(1, 3)
    wins = sum(binom.pmf(losses, size, 0.25) for losses in range(size + 1) if losses < size - losses)
    assert float(agnostic.chance_of_excess_within(level, rates, Fraction(size), 1)) == pytest.approx(wins)
    assert agnostic.chance_of_excess_within(Fraction(1, 2), rates, Fraction(size), 1) == 1
    with pytest.raises(Undefined):
        agnostic.chance_of_excess_within(level, RATES[:2], Fraction(size), 1)
