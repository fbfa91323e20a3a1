"""Hypothesis draws the structure of each batch of instances; numpy then fills it."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import hypothesis
from hypothesis import strategies as st

Drawn = Mapping[str, Any]  # values by the LaTeX of their symbols, each with a leading axis of instances
Example = TypeVar("Example")

ROUNDS = 2  # after the plainest one
# Every round has each of these once. Hypothesis decides how they combine.
DIMENSIONS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 8, 13)
SCALES = (1e-4, 1e-2, 0.1, 0.3, 1.0, 1.0, 1.0, 3.0, 10.0, 30.0, 1e2, 1e4)
STYLES = ("normal",) * 4 + ("wild",) * 3 + ("close", "aligned", "sparse", "integers", "integers")
HORIZONS = (2, 3, 3, 4, 4, 6, 6, 10, 16, 36, 36, 1000)


@dataclass(frozen=True)
class Effort:
    """How many times over to search a claim that has no proof, and from which seed."""

    repeats: int = 1
    seed: int = 0


class Plan(NamedTuple):
    shape: int
    dimension: int
    scale: float
    style: str
    horizon: int
    seed: int
    drawn: Drawn | None = None


def _round(dimensions: list[int], scales: list[float], styles: list[str], horizons: list[int], seed: int) -> list[Plan]:
    rows = zip(dimensions, scales, styles, horizons, strict=True)
    return [Plan(number, *row, seed + number) for number, row in enumerate(rows)]


_ROUNDS = st.builds(_round, *map(st.permutations, (DIMENSIONS, SCALES, STYLES, HORIZONS)), st.integers(0, 2**32))
_PLAINEST = [Plan(number, 1 + (number > 8), 1.0, "integers", 4, number) for number in range(len(DIMENSIONS))]


@lru_cache(maxsize=256)
def plans(name: str, draws: st.SearchStrategy[Drawn] | None, effort: Effort) -> list[Plan]:
    """The plainest plans come first. The same name always gets the same plans."""
    seed = zlib.crc32(name.encode()) + effort.seed
    # Hypothesis starts with its simplest example, in which nothing is shuffled.
    rounds = _examples(_ROUNDS, ROUNDS + 1, seed)[1:]
    found = [
        *(plan._replace(seed=plan.seed + 99 * effort.seed) for plan in _PLAINEST),
        *(plan._replace(seed=plan.seed + seed + 99 * n) for n, some in enumerate(rounds) for plan in some),
    ]
    if draws is None:
        return found
    drawn = _examples(draws, len(found), seed)
    return [plan._replace(drawn=drawn[number % len(drawn)]) for number, plan in enumerate(found)] if drawn else []


def _examples(strategy: st.SearchStrategy[Example], count: int, seed: int) -> list[Example]:
    found: list[Example] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def collect(example: Example) -> None:
        found.append(example)

    try:
        collect()
    except hypothesis.errors.Unsatisfiable:
        return []
    return found
