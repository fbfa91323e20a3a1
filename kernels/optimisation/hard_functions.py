"""Functions on which no first-order method is fast.

A method starts at x_1 = 0 and stays in the span of the gradients that it has seen. At a point in the span of the first
j coordinates, each function here has a gradient in the span of the first j + 1. So the query x_s lies in the first
s - 1 coordinates, and the least value there bounds every such method at once.

The constructions are Nemirovski's and Nesterov's.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf, prod
from typing import Any

import numpy as np
from hypothesis import strategies as st

from kernels.remembering import remembered
from lemmata import Array, Undefined, sqrt

Number = Any  # a float, a `Fraction` or a `Ball`
BATCH = 8


@dataclass(frozen=True)
class Chain:
    """The quadratic (β - α)/8 (xᵀAx - 2 x(1)) + α/2 |x|², where A = tridiag(-1, 2, -1).

    It is α-strongly convex and β-smooth, and has `size` coordinates. With no size it lives on ℓ₂, and needs α > 0.
    """

    alpha: Number
    beta: Number
    size: int | None = None

    def __post_init__(self) -> None:
        if (
            not 0 <= self.alpha <= self.beta
            or self.beta == 0
            or (self.alpha == 0 if self.size is None else self.size < 1)
        ):
            raise Undefined("no chain has these constants")

    @cached_property
    def coupling(self) -> Number:
        return (self.beta - self.alpha) / 4

    def value(self, point: Array) -> Number:
        """Entries that a point lacks are zero."""
        links = np.diff(point, prepend=0, append=0)
        return self.coupling * (links @ links / 2 - point[0]) + self.alpha * (point @ point) / 2

    def gradient(self, point: Array) -> Array:
        """It has one more entry than the point, as far as the size allows."""
        longer = np.append(point, 0)[: self.size]
        return self.alpha * longer - self.coupling * np.diff(longer, n=2, prepend=1, append=0)

    def gap(self, query: Number) -> Number:
        """The least f(x_s) - f* that a method can have at its query number s.

        Eliminating the coordinates within reach leaves a quadratic in the others, whose depth is the gap. No two
        values of f are subtracted, so a tiny gap keeps its digits.
        """
        if query < 1 or query % 1:
            raise Undefined("queries are counted from 1")
        if self.size is not None and query > self.size:
            return 0 * self.beta
        reached = self._ratios(int(query) - 1)
        pull = prod(reached[1:], start=self.coupling)
        beyond = self._decay if self.size is None else self._ratios(self.size - int(query))[-1]
        return pull * pull / (2 * (self.alpha + self.coupling * (2 - reached[-1] - beyond)))

    @cached_property
    def squared_distance(self) -> Number:
        """|x_1 - x*|²."""
        if self.size is None:
            return self._decay * self._decay / (1 - self._decay * self._decay)
        return (self.minimizer * self.minimizer).sum()

    @property
    def minimizer(self) -> Array:
        if self.size is None:
            raise Undefined("the minimiser on ℓ₂ has infinitely many entries")
        return np.cumprod(self._ratios(self.size)[:0:-1])

    def _ratios(self, count: int) -> list[Number]:
        """Entry j is x(1) at the minimiser of the chain with j coordinates."""
        ratios = self._ratios_so_far
        while len(ratios) <= count:
            ratios.append(self.coupling / (self.alpha + self.coupling * (2 - ratios[-1])))
        return ratios[: count + 1]

    @cached_property
    def _ratios_so_far(self) -> list[Number]:
        return [0 * self.beta]

    @cached_property
    def _decay(self) -> Number:
        """The limit of those ratios, (√κ - 1)/(√κ + 1)."""
        root = sqrt(self.beta / self.alpha)
        return (root - 1) / (root + 1)


@dataclass(frozen=True)
class ResistingMaximum:
    """γ max(x(1), ..., x(size)) + α/2 |x|². On the ball of radius R it is (γ + αR)-Lipschitz."""

    gamma: Number
    alpha: Number
    size: int

    def __post_init__(self) -> None:
        if self.gamma <= 0 or self.alpha < 0 or self.size < 1:
            raise Undefined("no resisting maximum has these constants")

    def value(self, point: Array) -> Number:
        return self.gamma * point.max() + self.alpha * (point @ point) / 2

    def gradient(self, point: Array) -> Array:
        """The subgradient of the first largest entry. Any other could reveal more than one new coordinate."""
        return self.gamma * (np.arange(self.size) == point.argmax()).astype(point.dtype) + self.alpha * point

    def least(self, radius: Number) -> Number:
        """The minimum on the ball of this radius. By symmetry it lies on the diagonal."""
        size = self.size if isinstance(radius, float) else Fraction(self.size)
        if self.alpha * self.alpha * radius * radius * size >= self.gamma * self.gamma:
            return -self.gamma * self.gamma / (2 * self.alpha * size)
        return self.alpha * radius * radius / 2 - self.gamma * radius / sqrt(size)

    def best_value(self, query: Number) -> Number:
        """The least f(x_s) that a method can have at its query number s. While an entry is still 0, that is f(0)."""
        if query < 1 or query > self.size and self.alpha == 0:
            raise Undefined("this query has no least value")
        return 0 * self.gamma if query <= self.size else -self.gamma * self.gamma / (2 * self.alpha * self.size)


@remembered  # each query asks for it again
def hardest_smooth(beta: Number, queries: Number, dimension: Number = inf) -> Chain:
    """The convex β-smooth function for a method that makes this many queries."""
    return Chain(0 * beta, beta, int(min(2 * queries + 1, dimension)))


def hardest_lipschitz(lipschitz: Number, queries: Number, dimension: Number = inf) -> ResistingMaximum:
    """The convex function, Lipschitz on the whole space, for a method that makes this many queries."""
    return ResistingMaximum(lipschitz, 0 * lipschitz, int(min(queries, dimension)))


def hardest_strongly_convex(
    lipschitz: Number, alpha: Number, queries: Number, dimension: Number = inf
) -> ResistingMaximum:
    """The α-strongly convex function, L-Lipschitz on the ball of radius L/(2α), for this many queries."""
    return ResistingMaximum(lipschitz / 2, alpha, int(min(queries, dimension)))


@st.composite
def budgets(draw: st.DrawFn) -> dict[str, Array]:
    """A number t of queries, and a dimension n: mostly room enough for a hard function, and at times too little."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    queries = rng.integers(1, draw(st.sampled_from([3, 5, 10, 26])), BATCH)
    room = [queries - 1, queries, queries + 1, 2 * queries + 1, 2 * queries + 1, 2 * queries + 1, 3 * queries + 4]
    return {"t": queries, "n": np.choose(rng.integers(0, len(room), BATCH), room)}


def condition_numbers() -> st.SearchStrategy[dict[str, Array]]:
    """Values of κ from ill-conditioned to nearly round."""
    return st.sampled_from([100, 10, 1000, 2]).map(lambda kappa: {r"\kappa": np.array([kappa])})
