"""Polyak's heavy ball on a quadratic: its error, the matrix of one step, and that matrix's spectral radius."""

from fractions import Fraction
from typing import Any

import flint
import numpy as np

from lemmata import Array, Ball, Undecided, is_exact

PRECISION = 256
MAX_STEPS = 1000


def iteration_matrix(momentum: Array, step: Array, curvature: Array) -> Array:
    """For a batch: it takes (x_t - x*, x_{t-1} - x*) to the next such pair, along an eigenvector of that curvature."""
    zero = step * 0
    return np.moveaxis(np.array([[1 + momentum - step * curvature, -momentum], [zero + 1, zero]]), -1, 0)


def spectral_radius(matrices: Array) -> Array:
    """For a stack of matrices. At a double root, floats keep only half of their digits."""
    if is_exact(matrices):
        return np.array([_exact_radius(matrix) for matrix in matrices], dtype=object)
    return np.abs(np.linalg.eigvals(matrices)).max(axis=1)


def rate(momentum: Array, step: Array, curvature: Array) -> Array:
    """The factor by which the error shrinks in a step, in the long run."""
    return spectral_radius(iteration_matrix(momentum, step, curvature))


def error_from_rest(steps: Any, momentum: Any, step: Any, curvature: Any) -> Any:
    """The signed error after that many steps along an eigenvector, from rest at the distance 1."""
    if steps > MAX_STEPS:
        raise Undecided("the run is too long")
    trace = 1 + momentum - step * curvature
    if isinstance(trace, Fraction):  # long fractions are far quicker in FLINT, and in few products
        entries = [flint.fmpq(*Fraction(entry).as_integer_ratio()) for entry in (trace, -momentum, 1, 0)]
        power = flint.fmpq_mat(2, 2, entries) ** int(steps)
        error = power[0, 0] + power[0, 1]
        return Fraction(int(error.p), int(error.q))
    before = error = step * 0 + 1
    for _ in range(int(steps)):
        before, error = error, error - step * curvature * error + momentum * (error - before)
    return error


def _exact_radius(matrix: Array) -> Any:
    if any(isinstance(entry, Ball) for entry in matrix.flat):
        raise Undecided("the eigenvalues of a matrix with irrational entries")
    entries = [flint.fmpq(entry.numerator, entry.denominator) for entry in matrix.flat]
    factors = [factor for factor, _ in flint.fmpq_mat(*matrix.shape, entries).charpoly().factor()[1]]
    roots = [abs(factor[0] / factor[1]) for factor in factors if factor.degree() == 1]
    radius: Any = max((Fraction(int(root.p), int(root.q)) for root in roots), default=Fraction(0))
    with flint.ctx.workprec(PRECISION):
        for factor in factors:
            for root, _ in factor.complex_roots() if factor.degree() > 1 else ():
                radius = Ball(abs(root)).through(flint.arb.max, radius)
    return radius
