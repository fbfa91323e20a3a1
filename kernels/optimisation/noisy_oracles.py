"""Stochastic subgradient methods on an interval. Expectations are computed over every path, not sampled.

One dimension keeps the minimum and the greatest second moment exact, and the known hard instances live there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from lemmata import Array, Undecided, Undefined, is_exact

Number = Any  # a float, a `Fraction` or a `Ball`
MAX_PATHS = 1024
MAX_STEPS = 9
BATCH = 10


class Loss(NamedTuple):
    """slope |x| + tilt x + bend x²/2, which the oracle picks with this chance. Its subgradient at 0 is the tilt."""

    chance: Number
    slope: Number
    tilt: Number
    bend: Number


@dataclass(frozen=True)
class Oracle:
    """The expected loss f on the interval from -radius to radius. A query gets the subgradient of a random loss."""

    losses: tuple[Loss, ...]
    radius: Number

    def __str__(self) -> str:
        losses = (f"{slope} |x| + {tilt} x + {bend / 2} x² with chance {p}" for p, slope, tilt, bend in self.losses)
        return f"the loss {', or '.join(losses)}, on [-{self.radius}, {self.radius}]"

    @cached_property
    def mean(self) -> Loss:
        return Loss(Fraction(1), *(sum(loss.chance * loss[part] for loss in self.losses) for part in (1, 2, 3)))

    @cached_property
    def _in_floats(self) -> "Oracle":
        return Oracle(tuple(Loss(*map(float, loss)) for loss in self.losses), float(self.radius))

    def like(self, example: Number) -> "Oracle":
        """With its data in the arithmetic of the example."""
        return self if is_exact(example) else self._in_floats

    def value(self, x: Number) -> Number:
        _, slope, tilt, bend = self.like(x).mean
        return slope * abs(x) + tilt * x + bend * x * x / 2

    @cached_property
    def minimizer(self) -> Number:
        _, slope, tilt, bend = self.mean
        pull = max(abs(tilt) - slope, Fraction(0))
        distance = self.radius if pull > bend * self.radius else pull / (bend or 1)
        return -distance if tilt > 0 else distance

    @cached_property
    def largest_gradient(self) -> Fraction:
        return max(abs(gradient) for gradients in self._extremes for gradient in gradients)

    @cached_property
    def second_moment(self) -> Number:
        """The supremum of E g(x)² on the interval."""
        return max(sum(loss.chance * g * g for loss, g in zip(self.losses, gs, strict=True)) for gs in self._extremes)

    @property
    def _extremes(self) -> list[list[Fraction]]:
        """The gradients are affine on each side of 0, so a convex function of them peaks at an end of a side."""
        ends = product((-1, 1), (Fraction(0), self.radius))
        return [[tilt + side * (slope + bend * x) for _, slope, tilt, bend in self.losses] for side, x in ends]

    def batched(self, size: Number) -> "Oracle":
        """The oracle that averages this many independent answers."""
        if size < 1 or size % 1:
            raise Undefined("a batch has a whole, positive size")
        return self if len(self.losses) == 1 else _batched(self, int(size))


@lru_cache(maxsize=256)
def _batched(oracle: Oracle, size: int) -> Oracle:
    if size > MAX_STEPS:
        raise Undecided("there are too many batches to list")
    chances: dict[tuple[Number, ...], Number] = {}
    for picked in product(oracle.losses, repeat=size):
        mean = tuple(sum(loss[part] for loss in picked) / Fraction(size) for part in (1, 2, 3))
        chances[mean] = chances.get(mean, 0) + prod(loss.chance for loss in picked)
    return Oracle(tuple(Loss(chance, *mean) for mean, chance in chances.items()), oracle.radius)


def paths(oracle: Oracle, start: Number, steps: Sequence[Number]) -> tuple[Array, Array]:
    """Each path of projected SGD as a row x_1, x_2, ..., and the chance of each. The first path always picks loss 1."""
    if len(oracle.losses) ** len(steps) > MAX_PATHS:
        raise Undecided("there are too many paths to follow")
    data, number = oracle.like(start), object if is_exact(start) else float
    chance, slope, tilt, bend = np.array(data.losses, number).T
    levels, chances, has_kink = [np.array([start], number)], np.array([Fraction(1)], number), slope.any()
    for step in steps:
        x = levels[-1][:, None]
        gradients = tilt + bend * x + slope * ((x > 0).astype(int) - (x < 0)) if has_kink else tilt + bend * x
        levels.append(np.minimum(np.maximum(x - step * gradients, -data.radius), data.radius).ravel())
        chances = (chances[:, None] * chance).ravel()
    return np.array([level.repeat(len(chances) // len(level)) for level in levels]).T, chances


def _count(number: Number, most: int = MAX_STEPS) -> int:
    if number < 1 or number % 1:
        raise Undefined("iterates are counted from 1")
    if number > most:
        raise Undecided("there are too many steps to follow")
    return int(number)


def value_of_mean(first: Number, last: Number, scale: Number, oracle: Oracle, start: Number, step: Number) -> Number:
    """E f(scale (x_first + ... + x_last)), with a constant step."""
    rows, chances = paths(oracle, start, [step] * (_count(last) - 1))
    return chances @ oracle.value(rows[:, _count(first) - 1 :].sum(axis=1) * scale)


def value_of_weighted_mean(last: Number, scale: Number, oracle: Oracle, start: Number, *steps: Number) -> Number:
    """E f(scale (x_1 + 2 x_2 + ... + last x_last))."""
    rows, chances = paths(oracle, start, steps[: _count(last, len(steps) + 1) - 1])
    return chances @ oracle.value(rows @ np.arange(1, rows.shape[1] + 1) * scale)


def unlucky_iterate(time: Number, oracle: Oracle, start: Number, *steps: Number) -> Number:
    """x_time on the path that always picks the first loss."""
    first = Oracle(oracle.losses[:1], oracle.radius)
    return paths(first, start, steps[: _count(time, len(steps) + 1) - 1])[0][0, -1]


def least_expected_gap(queries: Number, tilt: Number) -> Number:
    """The least that any method can guarantee on both f(x) = tilt x and f(x) = -tilt x, on [-1, 1].

    Each answer is 1 or -1, with mean f'. Given the answers, the best output is the end that the majority points to,
    and its gap is 2 tilt whenever the majority is wrong. A tie costs half as much.
    """
    if queries < 0 or queries % 1 or not 0 <= tilt <= 1:
        raise Undefined("no such oracle exists")
    count, right, wrong = int(queries), (1 + tilt) / 2, (1 - tilt) / 2
    chance, total = prod([wrong] * count), 0 * tilt
    if tilt == 1:
        return tilt * (count == 0)
    for correct in range(count // 2 + 1):
        total += comb(count, correct) * chance * (1 if 2 * correct == count else 2)
        chance = chance * right / wrong
    return tilt * total


@st.composite
def oracle_runs(draw: st.DrawFn, *, has_kink: bool, has_bend: bool, longest: int = MAX_STEPS) -> dict[str, Array]:
    """Oracles P with a start x_1 in their interval and a horizon t. The first loss is often zero, and rare."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))

    def one_of(options: str) -> Fraction:
        words = options.split()
        return Fraction(words[rng.integers(len(words))])

    def loss(chance: Fraction, size: Fraction, radius: Fraction) -> Loss:
        slope, tilt, bend = one_of("0 1 1 2") * has_kink, one_of("-2 -1 0 0 0 1/4 1 3"), one_of("1 1 2") * has_bend
        return Loss(chance, size * slope, size * tilt, size * bend / radius)

    oracles = np.empty(BATCH, dtype=object)
    for row in range(BATCH):
        chance, size, radius = one_of("1/2 1/2 1/6 1/20"), one_of("1 1 1/50 7"), one_of("1 1 2 1/10 30")
        rare, common = loss(chance, size * one_of("0 1 1"), radius), loss(1 - chance, size, radius)
        oracles[row] = Oracle((rare, common), radius)
    starts = [oracle.radius * one_of("0 0 0 0 0 1 1 -1 -1 1/2") for oracle in oracles]
    return {"P": oracles, "x_1": np.array(starts, dtype=float), "t": rng.integers(1, longest + 1, BATCH)}


@st.composite
def minibatch_runs(draw: st.DrawFn) -> dict[str, Array]:
    """Adds a batch size m to smooth oracles. A slope and a bowl have no noise, and batches of any size.

    With a huge batch the method is gradient descent, which is slowest down a slope from the far end.
    """
    drawn = draw(oracle_runs(has_kink=False, has_bend=True, longest=5))
    sizes = np.resize([1, 2, 3], BATCH)
    for row, (tilt, bend) in enumerate([(1, 0), (0, 1)]):
        radius = drawn["P"][row].radius
        drawn["P"][row] = Oracle((Loss(*map(Fraction, (1, 0, tilt, bend))),), radius)
        drawn["x_1"][row], drawn["t"][row], sizes[row] = radius, drawn["t"][row] + 3, 10**6
    return drawn | {"m": sizes}
