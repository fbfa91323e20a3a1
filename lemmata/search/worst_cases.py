"""Turns the worst case of a bound into an exact table of a function.

Random functions are rarely the worst. For fixed numbers, the worst case over a whole class is a convex problem.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import Any

import numpy as np

from lemmata.errors import TooMuchWork, Undecided, Undefined
from lemmata.notation import build
from lemmata.notation.tree import SCALAR, Term
from lemmata.proof.finding.citing import FEW_POINTS
from lemmata.proof.finding.solver import OUT_OF_RANGE, Budget
from lemmata.proof.trusted import checker
from lemmata.proof.trusted.goal import Goal, Unsupported, goal_of
from lemmata.proof.trusted.problem import Problem
from lemmata.proof.trusted.ratios import Ratio
from lemmata.search.confirming import Outcome, outcome_of
from lemmata.search.gram import Data, Programme
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.members import Row, Tabulated, address
from lemmata.settings.setting import Setting


def worst_case(setting: Setting, statement: Term, numbers: Instances, budget: Budget) -> Instances | None:
    """A confirmed counterexample with the numbers of this exact instance, and its own vectors and functions."""
    scalars = {
        name: array[0] for name, array in numbers.values.items() if name in setting.symbols and name.kind == SCALAR
    }
    if not all(isinstance(value, Fraction) for value in scalars.values()):
        return None
    pinned = [build.compare("eq", name, build.number(value)) for name, value in scalars.items()]
    goal = goal_of(setting, statement)
    for case in _cases(replace(goal, hypotheses=(*pinned, *goal.hypotheses))):
        with suppress(Unsupported, Undefined, Undecided, *OUT_OF_RANGE):
            problem = Problem(case)
            budget.spend(2000 + 3 * problem.lowering.work)
            if problem.is_vacuous or not problem.target:
                continue
            # Fewer facts allow more, so if the neighbours' laws leave no violation, there is none.
            if len(problem.points) > FEW_POINTS and not Programme(problem, 1, budget).violation()[0]:
                continue
            for data in Programme(problem, None, budget).candidates():
                instance = _instance(problem, data, numbers)
                if outcome_of(setting, instance, statement) == Outcome.FAILS:
                    return instance
    return None


def _cases(goal: Goal, depth: int = 0) -> Iterator[Goal]:
    """Goals that are linear in the Gram matrix, one of which fails if this one does."""
    with suppress(Unsupported, Undefined):
        if goal.conclusion.op in ("and", "eq", "implies"):
            yield from (case for part in checker.unpack(goal) for case in _cases(part, depth))
            return
        problem = Problem(goal)
        if any(parameter.key[0] == "parameter" for parameter in problem.lowering.parameters):
            raise TooMuchWork("a step that depends on the vectors is not linear in them, at any horizon")
        target = problem.target
        wrong = [
            a.term for m, value in target.items() for a in m if a.key[0] == ("min" if _float(value) > 0 else "max")
        ]
        choices = [c for c in checker.choices(goal) if c in wrong or c.op == "abs"]
        if choices and depth < 2:
            yield from (case for part in checker.cases(goal, choices[0]) for case in _cases(part, depth + 1))
        elif any(atom.square for monomial in target for atom in monomial):
            yield checker.squares(goal)[1]
        else:
            yield goal


def _float(value: Any) -> float:
    return 0.0 if isinstance(value, Ratio) else float(value)


def _instance(problem: Problem, data: Data, numbers: Instances) -> Instances:
    setting, lowering = problem.goal.setting, problem.lowering
    size = max(len(value) for atom, value in data.items() if atom.kind != SCALAR)
    dims = {dim for atom in data for dim in atom.kind.dims}
    dimensions = numbers.dimensions | {dim: size for dim in dims if dim.op == "symbol"}
    empty = Instances({}, {}, dimensions, 1, is_exact=True)
    evaluate = Evaluator(setting, empty)

    def value(term: Term) -> Any:
        total = evaluate.filled(0, term.kind)[0]
        for monomial, factor in lowering(term).items():
            if isinstance(factor, Ratio) or term.kind.dims and len(total) != size:
                raise Unsupported("a point is not rational, or does not fit its dimension")
            total = total + Fraction(int(factor.numerator), int(factor.denominator)) * prod(
                data.get(a, 0) for a in monomial
            )
        return total

    values = {}
    for name, array in numbers.values.items():
        if name in setting.symbols:
            kind = setting.kind_of(name)
            if dims.isdisjoint(kind.dims):
                values[name] = array
            elif kind.name != "vector":
                raise Unsupported("only vectors can change their dimension")
            elif name in setting.sequences:
                values[name] = np.array(
                    [[value(Term("at", (name, build.number(n)), kind)) for n in range(array.shape[1])]]
                )
            else:
                values[name] = value(name)[None]
    if any(of.domain == SCALAR or of.count for of in setting.functions.values()):
        raise Unsupported("only a function of vectors has a table")
    members = {name: Tabulated(of, {}) for name, of in setting.functions.items()}
    instance = Instances(values, dict(members), dimensions, 1, is_exact=True)
    evaluate = Evaluator(setting, instance)
    # The points come in the order in which they were met, so each needs only the rows before it.
    for member in members.values():
        for term in member.of.minimizers:
            _tabulate(member, term, evaluate, value)
    for point in problem.points:
        for name in point.functions:
            _tabulate(members[name], point.term, evaluate, value)
    return instance


def _tabulate(member: Tabulated, term: Term, evaluate: Evaluator, value: Callable[[Term], Any]) -> None:
    point = tuple(evaluate(term)[0])
    member.table[address(point)] = Row(point, value(member.of.at(term)), tuple(value(member.of.at(term, 1))))
