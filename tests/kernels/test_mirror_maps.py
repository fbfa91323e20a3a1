from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import approx_fprime, minimize

from kernels.optimisation.completion import masked
from kernels.optimisation.mirror import BURG, ENTROPY, HYPERBOLIC, journeys
from kernels.optimisation.valleys import valley_gradient, valley_value, weighted_norm, weighted_signs
from lemmata import Ball, rational

MAPS = pytest.mark.parametrize("w", [ENTROPY, BURG, HYPERBOLIC], ids=["entropy", "burg", "hyperbolic"])
DOMAINS = {
    ENTROPY: {"bounds": [(1e-9, 1)] * 3, "constraints": {"type": "eq", "fun": lambda y: y.sum() - 1}},
    BURG: {"bounds": [(1e-9, 1)] * 3},
    HYPERBOLIC: {},
}


def divergence(w, x, y):
    return w.value(y) - w.value(x) - (w.gradient(x) * (y - x)).sum(axis=-1)


@MAPS
@pytest.mark.parametrize("push", [[1, -1, 0.5], [-4, 0, 2]])
def test_a_mirror_step_is_what_a_solver_finds(w, push):
    x = np.array([0.5, 0.3, 0.2])
    found = minimize(lambda y: divergence(w, x, y) + y @ push, x, method="SLSQP", tol=1e-13, **DOMAINS[w])
    exact = w.step(rational(x), rational(push))
    assert w.step(x, np.array(push)) == pytest.approx(found.x, abs=1e-4)
    assert all(isinstance(entry, Fraction | Ball) for entry in exact)
    assert exact.astype(float) == pytest.approx(found.x, abs=1e-4)


@MAPS
def test_a_mirror_map_is_strongly_convex_in_its_norm(w):
    x, y = np.random.default_rng(0).dirichlet([1, 1, 1], (2, 500))
    distances = np.linalg.norm(x - y, {"2": 2, r"\infty": 1}[w.dual_norm], axis=1)
    assert w.gradient(x[0]) == pytest.approx(approx_fprime(x[0], w.value), rel=1e-4)
    assert np.all(divergence(w, x, y) >= distances**2 / 2)


def test_the_valleys_have_their_values_and_gradients():
    x, a, b = rational([2, -3]), rational([3, 4]), rational([5, 0.5])
    assert (weighted_norm(x, a), list(weighted_signs(x, a))) == (18, [3, -4])
    assert (valley_value(x, a, b), list(valley_gradient(x, a, b))) == (Fraction(33, 4), [6, Fraction(-3, 2)])


def test_a_mask_keeps_the_entries_that_were_seen():
    assert masked(np.array([[1, 2], [3, 4]]), np.array([[0.5, 0], [-1, 2]])).tolist() == [[1, 0], [0, 4]]


@given(journeys(ENTROPY))
def test_journeys_on_the_simplex_lie_on_it_exactly(drawn):
    assert all(rational(point, 1e-13).sum() == 1 for point in drawn["x_0"][:8])
