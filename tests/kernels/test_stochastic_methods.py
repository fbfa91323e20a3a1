from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernels.optimisation import sgd, svrg
from kernels.optimisation.finite_sums import FiniteSum, finite_sums
from lemmata import Undecided, Undefined, rational

quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**32)


def point(problem, seed):
    return rational(np.random.default_rng(seed).integers(-12, 13, len(problem.minimizer)) / 4)


def loss(problem, i, x):
    u = x - problem.minimizer
    t, width = abs(problem.ridges[i] @ u - problem.offsets[i]), problem.width
    huber = t * t / 2 if width is None or t <= width else width * t - width * width / 2
    return problem.height + problem.tilts[i] @ u + problem.bends[i] * (u @ u) / 2 + huber


def mean(values):
    values = list(values)
    return sum(values) / len(values)


def ends(problem, start, steps, move):
    for indices in product(range(len(problem)), repeat=steps):
        x = start
        for i in indices:
            x = move(x, i)
        yield x


def noisy_bowl(width=None):
    """f(x) = x²/2, with gradients x + 1 and x - 1."""
    zero = rational(np.zeros((2, 1)))
    return FiniteSum(zero[0], Fraction(0), rational([[1], [-1]]), rational([1, 1]), zero, zero[:, 0], width)


@quick
@given(finite_sums(), seeds)
def test_a_finite_sum_has_the_constants_that_it_states(problem, seed):
    x, y = point(problem, seed), point(problem, seed + 1)
    gaps = [loss(problem, i, y) - loss(problem, i, x) - slope @ (y - x) for i, slope in enumerate(problem.gradients(x))]
    assert problem.value(x) == mean(loss(problem, i, x) for i in range(len(problem)))
    assert all(0 <= gap <= problem.smoothness / 2 * (y - x) @ (y - x) for gap in gaps)
    assert mean(gaps) >= problem.convexity / 2 * (y - x) @ (y - x)
    assert not problem.gradient(problem.minimizer).any()


@quick
@given(finite_sums(), seeds)
def test_sgd_agrees_with_following_each_sequence_of_indices(problem, seed):
    start, step = point(problem, seed), 1 / (2 * problem.smoothness)
    last = list(ends(problem, start, 3, lambda x, i: x - step * problem.gradients(x)[i]))
    value = sgd.expected_value(3, problem, start, step)
    assert isinstance(value, Fraction) and value == mean(map(problem.value, last))
    assert sgd.expected_value(3.0, problem, start.astype(float), float(step)) == pytest.approx(float(value))
    variances = [mean(g @ g for g in problem.gradients(x)) - problem.gradient(x) @ problem.gradient(x) for x in last]
    assert sgd.greatest_variance(3, problem, start, step) == max(variances)


@quick
@given(finite_sums(is_strongly_convex=True), seeds)
def test_an_epoch_agrees_with_following_each_sequence_of_indices(problem, seed):
    anchor, step = point(problem, seed), 1 / (3 * problem.smoothness)

    def move(w, i):
        return w - step * (problem.gradients(w)[i] - problem.gradients(anchor)[i] + problem.gradient(anchor))

    errors = [w - problem.minimizer for w in ends(problem, anchor, 3, move)]
    values = [mean(map(problem.value, ends(problem, anchor, steps, move))) for steps in range(3)]
    assert svrg.expected_squared_distance(3, problem, anchor, step) == mean(error @ error for error in errors)
    assert svrg.expected_output_value(problem, anchor, step, 3) == mean(values)
    assert isinstance(svrg.expected_output_value(problem, anchor, step, 1), Fraction)


def test_sgd_stops_at_its_noise_and_svrg_does_not():
    start, half, quarter = rational([1]), Fraction(1, 2), Fraction(1, 4)
    assert 2 * sgd.expected_value(40, noisy_bowl(), start, half) == quarter**40 + (1 - quarter**40) / 3
    assert svrg.expected_squared_distance(40, noisy_bowl(), start, half) == quarter**40


def test_a_float_run_is_not_mistaken_for_an_exact_one():
    problem = noisy_bowl()
    assert isinstance(sgd.expected_value(2, problem, np.ones(1), 0.5), float)
    assert isinstance(sgd.expected_value(2, problem, rational([1]), Fraction(1, 2)), Fraction)


def test_runs_that_cannot_be_followed_are_refused():
    start, step = rational([1]), Fraction(1, 2)
    with pytest.raises(Undecided):
        sgd.expected_value(11, replace(noisy_bowl(), width=Fraction(1)), start, step)
    with pytest.raises(Undefined):
        sgd.expected_value(Fraction(1, 2), noisy_bowl(), start, step)
    with pytest.raises(Undefined):
        svrg.expected_output_value(noisy_bowl(), start, step, 0)
