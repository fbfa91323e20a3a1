"""Makes a failing instance plain: zeros, ones and small integers wherever it still fails with them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lemmata.notation.tree import SCALAR, Term
from lemmata.search.batches import Batch
from lemmata.settings.instances import Instances
from lemmata.settings.members import Parameters, Shaped
from lemmata.settings.numbers import Array
from lemmata.settings.shapes import SHAPES

MAX_ROUNDS = 60
MAX_CANDIDATES = 400
_DENOMINATORS = np.array([1, 2, 3, 4, 5, 8, 10, 20, 100, 1000, 10**4, 10**6, 10**9])


def awkwardness(batch: Batch, names: list[Term]) -> Array:
    """Roughly the bits that it takes to write each instance down."""
    total = np.zeros(batch.instances.count)
    for name in names:
        if (values := batch.instances.values[name]).dtype == float:
            values = values.reshape(len(values), -1)
            scaled = np.abs(values)[..., None] * _DENOMINATORS
            bits = np.log2(1 + scaled) + np.log2(_DENOMINATORS) + (values < 0)[..., None] / 2
            is_whole = np.abs(scaled - np.rint(scaled)) <= 1e-12 * scaled
            costs = np.where(is_whole, bits, 100).min(axis=-1)
            total += np.where(name.label.endswith(".stretch") & (values == 1), -0.1, costs).sum(axis=1)
    return total


def shrink(failure: Batch, statement: Term) -> Batch:
    failure = _normalised(failure, statement)
    names = failure.names(statement)
    # A matrix that a kernel built is left as it is: rounding it further only makes it degenerate.
    varied = [name for name in names if name not in failure.settle.fixed or name.kind.name != "matrix"]
    cost = awkwardness(failure, names)[0]
    for _ in range(MAX_ROUNDS):
        edits = [(name, value) for name in varied for value in _plainer(failure, name)][:MAX_CANDIDATES]
        if not edits:
            break
        candidates = failure.instances.rows([0] * len(edits))
        values = {name: candidates.values[name].copy() for name in varied}
        for row, (name, value) in enumerate(edits):
            values[name][row] = value
        if not (batch := failure.varied(candidates.with_values(values))):
            break
        rows = batch.failures(statement, batch.margins(statement))
        costs = awkwardness(batch, names)[rows]
        if not len(rows) or costs.min() >= cost - 1e-9:
            break
        failure, cost = batch.row(rows[costs.argmin()]), costs.min()
    return failure


def _normalised(failure: Batch, statement: Term) -> Batch:
    """Tries the changes that only work on many values at once: a plainer shape, another origin, another unit."""
    for name in list(failure.instances.members):
        for change in (_plainer_shapes, _moved):
            member = failure.instances.members[name]
            for instances in change(failure, name, member) if isinstance(member, Shaped) else ():
                if (batch := failure.varied(instances)) and len(batch.failures(statement, batch.margins(statement))):
                    failure = batch
                    if change is _plainer_shapes:
                        break
    return failure


def _plainer_shapes(failure: Batch, name: Term, member: Shaped) -> Iterator[Instances]:
    old = failure.instances
    for shape in SHAPES[: SHAPES.index(member.shape)]:
        if (plainer := replace(member, shape=shape)).is_possible:
            yield Instances(old.values, old.members | {name: plainer}, old.dimensions, 1)


def _moved(failure: Batch, name: Term, member: Shaped) -> Iterator[Instances]:
    """With the function's centre as the origin, and then also its width as the unit of length."""
    values, p = failure.instances.values, member.parameters(failure.instances.values)
    sorts = failure.setting.symbols
    points = [
        n for n, sort in sorts.items() if sort in ("vector", "minimizer") and n.kind == member.of.domain != SCALAR
    ]
    stretch = np.abs(p.stretch).max() or 1.0
    for unit in (1.0, p.width[0] / stretch):
        new = Parameters(
            p.height / unit**2,
            p.bend,
            p.weight * stretch**2,
            p.width / stretch / unit,
            p.tilt / unit,
            0 * p.centre,
            p.stretch / stretch,
            p.lean,
        )
        moved = {point: (values[point] - p.centre) / unit for point in points}
        yield failure.instances.with_values(moved | dict(zip(member.symbols, new, strict=True)))


def _plainer(failure: Batch, name: Term) -> list[Array]:
    value = failure.instances.values[name][0]
    if value.dtype != float if isinstance(value, np.ndarray | np.generic) else True:
        return []
    size = np.abs(value).max()
    unit = 10.0 ** np.floor(np.log10(size)) if size else 1.0
    found = [value * 0, value * 0 + 1, np.sign(value), np.abs(value), np.rint(value), np.trunc(value / 2)]
    found += [value - np.sign(value), np.rint(2 * value) / 2, value * 0 + 2, value * 0 + 0.5]
    found += [np.rint(value / step) * step for step in (unit, unit / 10, unit / 100, unit / 10**4)]
    found += [np.rint(value / unit)]
    for place in np.ndindex(value.shape) if 1 < value.size <= 8 else ():
        for entry in (0, np.sign(value[place]), np.rint(value[place])):
            found.append(value.copy())
            found[-1][place] = entry
    return list({plain.tobytes(): plain for plain in map(np.asarray, found) if (plain != value).any()}.values())
