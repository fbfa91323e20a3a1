import math
from fractions import Fraction
from itertools import product

import pytest

from kernels.learning import finite_classes as finite
from kernels.learning import thresholds

MASSES = tuple(Fraction(n, 10) for n in (1, 2, 3, 4))
CLASS = finite.FiniteClass(MASSES, tuple(map(frozenset, [(), (0,), (0, 1), (2,), (1, 3)])))
LEVELS = [Fraction(n, 10) for n in (-1, 0, 1, 2, 3, 6)]


def chance(event, size):
    return sum(math.prod(MASSES[x] for x in sample) for sample in product(range(4), repeat=size) if event(sample))


@pytest.mark.parametrize(("level", "size"), list(product(LEVELS, [0, 1, 3])))
def test_the_worst_erm_fails_as_often_as_on_enumerated_samples(level, size):
    def fails(sample):
        return any(sum(MASSES[x] for x in wrong) > level for wrong in CLASS.errors if wrong.isdisjoint(sample))

    expected = chance(fails, size)
    assert finite.chance_of_failing(level, CLASS, size) == expected
    assert finite.chance_of_risk_at_most(level, CLASS, size) == 1 - expected
    assert finite.chance_of_risk_above(float(level) + 1e-9, CLASS, float(size)) == pytest.approx(expected)


def test_a_hypothesis_fits_when_every_draw_misses_its_errors():
    assert finite.chance_of_agreeing(CLASS, 5) == Fraction(2, 5)
    assert finite.chance_of_fitting(CLASS, 5, 3) == Fraction(8, 125)


@pytest.mark.parametrize(("positives", "level"), list(product(range(5), LEVELS[2:])))
def test_thresholds_agree_with_enumerated_samples(positives, level):
    line = thresholds.Thresholds(MASSES, positives)

    def fails(sample):
        fitting = [cut for cut in range(5) if all((x < cut) == (x < positives) for x in sample)]
        return any(sum(MASSES[x] for x in range(4) if (x < cut) != (x < positives)) > level for cut in fitting)

    assert thresholds.chance_of_risk_above(level, line, 3) == chance(fails, 3)
    left, right = thresholds.left_margin(line, level), thresholds.right_margin(line, level)
    below = chance(lambda sample: max((x + 1 for x in sample if x < positives), default=0) < left, 3)
    above = chance(lambda sample: min((x + 1 for x in sample if x >= positives), default=5) > right, 3)
    assert thresholds.chance_of_positives_below(left, line, 3) == below
    assert thresholds.chance_of_negatives_above(right, line, 3) == above


@pytest.mark.parametrize(("doubt", "size"), [(Fraction(1, 2), 1), (Fraction(1, 8), 3), (Fraction(1, 1000), 10)])
def test_the_sample_complexity_is_the_first_size_that_is_enough(doubt, size):
    halves = thresholds.Thresholds((Fraction(1, 2),) * 2, 0)
    assert thresholds.sample_complexity(Fraction(1, 4), doubt, halves) == size


def test_an_erm_that_prefers_the_last_can_succeed_on_a_misleading_sample():
    errors = (frozenset([0]), frozenset())
    worst, last = (finite.FiniteClass((Fraction(1, 2),) * 2, errors, is_worst) for is_worst in (True, False))
    assert [finite.chance_of_failing(Fraction(1, 4), each, 3) for each in (worst, last)] == [Fraction(1, 8), 0]
