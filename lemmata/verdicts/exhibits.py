"""What a page shows beside a verdict: a proof, and pictures. Plain data, with its mathematics as LaTeX."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Use(NamedTuple):
    """An inequality that a proof adds, or the product of several."""

    weight: str
    name: str
    statements: list[str]


@dataclass(frozen=True)
class Account:
    """A proof for a reader: weighted inequalities and what remains, or a rule and its `parts`, each under a heading.

    The sentences may hold $mathematics$.
    """

    opening: str
    formula: str = ""
    uses: list[Use] = field(default_factory=list)
    closing: str = ""
    remainder: list[str] = field(default_factory=list)
    parts: list[tuple[str, "Account"]] = field(default_factory=list)


class Role(StrEnum):
    SUBJECT = "subject"  # the function, or the side that is bounded
    RUN = "run"
    WORST = "worst"
    BOUND = "bound"


class Curve(NamedTuple):
    """It has a gap where `y` is NaN. Curves with the same label share an entry of the legend."""

    role: Role
    label: str
    x: list[float]
    y: list[float]


class Mark(NamedTuple):
    label: str
    x: float
    y: float


class Violation(NamedTuple):
    """Where the counterexample lies: at `x`, the subject has this value, and the claim gives it that bound."""

    x: float
    value: float
    bound: float


@dataclass(frozen=True)
class Picture:
    """`axis` names what runs from left to right. The caption says in words what is drawn."""

    caption: str
    axis: str
    curves: list[Curve]
    marks: list[Mark] = field(default_factory=list)
    violation: Violation | None = None
    is_rate: bool = False


@dataclass(frozen=True)
class Exhibits:
    """`notices` say what could not be shown."""

    proof: Account | None = None
    pictures: list[Picture] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
