"""Finds an exact point of a cone.

The solver looks for the point that lies deepest in the cone. If there is room around it, rounding is safe.
A tight bound leaves no room; then the dual solution shows which weights and directions must vanish. Those are
rounded to rationals and removed, and what remains has room.
"""

from collections.abc import Hashable
from dataclasses import replace
from itertools import compress

import numpy as np
from scipy import sparse
from sympy import QQ

from lemmata.proof.finding.cones import Block, Column, Cone, Guess, Solution
from lemmata.proof.finding.rounding import exact_point, faces
from lemmata.proof.finding.solver import Budget, minimize, triangle, unpacked
from lemmata.settings.numbers import Array

MAX_REDUCTIONS = 6
_ZERO = QQ(0)


def solve(cone: Cone, budget: Budget) -> Solution | None:
    for _ in range(MAX_REDUCTIONS):
        cone = _pruned(cone)
        if not all(group & cone.weights.keys() for group in cone.needed):
            return None
        depth, guess, dual = _deepest(cone, budget)
        if not depth > -1e-7:
            return None
        if depth > 1e-10 and (solution := exact_point(cone, guess, budget)[0]):
            return solution
        for face, guess_on_face in faces(cone, guess, dual):
            solution, is_consistent = exact_point(face, guess_on_face, budget)
            if solution:
                return solution
            if is_consistent:
                cone = face
                break
        else:
            return None
    return None


def seems_solvable(cone: Cone, budget: Budget) -> bool:
    """What floats say, without rounding anything."""
    cone = _pruned(cone)
    if not (scales := cone.needed[0] & cone.weights.keys()):
        return False
    depth, guess, dual = _deepest(cone, budget)
    return depth > -1e-7 and any(guess.values[name] > dual.values[name] / 100 for name in scales)


def _pruned(cone: Cone) -> Cone:
    """If every entry of a row has one sign, and belongs to something non-negative, all of those are zero."""
    owners: list[tuple[tuple[Hashable, ...], bool, Column]] = [((name,), True, c) for name, c in cone.weights.items()]
    owners += [((name,), False, column) for name, column in cone.free.items()]
    for number, block in enumerate(cone.blocks):
        owners += [((("basis", number, i), ("basis", number, j)), i == j, c) for (i, j), c in block.products.items()]
    gone = _forced_to_zero(owners)
    blocks = []
    for number, block in enumerate(cone.blocks):
        kept = [i for i in range(len(block.basis)) if ("basis", number, i) not in gone]
        products = {(a, b): block.products[kept[a], kept[b]] for a, b in triangle(len(kept))}
        blocks += [Block(block.label, [block.basis[i] for i in kept], products)] if kept else []
    weights, free = ({n: c for n, c in group.items() if n not in gone} for group in (cone.weights, cone.free))
    return replace(cone, weights=weights, free={name: c for name, c in free.items() if c}, blocks=blocks)


def _forced_to_zero(owners: list[tuple[tuple[Hashable, ...], bool, Column]]) -> set[Hashable]:
    """Each column has the one or two names that take it with them, and says whether its unknown has a sign."""
    rows: dict[Hashable, int] = {}
    names: dict[Hashable, int] = {}
    ends = np.array([[names.setdefault(own[n], len(names)) for n in (0, -1)] for own, _, _ in owners], int)
    row = np.array([rows.setdefault(place, len(rows)) for _, _, column in owners for place in column], int)
    owner = np.repeat(np.arange(len(owners)), [len(column) for _, _, column in owners])
    signs = np.array([is_signed and 2 * (v > _ZERO) - 1 for _, is_signed, column in owners for v in column.values()])
    is_gone = np.zeros(len(names), dtype=bool)
    while len(row):
        count, total = np.bincount(row)[row], np.bincount(row, signs)[row]
        is_forced = (np.abs(total) == count) | (count == 1) & (ends[owner, 0] == ends[owner, 1])
        if not is_forced.any():
            break
        is_gone[ends[owner[is_forced], 0]] = True
        is_left = ~is_gone[ends[owner]].any(axis=1)
        row, owner, signs = row[is_left], owner[is_left], signs[is_left]
    return set(compress(names, is_gone))


def _deepest(cone: Cone, budget: Budget) -> tuple[float, Guess, Guess]:
    """Maximises t, where each weight is at least t, each block at least tI, and their traces sum to 1."""
    columns, sizes = cone.columns(), [len(block.basis) for block in cone.blocks]
    packed, count = sum(size * (size + 1) // 2 for size in sizes), len(columns)
    budget.spend(2000 + 100 * count + count**2 / 10 + packed * sum(size**4 for size in sizes) / 3000)
    rows: dict[Hashable, int] = {}
    scales = np.sqrt(cone.factors())
    entries = [
        (rows.setdefault(r, len(rows)), n, float(v) * scales[n]) for n, c in enumerate(columns) for r, v in c.items()
    ]
    in_cone = [*range(count - len(cone.weights), count), *range(packed)]
    for place, n in enumerate(in_cone, len(rows) + 1):
        entries.append((place, n, -1.0))
        if scales[n] == 1:
            entries += [(len(rows), n, 1.0), (place, count, 1.0)]
    where_rows, where_columns, values = zip(*entries, strict=True)
    matrix = sparse.csc_matrix((values, (where_rows, where_columns)), shape=(len(rows) + 1 + len(in_cone), count + 1))
    right, cost = np.zeros(matrix.shape[0]), np.zeros(count + 1)
    right[len(rows)], cost[count] = 1, -1
    answer = minimize(cost, matrix, right, len(rows) + 1, len(cone.weights), sizes)
    duals = np.zeros(count)
    duals[in_cone] = answer.duals[len(rows) + 1 :]

    def guess(vector: Array) -> Guess:
        parts = np.split(vector[:packed], np.cumsum([size * (size + 1) // 2 for size in sizes]))
        named = dict(zip([*cone.free, *cone.weights], vector[packed:count], strict=True))
        return Guess(named, [unpacked(part, size) for part, size in zip(parts, sizes, strict=False)])

    is_usable = (
        np.isfinite(answer.point).all()
        and np.abs(matrix[: len(rows) + 1] @ answer.point - right[: len(rows) + 1]).max() < 1e-6
    )
    return answer.point[count] if is_usable else -1.0, guess(answer.point), guess(duals)
