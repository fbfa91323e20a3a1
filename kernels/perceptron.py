"""The perceptron, the separator of greatest margin, and samples that can be separated."""

import numpy as np
from hypothesis import strategies as st
from scipy import sparse

from kernels.remembering import remembered
from lemmata import Array, Undecided, Undefined, is_exact, rational_unit

PASSES = 2000
BATCH = 16
LONG_RUN = 110


@remembered
def mistakes(points: Array, labels: Array) -> list[int]:
    """The rows on which it errs, in order, in up to `PASSES` passes from w = 0. A tie is a mistake."""
    weights, found = points[0] * 0, list[int]()
    for _ in range(PASSES):
        before = len(found)
        for row, signed in enumerate(points * labels[:, None]):
            if weights @ signed <= 0:
                weights = weights + signed
                found.append(row)
        if len(found) == before:
            break
    return found


def count_mistakes(points: Array, labels: Array) -> int:
    return len(mistakes(points, labels))


def mistaken_point(number: float, points: Array, labels: Array) -> Array:
    return points[_mistaken_row(number, points, labels)]


def mistaken_label(number: float, points: Array, labels: Array) -> float:
    return labels[_mistaken_row(number, points, labels)]


def _mistaken_row(number: float, points: Array, labels: Array) -> int:
    """Mistakes count from 1."""
    found = mistakes(points, labels)
    if not 1 <= number <= len(found) or number % 1:
        raise Undefined("the run has no such mistake")
    return found[int(number) - 1]


@remembered
def widest_separator(points: Array, labels: Array) -> Array:
    """For a batch of samples, the unit vector of greatest margin. An exact answer is a rational one near it."""
    import cvxpy as cp  # slow to load

    signed = (labels[:, :, None] * points).astype(float)
    w = cp.Variable(signed.shape[0] * signed.shape[2])
    try:
        cp.Problem(cp.Minimize(cp.sum_squares(w)), [sparse.block_diag(signed) @ w >= 1]).solve(
            cp.CLARABEL, max_threads=1
        )
    except cp.SolverError as error:
        raise Undecided("the solver failed") from error
    if w.value is None:
        raise Undefined("a sample cannot be separated")
    normals = w.value.reshape(len(signed), -1)
    if is_exact(points):
        return np.array([rational_unit(normal, 1e-7) for normal in normals])
    return normals / np.linalg.norm(normals, axis=1, keepdims=True)


def separable_samples() -> st.SearchStrategy[dict[str, Array]]:
    return _random_samples() | st.builds(zigzag, st.just(LONG_RUN))


def zigzag(count: int) -> dict[str, Array]:
    """One sample in the plane, and its last mistake t. Each point is all but square to the weights, so |w|² ≈ t."""
    points = [np.array([0.9, 0.435])]
    while len(points) < count:
        along, across = sum(points) / np.linalg.norm(sum(points))
        square = np.sign(across) * np.array([across, -along]) - 3e-5 * np.array([along, across])
        points.append(np.trunc(square * 0.99999e5) / 1e5)
    return {"X": np.array([points]), "Y": np.ones((1, count)), "t": np.array([count])}


@st.composite
def _random_samples(draw: st.DrawFn) -> dict[str, Array]:
    """Points X with labels Y. Orthonormal points make the mistake bound tight: each is a mistake, and γ = 1/√n."""
    dimension, count = draw(st.integers(1, 8)), draw(st.integers(1, 12))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    if draw(st.sampled_from(["orthonormal", "slab", "slab"])) == "orthonormal":
        points = np.array([rng.permutation(np.eye(dimension)) for _ in range(BATCH)])
    else:
        points = rng.standard_normal((BATCH, count, dimension))
        points /= np.linalg.norm(points, axis=2, keepdims=True)
        heights = rng.uniform(0.1, 0.6, (BATCH, 1)) * rng.choice([1, 1, 1.5], (BATCH, count))
        points *= np.sqrt(1 - heights**2)[:, :, None]
        points[:, :, 0] = heights
        points = np.trunc(points * 1000) / 1000
    points[-2:] *= 2  # outside the unit ball, to catch a hypothesis that is too loose
    labels = rng.choice([-1, 1], points.shape[:2])
    return {"X": points * labels[:, :, None], "Y": labels}
