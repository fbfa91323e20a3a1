"""Instances that random draws do not reach: numbers at the formula's own constants or far out, and a high dimension."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from lemmata.errors import TooMuchWork
from lemmata.notation.tree import SCALAR, Term, subterms
from lemmata.search.batches import Batch, batch_of
from lemmata.search.plans import Plan

FAR = (1e3, 1e6, 1e9, 1e12, 1e-6, 1e-12)
HIGH_DIMENSION = 40
MAX_CONSTANTS = 8


def extremes(batches: list[Batch], statement: Term) -> Iterator[Batch]:
    if not batches or batches[0].setting.uses(["kernel"], statement, *batches[0].setting.stated):
        return  # a kernel's strategy knows what sizes it can afford
    setting = batches[0].setting
    written = dict.fromkeys(
        term.label for term in subterms(statement) if term.op == "number" and 0 < term.label < 1e100
    )
    constants = [float(value) for value in written][:MAX_CONSTANTS]
    sizes = [*FAR, *(near for c in constants if c for near in (c, c + 1, 2 * c, c * c, 1 / c))]
    values = np.repeat([*sizes, *(-size for size in sizes)], 3)
    counts_steps = setting.uses(["at", "sum", "product", "least", "greatest", "all"], statement, *setting.stated)
    for batch in (batches[0], batches[-1]):
        rows = batch.instances.rows(np.arange(len(values)) % batch.instances.count)
        for name in batch.names(statement):
            sort = setting.symbols.get(name)
            if (
                name.kind == SCALAR
                and name not in batch.settle.fixed
                and sort
                and not (sort == "natural" and counts_steps)
            ):
                with suppress(TooMuchWork):
                    yield from filter(None, [batch.varied(rows.with_values({name: values}))])
    if setting.dimensions and not batches[0].settle.fixed and not setting.uses(["hessian", "eigenvalue"], statement):
        for number, style in enumerate(("integers", "sparse")):
            with suppress(TooMuchWork):
                if high := batch_of(setting, Plan(number, HIGH_DIMENSION, 1.0, style, 3, number)):
                    named = [name for name in high.names(statement) if name in setting.symbols]
                    vectors = [name for name in named if name.kind.name in ("vector", "matrix")]
                    signs = high.instances.with_values({name: np.sign(high.instances.values[name]) for name in vectors})
                    yield from filter(None, [high, high.varied(signs)])
