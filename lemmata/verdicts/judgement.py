"""What the engine concludes about one formula. Plain data, with its mathematics as LaTeX."""

from dataclasses import dataclass, field
from enum import StrEnum


class Verdict(StrEnum):
    PROVED = "proved"
    TESTED = "tested"
    REFUTED = "refuted"
    ILL_FORMED = "ill-formed"
    INCONCLUSIVE = "inconclusive"
    UNCHECKED = "unchecked"

    @property
    def passes(self) -> bool:
        return self in (Verdict.PROVED, Verdict.TESTED)

    @property
    def is_wrong(self) -> bool:
        return self in (Verdict.REFUTED, Verdict.ILL_FORMED)


@dataclass(frozen=True)
class Counterexample:
    """`values` and the sides are exact; an irrational one is an interval. `sentence` says the same in short."""

    values: dict[str, str]
    left: str
    right: str
    sentence: str


@dataclass(frozen=True)
class BestConstant:
    """The bound holds with `better` in place of its `term`. Without one it is tight.

    `is_exact` says that this is proved, and not only observed: for a tight bound, that a gain of 1% is refuted, and
    not only one of 10%.
    """

    term: str
    better: str | None
    is_exact: bool


@dataclass(frozen=True)
class Judgement:
    """`formula` is the reading that was judged. `closest` is |right - left| / (|right| + |left|) at its least.

    A theorem also has its `best` constant, and the hypotheses that were `unneeded` for a proof.
    """

    verdict: Verdict
    formula: str = ""
    premises: list[str] = field(default_factory=list)
    reason: str = ""
    ingredients: list[str] = field(default_factory=list)
    instances: int = 0
    left_out: int = 0
    closest: float | None = None
    counterexample: Counterexample | None = None
    best: BestConstant | None = None
    unneeded: list[str] = field(default_factory=list)
