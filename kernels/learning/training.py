"""Regularised ERM and SGD, each run on a sample and on the same sample with its first example replaced."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from kernels.learning.common import Batches, Number, Row, in_batches, one_of
from kernels.learning.free_lunch import sequences
from lemmata import Array, Ball, Undecided, is_exact, rational, sqrt


def replaced(sample: Array, example: Array) -> Array:
    return np.concatenate([[example], sample[1:]])


def hinge_minimiser(samples: Array, weights: Array) -> Array:
    """For each of a batch, the w that minimises the mean of max(0, 1 - ⟨w, x⟩) over the rows x, plus λ|w|².

    It solves the dual. An exact answer is a ball, whose radius follows from the duality gap by strong convexity.
    """
    import cvxpy as cp  # slow to load

    count, size, _ = samples.shape
    scaled = (samples / (2 * size * weights[:, None, None])).astype(float)
    blocks = np.einsum("bc,bnd->bdcn", np.eye(count), scaled * np.sqrt(weights.astype(float))[:, None, None])
    shares = cp.Variable(count * size, bounds=[0, 1])
    objective = cp.sum_squares(blocks.reshape(-1, count * size) @ shares) - cp.sum(shares) / size
    cp.Problem(cp.Minimize(objective)).solve(cp.CLARABEL)
    if shares.value is None:
        raise Undecided("the solver found no answer")
    duals = np.clip(shares.value.reshape(count, size), 0, 1)
    if not is_exact(samples):
        return np.einsum("bn,bnd->bd", duals, scaled)
    return np.array([_certified(*each) for each in zip(samples, weights, rational(duals, 1e-7), strict=True)])


def _certified(sample: Array, weight: Fraction, duals: Array) -> list[Ball]:
    duals = np.clip(duals, 0, 1)
    point = duals @ sample / (2 * len(sample) * weight)
    gap = (np.maximum(0, 1 - sample @ point) - duals).sum() / Fraction(len(sample)) + 2 * weight * (point @ point)
    radius = Ball(sqrt(gap / weight)).ends()[1]
    return [Ball(entry, radius) for entry in point]


def hinge_loss(point: Array, example: Array) -> Number | Ball:
    shortfall = 1 - point @ example
    return (shortfall + abs(shortfall)) / 2  # a ball around 0 cannot be compared with it


def longest(sample: Array, *examples: Array) -> Array:
    """The Lipschitz constant of their hinge losses."""
    return sqrt(max(example @ example for example in (*sample, *examples)))


def huber(distances: Array, slope: Number, curvature: Number) -> Array:
    """The convex loss with this largest slope and this largest curvature."""
    inner = np.minimum(np.abs(distances), np.asarray(slope / curvature))
    return curvature * inner * (np.abs(distances) - inner / 2)


def sgd_ends(sample: Array, steps: Array, slope: Number, curvature: Number) -> Array:
    """Where SGD on the Huber losses of w - z ends from w = 0, for every sequence of indices."""
    paths = sequences(len(sample), len(steps))
    points = np.full(len(paths), 0 * slope)
    for step, indices in zip(steps, paths.T, strict=True):
        points = points - step * np.clip(curvature * (points - sample[indices]), *np.array([-slope, slope]))
    return points


def expected_sgd_change(
    sample: Array, example: Number, test: Number, steps: Array, slope: Number, curvature: Number
) -> Number:
    """Of the loss on the test point, when both runs draw the same indices."""
    first, second = (
        huber(sgd_ends(each, steps, slope, curvature) - test, slope, curvature)
        for each in (sample, replaced(sample, np.asarray(example)))
    )
    return np.abs(first - second).sum() / len(first)


def clearance(sample: Array, example: Number, test: Number) -> Number:
    """How far the sample and the test point lie above 0, and the replacement below it."""
    return min(*sample, test, -example)


def hinge_problems() -> Batches:
    """A sample S of signed examples, a replacement z, a test example x, and a weight λ.

    With a large λ the losses are linear, and an opposite example moves the minimiser furthest.
    """

    def row(rng: np.random.Generator, size: int, dimension: int) -> Row:
        sample = rng.integers(-2, 3, (size + 2, dimension)) * one_of(rng, 0.25, 1)
        if rng.random() < 0.5:
            sample[[0, -2, -1]] = np.outer([1, -1, 1], np.eye(dimension)[0]) * np.abs(sample).sum(axis=1).max()
        return {"S": sample[:-2], "z": sample[-2], "x": sample[-1], r"\lambda": one_of(rng, 0.125, 1, 4, 32)}

    return in_batches(row, st.sampled_from([1, 2, 5, 12]), st.integers(1, 3))


def sgd_problems() -> Batches:
    """Numbers S, a replacement z, a test point x, steps α, a slope L and a curvature b.

    Far from the data the losses are linear. Near them, a step above 2/b widens the gap between the two runs.
    """

    def row(rng: np.random.Generator, size: int, horizon: int) -> Row:
        slope, curvature = one_of(rng, 0.5, 1, 3), one_of(rng, 0.25, 1, 4)
        steps = rng.integers(1, one_of(rng, 3, 9), horizon) / (4 * curvature)
        steps[-1] = one_of(rng, *[steps[-1]] * 6, 4 / curvature)
        far = slope * (steps.sum() + 1 / curvature) * np.append(np.ones(size), [-1, 1])
        outlier = np.concatenate([far[:1], np.zeros(size - 1), far[-2:]])
        data = one_of(rng, far, far, far / 2, outlier, *rng.integers(-8, 9, (2, size + 2)) / 4)
        return {"S": data[:-2], "z": data[-2], "x": data[-1], r"\alpha": steps, "L": slope, "b": curvature}

    return in_batches(row, st.integers(1, 3), st.integers(1, 5), rows=14)
