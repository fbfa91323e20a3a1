"""How large a quantity can get over a whole class of functions, for fixed numbers. Floats only: it is no evidence."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import nan

from lemmata.notation import build
from lemmata.notation.tree import SCALAR, Term, meaning
from lemmata.proof.finding.solver import OUT_OF_RANGE, Budget
from lemmata.proof.trusted.goal import Unsupported, goal_of
from lemmata.proof.trusted.problem import Problem
from lemmata.search.gram import Programme
from lemmata.settings.setting import Setting
from lemmata.verdicts.pictures.tracing import NO_VALUE

ROOM = 99  # times the number of vectors: a Gram matrix with such a trace has met the solver's own limit
NOISE = 1e-5  # a smaller answer has too few right digits


def has_worst_case(setting: Setting, statement: Term) -> bool:
    """Whether the SDP knows all that the setting says, so that its answer is met by some function."""
    classes = setting.functions.values()
    is_opaque = setting.uses(["kernel", "hessian", "mean", "argmin"], statement, *setting.stated) or setting.premises
    return bool(classes) and not is_opaque and all(of.is_interpolable and of.domain != SCALAR for of in classes)


def greatest(
    setting: Setting, quantity: Term, bound: Term, level: float, numbers: Mapping[Term, Fraction], budget: Budget
) -> float:
    """Where the bound is at most `level`. NaN if it is unbounded, lost in rounding, or past the budget."""
    if (norm := meaning(quantity)).op == "norm":
        quantity, bound = (build.power(term, build.TWO) for term in (norm, bound))
        return greatest(setting, quantity, bound, level**2, numbers, budget) ** 0.5
    top = build.number(Fraction(f"{level:.9g}"))
    goal = goal_of(setting, build.compare("le", quantity, top))
    pinned = [build.compare("eq", name, build.number(value)) for name, value in numbers.items()]
    capped = [build.compare("le", bound, top)] * bool(setting.depends(bound) - numbers.keys())
    with suppress(Unsupported, *NO_VALUE, *OUT_OF_RANGE):
        problem = Problem(replace(goal, hypotheses=(*pinned, *goal.hypotheses, *capped)))
        budget.spend(3 * problem.lowering.work)
        programme = Programme(problem, None, budget)
        point = programme.violation()[1]
        # The target is `top - quantity`, times a factor that its constant gives away.
        scaled, constant = -programme.target[:-1] @ point, programme.target[-1]
        if programme.trace @ point < ROOM * len(programme.vectors) and scaled > NOISE and constant:
            return float(level * scaled / constant)
    return nan
