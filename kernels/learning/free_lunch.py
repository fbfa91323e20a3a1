"""Learners on a few points, run on every sample and against every target.

Target i is the labeling whose bit x is that of i - 1, and D_i is uniform on its graph. Sample j is the j-th sequence
of points in lexicographic order.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from math import comb
from typing import Any

import numpy as np
from hypothesis import strategies as st

from kernels.learning.common import Batches, Number, Row, extremal, in_batches, one_of, place, whole
from lemmata import Array, Undefined

STYLES = ("guesses 0", "guesses 1", "guesses its first label", "guesses by a table", "answers by a table")


@cache
def sequences(values: int, length: int) -> Array:
    return np.array(list(product(range(values), repeat=length)), dtype=int)


@cache
def _labels(points: int, size: int) -> Array:
    """For each target and sample, the number of the labels that the learner is shown."""
    bits = np.arange(2**points)[:, None, None] >> sequences(points, size) & 1
    return bits @ (1 << np.arange(size)[::-1])


@dataclass(frozen=True, eq=False, repr=False)
class Learner:
    """`outputs` has the labeling that it returns, for each sequence of points and each sequence of labels."""

    points: int
    size: int
    outputs: Array

    def __repr__(self) -> str:
        return f"the learner on {self.points} points that returns the labelings {(self.outputs + 1).tolist()}"

    @cached_property
    def answers(self) -> Array:
        """What it returns, by target and sample."""
        return self.outputs[np.arange(len(self.outputs)), _labels(self.points, self.size)]

    @cached_property
    def mistakes(self) -> Array:
        return np.bitwise_count(self.answers ^ np.arange(2**self.points)[:, None]).astype(int)

    @cached_property
    def expected_risks(self) -> list[Fraction]:
        """By target. Every labelled sequence counts, with the chance that D_i gives it."""
        targets = np.arange(2**self.points)[:, None, None]
        shown = targets[..., None] >> sequences(self.points, self.size)[:, None] & 1
        possible = (shown == sequences(2, self.size)).all(axis=-1)
        totals = (np.bitwise_count(self.outputs ^ targets) * possible).sum(axis=(1, 2))
        return [Fraction(int(total), self.points ** (self.size + 1)) for total in totals]

    def target(self, i: Number) -> int:
        return place(i, 2**self.points)

    def sample(self, j: Number) -> int:
        return place(j, len(self.outputs))

    @cached_property
    def unseen(self) -> list[list[int]]:
        """By sample."""
        return [sorted(set(range(self.points)) - set(seen)) for seen in sequences(self.points, self.size).tolist()]


def learner(rng: np.random.Generator, points: int, size: int, style: str) -> Learner:
    """One that guesses repeats the labels it has seen, and follows its style on the other points."""
    samples, labels, everywhere = sequences(points, size), sequences(2, size), 2**points - 1
    outputs = rng.integers(0, everywhere + 1, (len(samples), len(labels)))
    if "table" not in style:
        outputs[:] = everywhere * (labels[:, 0] if "first" in style else int(style[-1]))
    for shown in range(size) if style.startswith("guesses") else ():
        point = samples[:, shown, None]
        outputs = outputs & ~(1 << point) | labels[:, shown] << point
    return Learner(points, size, outputs)


def count_points(rule: Learner) -> int:
    return rule.points


def count_labelings(rule: Learner) -> int:
    return len(sequences(2, rule.points))


def count_samples(rule: Learner) -> int:
    return len(sequences(rule.points, rule.size))


def count_seen(rule: Learner, j: Number) -> int:
    return len(set(sequences(rule.points, rule.size)[rule.sample(j)]))


def count_unseen(rule: Learner, j: Number) -> int:
    return len(rule.unseen[rule.sample(j)])


def label(i: Number, point: Number, rule: Learner) -> int:
    return rule.target(i) >> place(point, rule.points) & 1


def risk_of_target(i: Number, other: Number, rule: Learner) -> Fraction:
    """The risk under D_i of the other target."""
    return Fraction((rule.target(i) ^ rule.target(other)).bit_count(), rule.points)


def risk(i: Number, j: Number, labeller: Number, rule: Learner) -> Fraction:
    """The risk under D_i of what it learns from sample j, as that target labels it."""
    return risk_of_target(i, int(rule.answers[rule.target(labeller), rule.sample(j)]) + 1, rule)


def count_mistakes(i: Number, rule: Learner, j: Number) -> int:
    answer = int(rule.answers[rule.target(i), rule.sample(j)])
    return sum(answer >> point & 1 != label(i, point + 1, rule) for point in range(rule.points))


def errs_on_unseen(r: Number, i: Number, rule: Learner, j: Number) -> int:
    """1 if, taught by target i on sample j, it errs on the r-th point that it has not seen."""
    target, unseen = rule.target(i), rule.unseen[rule.sample(j)]
    return (int(rule.answers[target, rule.sample(j)]) ^ target) >> unseen[place(r, len(unseen))] & 1


def expected_risk(i: Number, rule: Learner) -> Fraction:
    return rule.expected_risks[rule.target(i)]


def hardest_target(rule: Learner, labelings: Iterable[int] | None = None) -> int:
    """The one with the greatest expected risk, among all labelings or these."""
    return 1 + max(range(2**rule.points) if labelings is None else labelings, key=rule.expected_risks.__getitem__)


def chance_of_risk_at_least(level: Number, rule: Learner, i: Number) -> Fraction:
    counts = np.bincount(rule.mistakes[rule.target(i)]).tolist()
    reached = (count for wrong, count in enumerate(counts) if Fraction(wrong, rule.points) >= level)
    return Fraction(sum(reached), len(rule.outputs))


def risk_of_guessing(points: Number, size: Number) -> Fraction:
    """The expected risk of repeating the labels seen and tossing a coin elsewhere, over all samples."""
    samples = sequences(whole(points), whole(size))
    unseen = (samples[:, :, None] != np.arange(whole(points))).all(axis=1)
    return Fraction(int(unseen.sum()), 2 * unseen.size)


@cache
def _mistakes_of_guessing(points: int, size: int) -> list[Fraction]:
    """The law of the number of mistakes of the learner that repeats the labels it saw, and tosses a coin elsewhere."""
    ways = [1] + [0] * points  # by how many points were seen
    for _ in range(size):
        ways = [seen * ways[seen] + (points - seen + 1) * (ways[seen - 1] if seen else 0) for seen in range(points + 1)]
    return [
        sum(
            (Fraction(count * comb(points - seen, mistakes), 2 ** (points - seen)) for seen, count in enumerate(ways)),
            Fraction(0),
        )
        / points**size
        for mistakes in range(points + 1)
    ]


def chance_that_guessing_risks(level: Number, points: Number, size: Number) -> Fraction:
    """Every target is equally hard for it, so no labeling is enumerated, and the sample can be large."""
    if whole(points) == 0:
        raise Undefined("there is no distribution on no points")
    law = _mistakes_of_guessing(whole(points), whole(size))
    return sum((chance for mistakes, chance in enumerate(law) if mistakes >= level * whole(points)), Fraction(0))


def large_sizes() -> Batches:
    return in_batches(lambda rng: {"m": int(rng.integers(1, 41))})


def opposite(i: Number, rule: Learner) -> int:
    """The target that differs from this one everywhere."""
    return 2**rule.points - rule.target(i)


def count_opposite_pairs(rule: Learner) -> int:
    return len({frozenset([i, opposite(i, rule)]) for i in range(1, 2**rule.points + 1)})


def flipped(i: Number, r: Number, rule: Learner, j: Number) -> int:
    """The target that differs from this one only on the r-th point that sample j misses."""
    unseen = rule.unseen[rule.sample(j)]
    return 1 + (rule.target(i) ^ 1 << unseen[place(r, len(unseen))])


def learners() -> Batches:
    """A learner A with its sample size m, on domains of more than 2m points and on some smaller ones."""

    def row(rng: np.random.Generator) -> Row:
        points, size = one_of(rng, (3, 1), (3, 1), (4, 1), (6, 1), (5, 2), (5, 2), (6, 2), (1, 1), (2, 1), (2, 3))
        return {"A": learner(rng, points, size, one_of(rng, *STYLES)), "m": size}

    # Guesses that favour no target leave each with an expected risk below a quarter, once m is near the domain's size.
    even_handed = learner(np.random.default_rng(0), 5, 4, "guesses by a table")
    return in_batches(row) | extremal({"A": even_handed, "m": 4}, rows=1)


def runs(*sizes: int) -> Batches:
    """A learner A on 2m points, one of the T targets i, and one of the k samples j, which misses p points.

    A few have one point less, to catch a claim that lacks that hypothesis.
    """

    def row(rng: np.random.Generator, size: int) -> Row:
        rule = learner(rng, 2 * size - (rng.random() < 1 / 7), size, one_of(rng, *STYLES))
        targets, samples = count_labelings(rule), count_samples(rule)
        i, j = 1 + rng.integers([targets, samples])
        return {"A": rule, "m": size, "T": targets, "k": samples, "i": i, "j": j, "p": count_unseen(rule, j)}

    return in_batches(row, st.sampled_from(sizes), rows=7)


def without_unseen(drawn: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Leaves p to the setting."""
    return {name: values for name, values in drawn.items() if name != "p"}
