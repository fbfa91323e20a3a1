"""An epoch of SVRG, with expectations that are computed over the indices, not sampled."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from kernels.optimisation.finite_sums import FiniteSum, finite_sums
from kernels.optimisation.sgd import BATCH, Run, posed, remembered, steps_in
from lemmata import Array, Undefined, rational


@remembered
def epoch(problem: FiniteSum, anchor: Array, step: Any) -> Run:
    """It is SGD on the same mean, with each loss tilted so that its gradient at the anchor is the full gradient."""
    data = problem.like(anchor)
    return Run(replace(data, tilts=data.tilts - data.gradients(anchor) + data.gradient(anchor)), anchor, step)


def expected_squared_distance(time: Any, problem: FiniteSum, anchor: Array, step: Any) -> Any:
    return epoch(problem, anchor, step).squared_distance(steps_in(time))


def expected_output_value(problem: FiniteSum, anchor: Array, step: Any, length: Any) -> Any:
    """E f at the next anchor, which is one of w_0, ..., w_(m-1), picked uniformly."""
    if not (count := steps_in(length)):
        raise Undefined("an epoch has at least one step")
    return epoch(problem, anchor, step).mean_value(count)


def epochs() -> st.SearchStrategy[dict[str, Array]]:
    return _random_epochs() | st.sampled_from([Fraction(1), Fraction(1, 10_000)]).map(_noisy_epochs)


def _noisy_epochs(smoothness: Fraction) -> dict[str, Array]:
    """One loss has all the curvature, so the direction stays noisy. Long epochs add that up; huge steps swell it."""
    zeros = rational(np.zeros((2, 1)))
    problem = FiniteSum(zeros[0], Fraction(0), zeros, rational([1, 0]) * smoothness, zeros, zeros[:, 0])
    shares, lengths = np.array([[0.1, 0.25, 0.4, 5, 200], [100, 200, 40, 1, 2]])
    problems = np.empty(len(shares), dtype=object)
    problems.fill(problem)
    return {"P": problems, r"\tilde{w}": np.ones((len(shares), 1)), r"\eta": shares / float(smoothness), "m": lengths}


@st.composite
def _random_epochs(draw: st.DrawFn) -> dict[str, Array]:
    """A problem P, an anchor, a step size on either side of 1/(2L), and the length of the epoch.

    On quadratic losses most epochs are long enough for the bound to promise a contraction.
    """
    is_long = draw(st.sampled_from([True, False, True]))
    problem = draw(finite_sums(is_strongly_convex=True, is_quadratic=is_long))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    problems, anchors = posed(problem, rng)
    shares = rng.choice([0.1, 0.125, 0.2] if is_long else [0.01, 0.1, 0.25, 0.4, 0.45, 0.6, 1, 2, 5], BATCH)
    lengths = rng.integers(1, 7, BATCH)
    if is_long:
        enough = float(problem.smoothness / problem.convexity) / (shares * (1 - 4 * shares))
        lengths = np.ceil(enough * rng.choice([0.3, 1.01, 1.01, 1.5], BATCH))
    return {"P": problems, r"\tilde{w}": anchors, r"\eta": shares / float(problem.smoothness), "m": lengths}


def at_textbook_parameters(drawn: dict[str, Array]) -> dict[str, Array]:
    """Leaves the step size and the length to the setting."""
    return {name: drawn[name] for name in ("P", r"\tilde{w}")}
