"""Mirror maps that are far from quadratic. Points lie along the last axis, as floats or exact numbers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from lemmata import Array, exp, log, sqrt

BATCH = 128
Map = Callable[[Array], Array]


@dataclass(frozen=True)
class MirrorMap:
    """A sum of one function of each entry. On its domain it is 1-strongly convex, in the norm whose dual is named.

    `back` takes a dual point θ to the point of the domain that minimises w(y) - <θ, y>. At the point
    `back(0)` it bends least.
    """

    summand: Map
    gradient: Map
    back: Map
    dual_norm: str

    def value(self, point: Array) -> Array:
        return self.summand(point).sum(axis=-1)

    def step(self, point: Array, push: Array) -> Array:
        """The minimiser of V_point(y) + <push, y> on the domain."""
        return self.back(self.gradient(point) - push)


@st.composite
def journeys(draw: st.DrawFn, w: MirrorMap) -> dict[str, Array]:
    """A start x_0, a goal x* and a horizon T. Bounds are tight after one step, near where the map bends least."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = (2, BATCH, int(rng.choice([1, 2, 2, 2, 3, 5, 13])))
    duals = rng.standard_normal(shape) * rng.choice([0.003, 0.03, 1, 5], (BATCH, 1))
    points = w.back(w.gradient(w.back(0 * duals)) + duals)
    # Short decimals with the same partial sums, so that a distribution stays one exactly.
    start, goal = np.diff(np.round(points.cumsum(axis=-1), 6), prepend=0).round(6)
    return {"x_0": start, "x^*": goal, "T": rng.integers(1, rng.choice([1, 1, 1, 3, 4, 6, 16, 36]) + 1, BATCH)}


def _softmax(dual: Array) -> Array:
    shift = dual.astype(float).argmax(axis=-1)[..., None]  # any entry will do, and the largest avoids overflow
    weights = exp(dual - np.take_along_axis(dual, shift, axis=-1))
    return weights / weights.sum(axis=-1, keepdims=True)


def _inverse_sinh(dual: Array) -> Array:
    sign = np.where(dual.astype(float) < 0, -1, 1)  # either sign will do, and this one avoids cancellation
    return sign * log(sign * dual + sqrt(dual * dual + 1))


ENTROPY = MirrorMap(lambda x: x * log(x), lambda x: log(x) + 1, _softmax, r"\infty")  # on the simplex
BURG = MirrorMap(
    lambda x: -log(x), lambda x: -1 / x, lambda dual: 1 / np.maximum(-dual, dual * 0 + 1), "2"
)  # on (0, 1]ⁿ
HYPERBOLIC = MirrorMap(lambda x: (exp(x) + exp(-x)) / 2, lambda x: (exp(x) - exp(-x)) / 2, _inverse_sinh, "2")
