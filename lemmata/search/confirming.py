"""Rounds a float instance to rationals, and judges that new instance exactly, hypotheses included."""

from enum import Enum, auto

from lemmata.errors import TooClose, Undecided, Undefined
from lemmata.notation.tree import COMPARISONS, Term, conjuncts, meaning
from lemmata.search.batches import Batch
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.numbers import Ball, rational
from lemmata.settings.setting import Setting
from lemmata.settings.truth import holds, is_admissible


class Outcome(Enum):
    FAILS = auto()
    HOLDS = auto()
    TOO_CLOSE = auto()  # the instance is valid, but intervals cannot part the two sides
    UNUSABLE = auto()


def exact_instance(batch: Batch, tolerance: float = 1e-13) -> Instances:
    floats = batch.instances
    values = {
        name: rational(array, tolerance) if array.dtype == float else array for name, array in floats.values.items()
    }
    return batch.settle(Instances(values, floats.members, floats.dimensions, 1, is_exact=True))


def outcome_of(setting: Setting, instance: Instances, statement: Term) -> Outcome:
    try:
        if not is_admissible(setting, instance):
            return Outcome.UNUSABLE
    except (Undefined, Undecided):
        return Outcome.UNUSABLE
    try:
        return Outcome.HOLDS if holds(Evaluator(setting, instance), statement) else Outcome.FAILS
    except TooClose:
        return Outcome.TOO_CLOSE
    except (Undefined, Undecided):
        return Outcome.UNUSABLE


def confirm(batch: Batch, statement: Term, tolerance: float = 1e-13) -> tuple[Outcome, Instances]:
    try:
        instance = exact_instance(batch, tolerance)
    except (Undefined, Undecided):
        return Outcome.UNUSABLE, batch.instances
    return outcome_of(batch.setting, instance, statement), instance


def has_sharp_sides(setting: Setting, instance: Instances, statement: Term) -> bool:
    """Whether sides that could not be parted really agree, to some thirty digits, and are not just known vaguely."""
    parts = [meaning(part) for part in conjuncts(meaning(statement))]
    if any(part.op not in COMPARISONS for part in parts):
        return False
    try:
        sides = [Evaluator(setting, instance)(side) for part in parts for side in part.args]
    except Undecided:
        return False
    balls = [entry for side in sides for entry in side.flat if isinstance(entry, Ball)]
    return bool(balls) and all(ball.arb.rel_accuracy_bits() > 100 for ball in balls)
