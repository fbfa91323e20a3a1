"""A rate over the steps: the bound, real runs, and the worst case.

All three are for the same numbers. A run is drawn only if its own bound is no weaker than the one that is drawn.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np

from lemmata.notation import build
from lemmata.notation.printer import latex
from lemmata.notation.tree import SCALAR, Term, meaning, subterms, summands
from lemmata.proof.finding.solver import Budget
from lemmata.proof.finding.templates import horizons
from lemmata.proof.trusted.goal import goal_of
from lemmata.search.batches import Batch, Origin, batches_of
from lemmata.search.confirming import exact_instance
from lemmata.search.premises import settings_within
from lemmata.search.shrinking import awkwardness
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.numbers import Array
from lemmata.settings.setting import Setting
from lemmata.settings.truth import holds
from lemmata.verdicts.exhibits import Curve, Picture, Role, Violation
from lemmata.verdicts.pictures.tracing import (
    NO_VALUE,
    apart,
    equations,
    followers,
    in_floats,
    number,
    rounded,
    traced,
    with_moved,
)
from lemmata.verdicts.pictures.worst import greatest, has_worst_case

STEPS = 12
LEAST_STEPS = 4  # fewer make no curve
WORST_PLACES = (0, 1, 2, 3, 4, 6, 9, 12)  # among the steps that are drawn
WORK = 1_000_000
BATCHES, ROWS, RUNS = 12, 32, 5
SLACK = 1e-4  # of the solver's answers


class Rate(NamedTuple):
    """`quantity` comes from running a recurrence for `counter` steps. `bound` is a formula in that number."""

    quantity: Term
    relation: str
    bound: Term
    counter: Term

    @property
    def is_upper(self) -> bool:
        return self.relation in ("le", "lt")


def rate_of(setting: Setting, statement: Term) -> Rate | None:
    if statement.op not in ("le", "lt", "ge", "gt") or statement.args[0].kind != SCALAR:
        return None
    counters = [name for name in horizons(goal_of(setting, statement)) if name not in setting.dimensions]
    mirrored = statement.op.translate(str.maketrans("lg", "gl"))
    for counter in counters:
        for relation, (quantity, bound) in ((statement.op, statement.args), (mirrored, statement.args[::-1])):
            if counter in bound.free and _motion(setting, quantity, counter) > _motion(setting, bound, counter):
                # f(x_T) ≤ f(x*) + ... is a rate for the gap.
                signed = [part if sign > 0 else build.neg(part) for sign, part in summands(bound)]
                levels = [part for part in signed if meaning(part).op == "call" and counter not in part.free]
                rest = build.add(*(part for part in signed if part not in levels)) if levels else bound
                return Rate(build.add(quantity, *map(build.neg, levels)), relation, rest, counter)
    return None


def _motion(setting: Setting, side: Term, counter: Term) -> int:
    """0 for a closed form in the counter, 1 if it runs a recurrence of numbers, and 2 if it runs a method."""
    moving = [term.args[0] for term in subterms(side) if term.op == "at" and term.args[1].free]
    names = setting.depends(*moving) if counter in side.free else ()
    recurrences = [own for name in names if (own := setting.sequences.get(name)) and own.body and own.terms]
    return bool(recurrences) + any(own.kind != SCALAR or setting.uses(["gradient"], *moving) for own in recurrences)


def rate_picture(
    declared: Setting, statement: Term, origin: Origin, counterexample: tuple[Setting, Instances] | None
) -> Picture | None:
    """With the numbers of the counterexample, if there is one, and otherwise with plain ones."""
    if not (rate := rate_of(declared, statement)) or not (within := settings_within(declared, origin)):
        return None
    setting, failure = counterexample or (within[0], None)
    batches = [_first_rows(batch) for batch in islice(batches_of(setting, origin), BATCHES)]
    if not (chosen := failure or _plainest(rate, batches)):
        return None
    exact, violation = Evaluator(setting, chosen), None
    if failure:
        violation = Violation(*(number(exact, term) for term in (rate.counter, rate.quantity, rate.bound)))
    last = int(violation.x) if violation else 0
    steps = np.unique([*np.rint(np.linspace(0, max(STEPS, last), STEPS + 1)), last])
    bound = np.array([_bound_at(setting, rate, chosen, step) for step in steps])
    if np.isfinite(bound).sum() < LEAST_STEPS or (bound < 0).any():
        return None
    used = setting.depends(statement, *setting.stated) - {rate.counter, *followers(setting, rate.counter)}
    names = [name for name in setting.symbols if name in used and name in chosen.values]
    runs = _runs(setting, rate, _alike(setting, rate, chosen, names, batches), steps, bound)
    worst = _worst(declared, statement, rate, chosen, steps, bound)
    least = np.nan_to_num(runs, nan=-np.inf).max(axis=0, initial=-np.inf)
    # It cannot lie under a run, nor over a bound that holds. If it is far off, the SDP knows less than the setting.
    error = np.fmax(least - worst, np.nan if failure else worst - bound) / bound
    worst[(error > SLACK) | (error > 100 * SLACK).any()] = np.nan
    worst = worst if failure else np.minimum(worst, bound)
    curves = [Curve(Role.RUN, f"runs of ${latex(rate.quantity)}$", steps.tolist(), run.tolist()) for run in runs]
    if (known := np.isfinite(worst)).sum() > 1:
        curves.append(Curve(Role.WORST, "the worst case", steps[known].tolist(), worst[known].tolist()))
    if not curves:
        return None
    fixed = equations(exact, [name for name in names if name.kind == SCALAR or name in setting.depends(rate.bound)])
    caption = (
        f"The rate over the steps{fixed}. {_summary(rate, curves, dict(zip(steps, bound, strict=True)), violation)}"
    )
    curves.append(Curve(Role.BOUND, f"the bound ${latex(rate.bound)}$", steps.tolist(), bound.tolist()))
    return Picture(caption, latex(rate.counter), curves, violation=violation, is_rate=True)


def _first_rows(batch: Batch) -> Batch:
    return replace(batch, instances=batch.instances.rows(np.arange(min(ROWS, batch.instances.count))))


def _summary(rate: Rate, curves: list[Curve], bound: dict[float, float], violation: Violation | None) -> str:
    """Of the counterexample; or else of the last step of the worst case, or of the run nearest to the bound."""
    if violation:
        step, value, what = violation.x, violation.value, "the counterexample has"
    else:
        curve, what = (curves[-1], "the worst case is") if curves[-1].role == Role.WORST else (curves[0], "a run has")
        step, value = max(point for point in zip(curve.x, curve.y, strict=True) if np.isfinite(point[1]))
    actual, level = apart(violation) if violation else (rounded(value), rounded(bound[step]))
    claimed = f"the {'upper' if rate.is_upper else 'lower'} bound is ${level}$"
    return f"At ${latex(rate.counter)} = {int(step)}$, {claimed}, and {what} ${actual}$."


def _plainest(rate: Rate, batches: list[Batch]) -> Instances | None:
    """Among the instances on which both sides stay positive and the bound moves."""
    found = []
    steps = np.array([1, 2, LEAST_STEPS, STEPS // 2, STEPS])
    for batch in batches:
        with suppress(*NO_VALUE):
            run, bound = traced(batch.setting, batch.instances, rate.counter, steps, rate.quantity, rate.bound)
            merit = 2 * (bound > 0).sum(axis=1) + (run > 1e-9 * bound).sum(axis=1) + (bound[:, -1] < bound[:, -2])
            names = [name for name in batch.names(rate.bound) if name in batch.setting.symbols]
            numbers = [name for name in batch.setting.symbols if name.kind == SCALAR and name in batch.instances.values]
            cost = awkwardness(batch, [name for name in dict.fromkeys(names + numbers) if name is not rate.counter])
            row = int(np.lexsort([cost, -merit])[0])
            found.append((-merit[row], cost[row], batch.row(row)))
    with suppress(*NO_VALUE):
        return exact_instance(min(found, key=lambda entry: entry[:2])[2]) if found else None
    return None


def _bound_at(setting: Setting, rate: Rate, chosen: Instances, step: float) -> float:
    """NaN where the claim says nothing. Only hypotheses on numbers are asked, since a table soon ends."""
    with suppress(*NO_VALUE):
        evaluate = with_moved(setting, chosen, rate.counter, np.array([Fraction(step)], dtype=object))
        about = [h for h in goal_of(setting, rate.quantity).hypotheses if rate.counter in h.free]
        about = [h for h in about if h.args[0] not in followers(setting, rate.counter) or h.op != "eq"]
        if all(holds(evaluate, h) for h in about if not setting.uses(["at", "call", "gradient"], h)):
            return number(evaluate, rate.bound)
    return np.nan


def _alike(
    setting: Setting, rate: Rate, chosen: Instances, names: list[Term], batches: list[Batch]
) -> Iterator[Instances]:
    """The instance itself, then other functions with its numbers and, where they fit, its points."""
    own = in_floats(chosen)
    yield own
    numbers = [name for name in names if name.kind == SCALAR]
    for batch in batches:
        some = batch.instances
        shared = [name for name in names if own.values[name].shape[1:] == some.values[name].shape[1:]]
        shared = [name for name in shared if name not in batch.settle.fixed]  # what a kernel drew belongs together
        some = some.with_values({name: own.values[name].repeat(some.count, axis=0) for name in shared})
        if settled := batch.varied(some):
            same = [np.isclose(settled.instances.values[name], own.values[name], 1e-9, 0) for name in numbers]
            if len(rows := np.flatnonzero(np.all([np.ones(settled.instances.count), *same], axis=0))):
                yield settled.instances.rows(rows)


def _runs(setting: Setting, rate: Rate, groups: Iterator[Instances], steps: Array, bound: Array) -> Array:
    """The run that comes nearest to the bound, and a few that are spread out behind it."""
    found = [np.zeros((0, len(steps)))]
    for instances in groups:
        with suppress(*NO_VALUE):
            run, own = traced(setting, instances, rate.counter, steps, rate.quantity, rate.bound)
            is_weaker = (own - bound) * (1 if rate.is_upper else -1) > 1e-9 * np.abs(bound)
            run = np.where(np.isnan(own + bound), np.nan, run)
            found.append(run[~is_weaker.any(axis=1) & (np.isfinite(run).sum(axis=1) >= LEAST_STEPS)])
    runs = np.concatenate(found)
    nearness = np.nanmean(np.arcsinh(runs / (np.abs(bound) + 1e-300)), axis=1).round(4)
    ranked = np.unique(nearness * (-1 if rate.is_upper else 1), return_index=True)[1]
    return runs[ranked[np.unique((np.linspace(0, 0.9, RUNS) ** 2 * len(ranked)).astype(int))]] if len(runs) else runs


def _worst(setting: Setting, statement: Term, rate: Rate, chosen: Instances, steps: Array, bound: Array) -> Array:
    worst, budget = np.full(len(steps), np.nan), Budget(WORK)
    numbers = {n: array[0] for n, array in chosen.values.items() if n in setting.symbols and n.kind == SCALAR}
    numbers = {name: value for name, value in numbers.items() if name not in followers(setting, rate.counter)}
    if rate.is_upper and has_worst_case(setting, statement) and all(isinstance(v, Fraction) for v in numbers.values()):
        places = [place for place in WORST_PLACES if bound[place] > 0]
        for count, place in enumerate(places):
            pinned = numbers | {rate.counter: Fraction(steps[place])}
            worst[place] = greatest(setting, rate.quantity, rate.bound, bound[place], pinned, budget)
            if count > 1 and np.isnan(worst[place]):
                break
    return worst
