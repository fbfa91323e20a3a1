"""Decides a = O(b) from the explicit formulas, as the setting's `\\to` clauses move and all else stays fixed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, islice, pairwise

import numpy as np
import sympy

from lemmata.errors import TooMuchWork, Undecided, Undefined
from lemmata.notation import build
from lemmata.notation.printer import latex
from lemmata.notation.tree import SCALAR, Term, conjuncts, meaning, subterms
from lemmata.proof.finding.wording import Wording
from lemmata.proof.trusted.checker import Certificate, proves
from lemmata.proof.trusted.goal import Unsupported, goal_of
from lemmata.proof.trusted.problem import Problem
from lemmata.search.batches import Origin, batches_of
from lemmata.search.confirming import exact_instance
from lemmata.search.premises import settings_within
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.numbers import Ball, Exact
from lemmata.settings.setting import Setting
from lemmata.settings.truth import is_admissible
from lemmata.verdicts.judgement import Judgement, Verdict
from lemmata.verdicts.witness import describe, shown

INSTANCES = 8
_DISTANCE = sympy.Symbol("n", positive=True)
_ENDS = {True: r"\infty", False: "0"}
FAR = (10**2, 10**4, 10**6, 10**8)
_FUNCTIONS = {"add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow, "sqrt": sympy.sqrt, "exp": sympy.exp}
_FUNCTIONS |= {"log": sympy.log, "abs": sympy.Abs, "min": sympy.Min, "max": sympy.Max}
_FUNCTIONS |= {"neg": lambda a: -a, "div": lambda a, b: a / b, "ceil": sympy.ceiling, "floor": sympy.floor}


def judge_order(setting: Setting, statement: Term, origin: Origin) -> Judgement:
    parts = [part for whole in conjuncts(meaning(statement)) for part in conjuncts(meaning(whole))]
    if not setting.limits or any(part.op != "bounded" for part in parts):
        advice = r"an order of growth needs a link of its own, and a clause such as `T \to \infty` or `\epsilon \to 0`"
        return Judgement(Verdict.INCONCLUSIVE, reason=advice)
    ratios = [build.div(*part.args) for part in parts]
    instances = list(islice(_instances(setting, ratios, origin), INSTANCES))
    if not instances:
        return Judgement(Verdict.INCONCLUSIVE, reason="no instance meets the hypotheses all the way to the limit")
    if all(_is_constant(setting, ratio) for ratio in ratios):
        return Judgement(
            Verdict.PROVED, ingredients=["the ratio of the two sides does not move"], instances=len(instances)
        )
    paths = [some for size in range(1, len(setting.limits) + 1) for some in combinations(setting.limits, size)]
    for (within, instance), ratio, moving in ((i, r, p) for i in instances for r in ratios for p in paths):
        limit, values = _limit(within, instance, ratio, moving), _along(within, instance, ratio, moving)
        if limit is not None and values and limit.is_infinite and all(a < b for a, b in pairwise(values[1:])):
            return _refutation(setting, within, instance, ratio, moving, values)
        if limit is None or not limit.is_finite:
            return Judgement(Verdict.INCONCLUSIVE, reason="the limit of the ratio of the two sides could not be found")
    return Judgement(
        Verdict.TESTED,
        reason="the ratio of the two sides has a finite limit on each instance tried",
        instances=len(instances),
    )


def _instances(setting: Setting, ratios: list[Term], origin: Origin) -> Iterator[tuple[Setting, Instances]]:
    """A plain one, those with each number large and small, then others. On each the hypotheses hold far along."""
    for within in settings_within(setting, origin):
        batches = list(batches_of(within, origin))
        rows = [(batch, row) for batch in batches for row in range(min(16, batch.instances.count))]
        used = [name for name in within.symbols if name in within.depends(*ratios) - within.limits.keys()]
        groups = [rows[:16]]
        for name in used:
            if name.kind == SCALAR and name not in within.dimensions:
                ranked = sorted(rows, key=lambda pair: pair[0].instances.values[name][pair[1]])  # noqa: B023
                groups += [ranked[-len(ranked) // 8 :][:16], ranked[len(ranked) // 8 :][:16]]
        for group in [*groups, *(rows[start : start + 16] for start in range(len(rows) - 16, 0, -48))]:
            for batch, row in group:
                with suppress(Undefined, Undecided):
                    instance = exact_instance(batch.row(row), 0.03)
                    if all(any(_along(within, instance, ratio, tuple(setting.limits))) for ratio in ratios):
                        yield within, instance
                        break


def _moved(setting: Setting, instance: Instances, moving: tuple[Term, ...], distance: int) -> Instances:
    values = {name: Fraction(distance) ** (1 if setting.limits[name] else -1) for name in moving}
    return instance.with_values({name: np.array([value], dtype=object) for name, value in values.items()})


def _along(setting: Setting, instance: Instances, ratio: Term, moving: tuple[Term, ...]) -> list[Exact]:
    """The size of the ratio at points further and further out, or nothing if the hypotheses fail there."""
    far = [_moved(setting, instance, moving, distance) for distance in FAR]
    with suppress(Undefined, Undecided, TooMuchWork):
        if all(is_admissible(setting, point) for point in far):
            return [abs(Evaluator(setting, point)(ratio)[0]) for point in far]
    return []


def _is_constant(setting: Setting, ratio: Term) -> bool:
    """Whether the checker accepts that it equals a term in which nothing moves."""
    with suppress(Unsupported, TooMuchWork):
        problem = Problem(goal_of(setting, build.compare("ge", ratio, build.ZERO)))
        value = Wording(problem.lowering).form(problem.target)
        if setting.depends(value).isdisjoint(setting.limits):
            same = Problem(goal_of(setting, build.compare("eq", ratio, value)))
            return not same.is_undefined and not same.target and proves(Certificate(same), same.goal)
    return False


def _limit(setting: Setting, instance: Instances, ratio: Term, moving: tuple[Term, ...]) -> sympy.Expr | None:
    evaluate = Evaluator(setting, instance)

    def convert(term: Term) -> sympy.Expr:
        if (term := meaning(term)) in moving:
            return _DISTANCE if setting.limits[term] else 1 / _DISTANCE
        if setting.depends(term).isdisjoint(moving) and not isinstance(value := evaluate(term)[0], Ball):
            return sympy.Rational(value.numerator, value.denominator)
        if term.op == "norm" and setting.depends(term).isdisjoint(moving):
            return sympy.sqrt(convert(build.power(term, build.TWO)))
        if term.op not in _FUNCTIONS:
            raise Unsupported("only explicit formulas have a limit")
        arguments = [convert(arg) for arg in term.args]
        if term.op == "pow" and arguments[0].is_negative and arguments[0].is_number and not _is_in_a_sum(ratio, term):
            arguments[0] = -arguments[0]  # only the size of the ratio matters
        return _FUNCTIONS[term.op](*arguments)

    with suppress(Unsupported, ArithmeticError, NotImplementedError, TypeError, ValueError, sympy.PoleError):
        return _at_infinity(convert(ratio).as_independent(_DISTANCE, as_Add=False)[1])
    return None


@lru_cache(maxsize=1024)
def _at_infinity(moving: sympy.Expr) -> sympy.Expr:
    """It comes without its constant factor, so that many instances share one limit."""
    return sympy.limit(moving, _DISTANCE, sympy.oo)


def _is_in_a_sum(root: Term, term: Term) -> bool:
    return any(
        term in subterms(*part.args) for part in subterms(root) if part.op in ("add", "exp", "log", "min", "max")
    )


def _refutation(
    setting: Setting, within: Setting, instance: Instances, ratio: Term, moving: tuple[Term, ...], values: list[Exact]
) -> Judgement:
    furthest = _moved(within, instance, moving, FAR[-1])
    found = describe(setting, within, furthest, build.compare("le", *ratio.args))
    path = " and ".join(rf"${name.label} \to {_ENDS[setting.limits[name]]}$" for name in moving)
    sizes = ", ".join(f"${shown(value, is_exact=False)}$" for value in values)
    growth = f" As {path}, by factors of 100 up to there, ${latex(ratio)}$ is {sizes}, and its limit is infinite."
    return Judgement(Verdict.REFUTED, counterexample=replace(found, sentence=found.sentence + growth))
