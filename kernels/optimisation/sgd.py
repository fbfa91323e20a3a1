"""Stochastic gradient descent on a finite sum, with expectations that are computed over the indices, not sampled."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from hypothesis import strategies as st

from kernels.optimisation.finite_sums import FiniteSum, finite_sums
from lemmata import Array, Undecided, Undefined, is_exact, rational

MAX_PATHS = 1024
MAX_STEPS = 1000
BATCH = 12


class Run:
    """The law of each iterate of x ← x - η ∇l_i(x), where each i is uniform and independent of the others.

    It follows every sequence of indices. On quadratic losses two moments are enough, and they reach much further.
    """

    def __init__(self, problem: FiniteSum, start: Array, step: Any) -> None:
        self.problem, self.step = problem.like(start), step
        self._points = [start[None]]
        lifted = np.append(start - self.problem.minimizer, 1)
        self._moments = [np.outer(lifted, lifted).ravel()]

    def points(self, time: int) -> Array:
        """The equally likely values of x_t."""
        if len(self.problem) ** time > MAX_PATHS:
            raise Undecided("there are too many sequences of indices to follow")
        while len(self._points) <= time:
            last = self._points[-1]
            moved = last[:, None] - self.step * self.problem.gradients(last)
            self._points.append(moved.reshape(-1, last.shape[1]))
        return self._points[time]

    def value(self, time: int) -> Any:
        """E f(x_t)."""
        if self.problem.width is None:
            return self._least + self._moment(time) @ self._gap_form
        return _mean(self.problem.value(self.points(time)))

    def mean_value(self, count: int) -> Any:
        """E f at one of the first so many iterates, picked uniformly."""
        if self.problem.width is None:
            self._moment(count - 1)
            return self._least + np.sum(self._moments[:count], axis=0) @ self._gap_form / count
        return sum(map(self.value, range(count))) / count

    def squared_distance(self, time: int) -> Any:
        """E |x_t - x*|²."""
        if self.problem.width is None:
            return self._moment(time)[:: len(self.problem.minimizer) + 2][:-1].sum()
        return _mean(((self.points(time) - self.problem.minimizer) ** 2).sum(axis=1))

    def variance(self, time: int) -> Any:
        """The most that the variance of the stochastic gradient can be at x_t."""
        return (
            self._first_variance if self.problem.has_additive_noise else self.problem.variance(self.points(time)).max()
        )

    @cached_property
    def _first_variance(self) -> Any:
        return self.problem.variance(self.points(0))[0]

    @cached_property
    def _least(self) -> Any:
        return self.problem.value(self.problem.minimizer)

    @cached_property
    def _gap_form(self) -> Array:
        form = np.zeros_like(self._moments[0]).reshape(len(self.problem.minimizer) + 1, -1)
        form[:-1, :-1] = _mean(self.problem.hessians) / 2
        return form.ravel()

    @cached_property
    def _transition(self) -> Array:
        """A step is linear in z = (x - x*, 1), so its mean effect on z zᵀ is a matrix."""
        problem, size = self.problem, len(self.problem.minimizer) + 1
        maps = np.tile(np.eye(size, dtype=problem.bends.dtype), (len(problem), 1, 1))
        maps[:, :-1, :-1] -= self.step * problem.hessians
        maps[:, :-1, -1] -= self.step * problem.gradients(problem.minimizer)
        products = maps[:, :, None, :, None] * maps[:, None, :, None, :]
        return products.sum(axis=0).reshape(size**2, size**2) / (self.step**0 * len(problem))

    def _moment(self, time: int) -> Array:
        while len(self._moments) <= time:
            self._moments.append(self._transition @ self._moments[-1])
        return self._moments[time]


def _mean(values: Array) -> Any:
    return values.sum(axis=0) / len(values)


def steps_in(count: Any) -> int:
    if count < 0 or count % 1:
        raise Undefined("a number of steps is a natural number")
    if count > MAX_STEPS:
        raise Undecided("there are too many steps to follow")
    return int(count)


def remembered(start_run: Callable[[FiniteSum, Array, Any], Run]) -> Callable[[FiniteSum, Array, Any], Run]:
    """A formula asks about one run many times. A float equals its fraction, so the arithmetic is part of the key."""

    @lru_cache(maxsize=1024)
    def cached(problem: FiniteSum, start: tuple, step: Any, exact: bool) -> Run:
        return start_run(problem, np.array(start, dtype=object if exact else float), step)

    return lambda problem, start, step: cached(problem, tuple(start.tolist()), step, is_exact(start))


sgd = remembered(Run)


def expected_value(time: Any, problem: FiniteSum, start: Array, step: Any) -> Any:
    return sgd(problem, start, step).value(steps_in(time))


def greatest_variance(time: Any, problem: FiniteSum, start: Array, step: Any) -> Any:
    return sgd(problem, start, step).variance(steps_in(time))


def posed(problem: FiniteSum, rng: np.random.Generator) -> tuple[Array, Array]:
    """A batch of this problem, and starts at various distances from its minimiser."""
    problems = np.empty(BATCH, dtype=object)
    problems.fill(problem)
    away = rng.integers(-3, 4, (BATCH, len(problem.minimizer))) * rng.choice([0.125, 0.5, 1, 1, 4], (BATCH, 1))
    return problems, problem.minimizer.astype(float) + away


def _noisy_bowl(noise: int) -> FiniteSum:
    """x²/2, tilted by the noise to either side. The run soon forgets its start, and only the noise is left."""
    zeros, tilts = rational(np.zeros((2, 1))), rational([[noise], [-noise]])
    return FiniteSum(zeros[0], Fraction(0), tilts, rational([1, 1]), zeros, zeros[:, 0])


@st.composite
def sgd_runs(draw: st.DrawFn) -> dict[str, Array]:
    """A problem P, a start, a step size that is mostly at most 1/L, a horizon that can be followed, and a σ.

    Mostly σ² is just above the greatest variance on the way.
    """
    problem, seed = draw(st.tuples(finite_sums(), st.integers(0, 2**32)) | st.just((_noisy_bowl(100), 0)))
    rng = np.random.default_rng(seed)
    problems, starts = posed(problem, rng)
    is_long = len(problem) == 1 or problem.width is None and problem.has_additive_noise
    steps = rng.choice([1, 1, 1, 1, 0.5, 0.25, 0.1, 2, 2.5], BATCH) / float(problem.smoothness)
    horizons = rng.integers(1, 17 if is_long else 7, BATCH)
    variances = [
        max(1e-8, *map(sgd(problem, start, step).variance, range(horizon)))
        for start, step, horizon in zip(starts, steps, horizons, strict=True)
    ]
    deviations = np.sqrt(variances) * rng.choice([1.0001] * 6 + [0.72, 3], BATCH)
    return {"P": problems, "x_0": starts, r"\eta": steps, "T": horizons, r"\sigma": deviations}
