"""A setting's instances, built once and shared by its claims."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from hypothesis.strategies import SearchStrategy

from lemmata.notation.tree import Term
from lemmata.search.filling import Filler
from lemmata.search.plans import Drawn, Effort, Plan, plans
from lemmata.search.settling import Settler, settler_of
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.members import Shaped
from lemmata.settings.numbers import Array
from lemmata.settings.setting import Setting
from lemmata.settings.truth import TIE, margin


@dataclass(frozen=True)
class Origin:
    """Where instances come from. `name` seeds them, and `draws` is a kernel's strategy for some of the symbols."""

    name: str
    draws: SearchStrategy[Drawn] | None = None
    effort: Effort = Effort()

    def others(self) -> Iterator["Origin"]:
        """One for each further repeat of the search."""
        for number in range(1, self.effort.repeats):
            yield replace(self, effort=Effort(seed=self.effort.seed + number * 2**32))


@dataclass(frozen=True)
class Batch:
    """Float instances that meet the hypotheses of the setting."""

    setting: Setting
    instances: Instances
    settle: Settler
    _prints: dict[Term, Array] = field(default_factory=dict, init=False, compare=False, repr=False)

    def varied(self, instances: Instances) -> "Batch | None":
        """Those of the instances that meet the hypotheses once they have settled."""
        return _admitted(self.setting, self.settle(instances), self.settle)

    def rows(self, which: Array | list[int]) -> "Batch":
        return Batch(self.setting, self.instances.rows(which), self.settle)

    def row(self, number: int) -> "Batch":
        return self.rows([number])

    def margins(self, statement: Term) -> Array:
        return margin(Evaluator(self.setting, self.instances), statement)

    def failures(self, statement: Term, margins: Array) -> Array:
        """The rows on which it seems false, worst first, without those where rounding error would explain that."""
        rows = np.flatnonzero(margins < 0)
        if len(rows):
            suspects = self.instances.rows(rows)
            gap, shaken = (
                margin(Evaluator(self.setting, suspects, jitter), statement, is_relative=False)
                for jitter in (None, np.random.default_rng(0))
            )
            rows = rows[(np.abs(shaken - gap) <= 0.1 * np.abs(gap)) | (margins[rows] == TIE)]
        return rows[np.argsort(margins[rows], kind="stable")]

    def names(self, statement: Term) -> list[Term]:
        """The values that matter to the statement or to a stated hypothesis."""
        used = self.setting.depends(statement, *self.setting.stated)
        members = [member for member in self.instances.members.values() if member.of.function in used]
        own = {name for member in members if isinstance(member, Shaped) for name in member.symbols}
        return [name for name in self.instances.values if name in used or name in own]

    def fingerprints(self, statement: Term) -> Array:
        """Equal for the instances that differ in nothing that matters to the statement."""
        total = np.zeros(self.instances.count) + sum(self.instances.dimensions.values())
        for place, name in enumerate(self.names(statement)):
            if name not in self._prints:
                if (values := self.instances.values[name]).dtype == object:
                    values = np.array([zlib.crc32(str(value).encode()) for value in values])
                entries = np.arcsinh(values.reshape(len(total), -1).astype(float))
                self._prints[name] = entries @ np.sin(1 + np.arange(entries.shape[1]))
            total += self._prints[name] * (2 + place) ** -0.37
        return total


def batches_of(setting: Setting, origin: Origin) -> Iterator[Batch]:
    """Each is built when it is first needed."""
    built = _built(setting, origin)
    for number, plan in enumerate(plans(origin.name, origin.draws, origin.effort)):
        if number not in built:
            built[number] = batch_of(setting, plan)
        if batch := built[number]:
            yield batch


@lru_cache(maxsize=64)
def _built(setting: Setting, origin: Origin) -> dict[int, Batch | None]:
    return {}


def batch_of(setting: Setting, plan: Plan) -> Batch | None:
    filler = Filler(setting, plan)
    settle = settler_of(setting, frozenset(filler.given))
    instances = filler.instances()
    if not all(member.is_possible for member in instances.members.values() if isinstance(member, Shaped)):
        return None
    return _admitted(setting, settle(instances, filler), settle)


def _admitted(setting: Setting, instances: Instances, settle: Settler) -> Batch | None:
    evaluate = Evaluator(setting, instances)
    checks: list = [
        margin(evaluate, hypothesis) >= 0 for hypothesis in setting.hypotheses if hypothesis not in setting.signs
    ]
    for name, array in instances.values.items():
        if array.dtype == float:
            sort = setting.symbols.get(name)
            checks.append(np.isfinite(array))
            checks += [array > 0] if sort in ("positive", "distribution") or name.label.endswith(".width") else []
            checks += [array >= 0, array == np.rint(array)] if sort == "natural" else []
    passed = np.hstack([np.ones((instances.count, 1), bool), *(check.reshape(instances.count, -1) for check in checks)])
    if passed.all():
        return Batch(setting, instances, settle)
    rows = np.flatnonzero(passed.all(axis=1))
    return Batch(setting, instances.rows(rows), settle) if len(rows) else None
