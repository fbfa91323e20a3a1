"""Strategies for the vectors that a matrix measures. Each adds them to a strategy for W and s."""

from collections.abc import Sequence

import numpy as np
from hypothesis import strategies as st

from kernels.sensing.frames import BATCH, FRAMES, Frame, near_isometries
from lemmata import Array


@st.composite
def disjoint_supports(draw: st.DrawFn) -> dict[str, Array]:
    """Adds sets I and J, and a vector u. Half of the time u is the worst one for them, with |u_I| = |u_J|."""
    drawn = draw(near_isometries())
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    width, s = drawn["W"].shape[2], drawn["s"][0]
    first, second = np.zeros((2, BATCH, width), dtype=bool)
    vectors = rng.integers(-3, 4, (BATCH, width)) * rng.choice([1, 0.01, 100], (BATCH, 1))
    for row, matrix in enumerate(drawn["W"]):
        sizes = rng.choice([1, s, s, s, s, s + 1], 2)
        ours, theirs, _ = np.split(rng.permutation(width), np.minimum(np.cumsum(sizes), [width - 1, width]))
        first[row, ours] = second[row, theirs] = True
        if row % 2:
            left, _, right = np.linalg.svd(matrix[:, ours].T @ matrix[:, theirs])
            vectors[row, ours], vectors[row, theirs] = left[:, 0], right[0]
    return drawn | {"I": first, "J": second, "u": vectors}


@st.composite
def sparse_signals(
    draw: st.DrawFn, frames: Sequence[Frame] = FRAMES, name: str = "x", times: int = 1
) -> dict[str, Array]:
    """Adds a signal. Most have `times` s entries; some have fewer, and some more."""
    drawn = draw(near_isometries(frames))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    width, s = drawn["W"].shape[2], drawn["s"][0] * times
    counts = rng.choice([1, s, s, s, s, s, s + 1, s + 2], (BATCH, 1))
    is_used = rng.permuted(np.tile(np.arange(width), (BATCH, 1)), axis=1) < counts
    sizes = np.where(rng.random((BATCH, 1)) < 0.5, 1, np.round(10 ** rng.uniform(-2, 2, (BATCH, width)), 2))
    signals = is_used * sizes * rng.choice([-1, 1], (BATCH, width))
    signals[1] = np.arange(width)[::-1] < 2 * s  # a simplex frame cannot tell it from minus its complement
    return drawn | {name: signals}


@st.composite
def hard_signals(draw: st.DrawFn, matrices: st.SearchStrategy[dict[str, Array]]) -> dict[str, Array]:
    """Adds a signal x. Most follow a vector of the kernel on its largest entries, which leads basis pursuit astray."""
    drawn = draw(matrices)
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    width = drawn["W"].shape[2]
    unseen = np.linalg.svd(drawn["W"])[2][:, -1]
    ranks = np.argsort(np.argsort(-np.abs(unseen), axis=1), axis=1)
    counts = rng.choice([drawn["s"][0], *[(width + 1) // 2] * 3, *[width // 2 + 1] * 2, width], (BATCH, 1))
    heights = np.where(ranks < drawn["s"][0], rng.choice([1, 2, 10], (BATCH, 1)), 1)
    astray = np.round(unseen / np.abs(unseen).max(axis=1, keepdims=True), 2) * (ranks < counts) * heights
    plain = rng.integers(-9, 10, (BATCH, width)) * rng.choice([1, 0.01, 100], (BATCH, 1))
    return drawn | {"x": np.where(rng.random((BATCH, 1)) < 0.7, astray, plain)}


@st.composite
def with_tolerances(draw: st.DrawFn, others: st.SearchStrategy[dict[str, Array]]) -> dict[str, Array]:
    """Adds an ε, on either side of 1, for a setting in which no isometry constant bounds it."""
    return draw(others) | {r"\epsilon": np.resize([0, 0.25, 0.5, 0.9, 1, 2], BATCH)}
