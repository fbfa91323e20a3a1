"""From the solver's floats to rationals: the face on which a solution lies, and an exact point of it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
from scipy import linalg
from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from lemmata.proof.finding.cones import Column, Cone, Guess, Rational, Solution, mixed
from lemmata.proof.finding.solver import Budget, triangle
from lemmata.settings.numbers import Array


def faces(cone: Cone, guess: Guess, dual: Guess) -> Iterator[tuple[Cone, Guess]]:
    """The face that the dual solution exposes, rounded more and more coarsely."""
    weights = {name: c for name, c in cone.weights.items() if guess.values[name] > dual.values[name]}
    spaces = []
    for primal, exposing in zip(guess.matrices, dual.matrices, strict=True):
        levels, directions = np.linalg.eigh(primal - exposing)
        spaces.append(_echelon(directions[:, levels < 0].T))
    if len(weights) == len(cone.weights) and not any(pivots for pivots, _, _ in spaces):
        return
    tried = []
    for tolerance, rounding in product((1e-4, 1e-6, 1e-8, 1e-3, 1e-2), (_each_simple, _simple_ratios)):
        rounded = [[rounding(row, tolerance) for row in rows] for _, _, rows in spaces]
        if rounded in tried:
            continue
        tried.append(rounded)
        blocks, matrices = [], []
        for block, matrix, (pivots, others, _), rows in zip(cone.blocks, guess.matrices, spaces, rounded, strict=True):
            combinations = [
                {other: QQ(1)} | {pivot: -row[n] for pivot, row in zip(pivots, rows, strict=True) if row[n]}
                for n, other in enumerate(others)
            ]
            blocks += [block.within(combinations) if pivots else block] if others else []
            matrices += [matrix[np.ix_(others, others)]] if others else []
        yield replace(cone, weights=weights, blocks=blocks), Guess(guess.values, matrices)
    if len(weights) < len(cone.weights):  # with fewer weights, the solver may show the directions more sharply
        yield replace(cone, weights=weights), guess


def _echelon(rows: Array) -> tuple[list[int], list[int], Array]:
    """The same space with an identity matrix in the pivot columns; returns what stands in the other columns."""
    if not len(rows):
        return [], list(range(rows.shape[1])), rows
    order = linalg.qr(rows, mode="r", pivoting=True)[1].tolist()
    pivots, others = order[: len(rows)], sorted(order[len(rows) :])
    return pivots, others, np.linalg.solve(rows[:, pivots], rows[:, others])


def _each_simple(row: Array, tolerance: float) -> list[Rational]:
    return [_simplest(value, tolerance) for value in row]


def _simple_ratios(row: Array, tolerance: float) -> list[Rational]:
    """A contraction's worst case is a geometric sequence: its terms are long fractions, but their ratios are short."""
    rounded, before, exact = [QQ(0)] * len(row), 1.0, QQ(1)
    for place in np.argsort(-np.abs(row), kind="stable"):
        if exact and abs(row[place]) > tolerance / 100:
            rounded[place] = exact = exact * _simplest(row[place] / before, tolerance)
            before = row[place]
    return rounded


def _simplest(value: float, tolerance: float) -> Rational:
    exact, limit = Fraction(value), 1
    while abs(float(simple := exact.limit_denominator(limit)) - value) > tolerance:
        limit *= 2
    return QQ(simple.numerator, simple.denominator)


def exact_point(cone: Cone, guess: Guess, budget: Budget) -> tuple[Solution | None, bool]:
    """Rounds the unknowns that the equations leave free, and solves for the rest. Also says whether that came close."""
    scale = max((guess.values[name] for name in cone.needed[0] if name in cone.weights), default=0.0)
    if scale <= 0:
        return None, False
    names = [*cone.free, *cone.weights]
    floats = [m[pair] for m in guess.matrices for pair in triangle(len(m))] + [guess.values[name] for name in names]
    near = np.array(floats) / scale
    rows: dict[Hashable, dict[int, Rational]] = defaultdict(dict)
    for n, (column, factor) in enumerate(zip(cone.columns(), cone.factors(), strict=True)):
        for row, value in column.items():
            rows[row][n] = QQ(value * factor)
    budget.spend(1000 + len(rows) * len(near) * (100 + len(rows)) / 4000)
    if not _is_near_a_solution(list(rows.values()), near):
        return None, False
    # Elimination fills in, and its fractions grow with those that it starts from.
    bits = max((value.denominator.bit_length() for row in rows.values() for value in row.values()), default=0)
    budget.spend(sum(map(len, rows.values())) * (10 + bits) * (1 + len(cone.blocks)) / 10)
    reduced, pivots = DomainMatrix(dict(enumerate(rows.values())), (len(rows), len(near)), QQ).rref(method="GJ")
    equations = {pivots[n]: row for n, row in reduced.to_sdm().items()}
    is_close = False
    for grid in (1, 2, 12, 120, 10**4, 10**6, 10**9, 10**13):
        point = [QQ(round(value * grid), grid) for value in near]
        for pivot, row in equations.items():
            point[pivot] = -sum((value * point[n] for n, value in row.items() if n != pivot), QQ(0))
        values = dict(zip(names, point[len(point) - len(names) :], strict=True))
        is_close = bool(np.abs(np.array(point, dtype=float) - near).max() < 1e-2 * np.abs(near).max())
        is_close &= any(2 * values.get(name, 0) > 1 for name in cone.needed[0])
        if any(values[name] < 0 for name in cone.weights):
            continue
        if all(any(values.get(name, 0) > 0 for name in group) for group in cone.needed):
            squares = _squares(cone, iter(point))
            if squares is not None:
                return Solution({name: value for name, value in values.items() if value}, squares), True
    return None, is_close


def _is_near_a_solution(rows: list[dict[int, Rational]], near: Array) -> bool:
    """A face that was rounded wrongly leaves no solution nearby. Floats see that much sooner than fractions."""
    matrix = np.zeros((len(rows), len(near)))
    for number, row in enumerate(rows):
        matrix[number, list(row)] = [float(value) for value in row.values()]
    step = linalg.lstsq(matrix, matrix @ near, cond=1e-12, lapack_driver="gelsy")[0] if rows else 0 * near
    return bool(np.abs(step).max() < 1e-2 * np.abs(near).max())


def _squares(cone: Cone, entries: Iterator[Rational]) -> list[tuple[Hashable, Rational, Column]] | None:
    """Each block as a sum of squares, by LDLᵀ; None if one is not positive semidefinite."""
    squares = []
    for block in cone.blocks:
        size = len(block.basis)
        matrix = np.empty((size, size), dtype=object)
        for i, j in triangle(size):
            matrix[i, j] = matrix[j, i] = next(entries)
        if np.linalg.eigvalsh(floats := matrix.astype(float))[0] < -1e-12 * np.abs(floats).max():
            return None
        for i in range(size):
            pivot, row = matrix[i, i], matrix[i, i:].copy()
            if pivot < 0 or not pivot and any(row):
                return None
            if pivot:
                matrix[i:, i:] -= np.outer(row / pivot, row)
                squares.append((block.label, pivot, mixed(zip(row / pivot, block.basis[i:], strict=True))))
    return squares
