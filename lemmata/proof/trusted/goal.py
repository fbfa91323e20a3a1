"""What there is to prove."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from lemmata.notation import build
from lemmata.notation.tree import BINDERS, Term, conjuncts, meaning, summands
from lemmata.settings.classes import Law
from lemmata.settings.setting import Setting

Ranges = tuple[tuple[Term, Term], ...]  # each summation index runs from 0 to its term


class Unsupported(Exception):
    """The prover cannot express this term, or cannot see that it is defined."""


@dataclass(frozen=True)
class Goal:
    """The conclusion holds wherever the hypotheses do and every term is defined.

    A `total` goal takes nothing from its terms being defined: each divisor must be seen to be non-zero.
    `lemmas` are proved laws that it may use. `points` are further points at which to use laws.
    """

    setting: Setting
    hypotheses: tuple[Term, ...]
    conclusion: Term
    lemmas: tuple[Law, ...] = ()
    points: tuple[Term, ...] = ()
    total: bool = False

    def showing(self, conclusion: Term, *assuming: Term) -> "Goal":
        added = [part for statement in assuming for part in conjuncts(meaning(statement))]
        return replace(self, conclusion=meaning(conclusion), hypotheses=(*self.hypotheses, *added))


class Source(NamedTuple):
    """A comparison that holds for all values of `points`, and for all indices in `ranges`.

    The `topic` only helps the finder to choose. `is_vouched` says that the claim itself shows it to be defined.
    """

    name: str
    topic: str
    statement: Term
    points: tuple[Term, ...] = ()
    ranges: Ranges = ()
    is_vouched: bool = False


@lru_cache(maxsize=1 << 12)
def shifted(term: Term, amount: Term | int) -> Term:
    """A sum, with its whole numbers collected, so that x_{t+1-1} is x_t."""
    rest, offset = list[Term](), 0
    for sign, part in summands(build.add(term, amount if isinstance(amount, Term) else build.number(amount))):
        if part.op == "number":
            offset += sign * part.label
        elif (opposite := build.neg(part) if sign > 0 else part) in rest:
            rest.remove(opposite)
        else:
            rest.append(part if sign > 0 else build.neg(part))
    return build.add(*rest, *[build.number(offset)] * (offset != 0))


def surely_evaluated(*statements: Term) -> list[Term]:
    """The subterms that have a value wherever the statements are defined, those of the last statement first."""
    found, pending = dict[Term, None](), list(statements)
    while pending:
        if (term := meaning(pending.pop())) not in found:
            found[term] = None
            pending += () if term.op in (*BINDERS, "implies", "forall") else term.args
    return list(found)


def goal_of(setting: Setting, statement: Term) -> Goal:
    """A claim as a goal. A term of a recurrence is defined only from its first index on, so that may be assumed."""
    starts = [
        build.compare("ge", term.args[1], build.number(sequence.first))
        for term in surely_evaluated(statement)
        if term.op == "at" and term.args[1].free and (sequence := setting.sequences.get(term.args[0])) and sequence.body
    ]
    return Goal(setting, tuple(dict.fromkeys([*setting.hypotheses, *starts])), meaning(statement))
