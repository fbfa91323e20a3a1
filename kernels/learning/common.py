"""What the kernels of this package share: their numbers, and the way they draw a batch."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import flint
import numpy as np
from hypothesis import strategies as st

from lemmata import Ball, Undecided, Undefined

Number = float | Fraction  # a float in the search, and exact when a verdict is confirmed
Row = dict[str, Any]  # one instance, by the LaTeX of its symbols
Batches = st.SearchStrategy[dict[str, list[Any]]]


def whole(value: Number) -> int:
    if isinstance(value, Ball):
        raise Undecided("a count is not known exactly")
    if value < 0 or value % 1:
        raise Undefined("a count is a natural number")
    return int(value)


def place(index: Number, count: int) -> int:
    """The notes count from 1."""
    if not 1 <= whole(index) <= count:
        raise Undefined("an index is out of range")
    return int(index) - 1


def enclosed(value: Number | Ball) -> flint.arb:
    """An interval around the number, on which `log` and `sqrt` are rigorous."""
    return flint.arb(value) if isinstance(value, float) else Ball(value).arb


def one_of(rng: np.random.Generator, *options: Any) -> Any:
    return options[rng.integers(len(options))]


def in_batches(row: Callable[..., Row], *shared: st.SearchStrategy[Any], rows: int = 8) -> Batches:
    """Hypothesis draws a seed and what a batch shares; `row` builds each instance from a generator and those."""

    def batch(seed: int, *structure: Any) -> dict[str, list[Any]]:
        rng = np.random.default_rng(seed)
        drawn = [row(rng, *structure) for _ in range(rows)]
        return {name: [each[name] for each in drawn] for name in drawn[0]}

    return st.builds(batch, st.integers(0, 2**32), *shared)


def extremal(row: Row, rows: int = 8) -> Batches:
    """An instance at which a bound is nearly attained. Each copy gets its own values of the other symbols."""
    return st.just({name: [value] * rows for name, value in row.items()})
