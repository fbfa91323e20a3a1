"""The values of terms while one symbol moves and the others stay."""

import numpy as np

from lemmata.errors import TooMuchWork, Undecided, Undefined
from lemmata.notation.tree import SCALAR, Term
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.numbers import Array
from lemmata.settings.setting import Setting
from lemmata.settings.truth import margin
from lemmata.verdicts.exhibits import Violation
from lemmata.verdicts.phrasing import with_slack
from lemmata.verdicts.witness import shown

NO_VALUE = (Undefined, Undecided, TooMuchWork, OverflowError)
SIGNS = {"le": "at most", "lt": "below", "ge": "at least", "gt": "above", "eq": "equal to"}


def in_floats(instance: Instances) -> Instances:
    values = {
        name: array.astype(float) if name.kind.name not in ("object", "set") else array
        for name, array in instance.values.items()
    }
    return Instances(values, instance.members, instance.dimensions, instance.count)


def followers(setting: Setting, name: Term) -> dict[Term, Term]:
    """The numbers that a hypothesis sets equal to a formula in this symbol, such as a tuned step size."""
    constants = setting.depends(*(term for of in setting.functions.values() for term in of.parameters))
    return {
        other: formula
        for other, formula in (term.args for term in setting.stated if term.op == "eq")
        if other in setting.symbols and other.kind == SCALAR and setting.symbols[other] != "natural"
        if name in setting.depends(formula) and other not in setting.depends(formula) | constants
    }


def with_moved(setting: Setting, instances: Instances, name: Term, values: Array) -> Evaluator:
    instances = instances.with_values({name: values})
    for other, formula in followers(setting, name).items():
        instances = instances.with_values({other: Evaluator(setting, instances)(formula)})
    return Evaluator(setting, instances)


def traced(setting: Setting, instances: Instances, name: Term, places: Array, *terms: Term) -> Array:
    """By term, instance and place. NaN where a term is undefined, or a hypothesis does not hold."""
    tiled = instances.rows(np.repeat(np.arange(instances.count), len(places)))
    moved = np.tile(places, instances.count).astype(float).reshape(tiled.values[name].shape)
    evaluate = with_moved(setting, tiled, name, moved)
    found = np.array([evaluate(term).reshape(len(moved)) for term in terms])
    for hypothesis in setting.hypotheses:
        if not setting.depends(hypothesis).isdisjoint([name, *followers(setting, name)]):
            found[:, ~(margin(evaluate, hypothesis) >= 0)] = np.nan
    return np.where(np.isfinite(found), found, np.nan).reshape(len(terms), instances.count, len(places))


def number(evaluate: Evaluator, term: Term) -> float:
    """Of a number, or of a vector with one entry."""
    return float(evaluate(term).item())


def apart(violation: Violation) -> tuple[str, str]:
    """Its value and its bound, with enough digits to tell them apart."""
    pairs = [(rounded(violation.value, digits), rounded(violation.bound, digits)) for digits in (4, 8, 15)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])


def rounded(value: float, digits: int = 4) -> str:
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return mantissa + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")


def equations(evaluate: Evaluator, names: list[Term]) -> str:
    """Such as ` with $L = 1$, $x = 2$`."""
    values = {name.label: shown(evaluate(name)[0], False) for name in names if name.kind.name in ("number", "vector")}
    listed = [f"${name} = {text}$".replace(r"= \approx", r"\approx") for name, text in values.items()]
    free = [name for name in names if name in evaluate.setting.sequences and name not in with_slack(evaluate.setting)]
    listed += [f"one choice of the ${name.label.replace('#1', 'i')}$" for name in free]
    return " with " * bool(listed) + ", ".join(listed)
