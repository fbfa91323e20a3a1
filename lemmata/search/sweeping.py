"""Chooses the numbers for which a worst case is computed: both sides of 1, the edges, and horizons up to 30."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from lemmata.errors import TooMuchWork, Undecided, Undefined
from lemmata.notation.tree import SCALAR, Term
from lemmata.proof.finding.solver import Budget
from lemmata.proof.finding.templates import horizons
from lemmata.proof.trusted.goal import goal_of
from lemmata.search.batches import Batch
from lemmata.search.confirming import exact_instance
from lemmata.search.worst_cases import worst_case
from lemmata.settings.instances import Instances
from lemmata.settings.setting import Setting

WORK = 6_000_000
CHOICES = 16
# Each horizon, with how many choices of the other numbers it gets.
HORIZONS = {0: 4, 1: 12, 2: 8, 3: 4, 4: 4, 6: 3, 9: 3, 16: 2, 30: 1}


def sweep(starts: list[Batch], statement: Term) -> tuple[Setting, Instances] | None:
    """A confirmed counterexample. `starts` are single instances, the most promising first."""
    if (
        not starts
        or starts[0].settle.fixed
        or starts[0].setting.uses(["kernel", "hessian", "mean", "argmin"], statement)
    ):
        return None
    if not starts[0].setting.uses(["norm", "inner", "call"], statement):
        return None
    budget, tried = Budget(WORK), set()
    with suppress(TooMuchWork):
        for batch in _choices(starts, statement):
            with suppress(Undefined, Undecided):
                numbers = exact_instance(batch, 1e-3)
                names = [
                    name for name in batch.names(statement) if name in batch.setting.symbols and name.kind == SCALAR
                ]
                if (key := (batch.setting, *(repr(numbers.values[name][0]) for name in names))) not in tried:
                    tried.add(key)
                    if found := worst_case(batch.setting, statement, numbers, budget):
                        return batch.setting, found
    return None


def _choices(starts: list[Batch], statement: Term) -> Iterator[Batch]:
    setting = starts[0].setting
    counters = [name for name in horizons(goal_of(setting, statement)) if name not in setting.dimensions]
    if not counters:
        yield from starts[:CHOICES]
    for horizon, count in HORIZONS.items() if counters else ():
        for start in starts[:count]:
            values = {name: np.array([float(horizon)]) for name in counters}
            if batch := start.varied(start.instances.with_values(values)):
                yield batch
