"""The value of an integral that has no closed form: to rounding error in floats, and as an enclosure exactly."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from lemmata.settings.numbers import Array, Ball, is_exact

NODES = 32
STRIPS = 200
TOLERANCE = 1e-13
HALVINGS = 12
MAX_PIECES = 1024


def _clenshaw_curtis(count: int) -> Array:
    """The weights on [0, 1], for the nodes (1 - cos(πk / count)) / 2."""
    orders = np.arange(count + 1)
    moments = np.where(orders % 2 == 0, 1 / (1 - orders**2 + orders % 2), 0)
    return np.linalg.solve(np.cos(np.outer(orders, orders) * np.pi / count), moments)


_PLACES = (1 - np.cos(np.arange(NODES + 1) * np.pi / NODES)) / 2
_FINE, _COARSE = _clenshaw_curtis(NODES), _clenshaw_curtis(NODES // 2)


def integrate(first: Array, last: Array, integrand: Callable[[Array, Array], Array], halvings: int) -> Array:
    """`integrand` gets the numbers of some instances, and a value of the variable for each.

    In floats, a range on which two rules disagree is halved. An instance that has not settled in the end is left out.
    """
    strips = [Ball(Fraction(2 * k + 1, 2 * STRIPS), Fraction(1, 2 * STRIPS)) for k in range(STRIPS * is_exact(first))]
    places = np.array(strips, dtype=object) if strips else _PLACES
    points = first[:, None] + (last - first)[:, None] * places
    values = integrand(np.repeat(np.arange(len(first)), len(places)), points.ravel())
    values = np.moveaxis(values.reshape(*points.shape, *values.shape[1:]), 1, -1)
    length = (last - first).reshape(-1, *[1] * (values.ndim - 2))
    if strips:
        return values.sum(axis=-1) * length / STRIPS
    fine, coarse = values @ _FINE, values[..., ::2] @ _COARSE
    total = np.where(np.abs(fine - coarse) <= TOLERANCE * (np.abs(values) @ _FINE), fine * length, np.nan)
    rows = np.flatnonzero((np.isnan(total) & np.isfinite(fine)).reshape(len(first), -1).any(axis=1))
    if halvings and 0 < len(rows) <= MAX_PIECES:
        middle, twice = (first[rows] + last[rows]) / 2, np.tile(rows, 2)
        ends = np.append(first[rows], middle), np.append(middle, last[rows])
        halves = integrate(*ends, lambda which, points: integrand(twice[which], points), halvings - 1)
        total[rows] = halves[: len(rows)] + halves[len(rows) :]
    return total
