"""The order in which proofs are tried: a certificate, then the rules that make one possible."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from lemmata.errors import TooMuchWork, Unreadable
from lemmata.notation import build
from lemmata.notation.tree import Term, substitute, subterms
from lemmata.proof.finding.citing import Selection
from lemmata.proof.finding.identities import Degree, Ingredient, System
from lemmata.proof.finding.offering import Offer, conditions, offers, relevant, selections, with_conditions
from lemmata.proof.finding.potentials import invariants
from lemmata.proof.finding.solver import OUT_OF_RANGE, Budget
from lemmata.proof.finding.templates import INDEX, horizons
from lemmata.proof.trusted import checker
from lemmata.proof.trusted.checker import INEQUALITIES, RULES, Certificate, Proof, Step, Summand
from lemmata.proof.trusted.forms import fingerprint
from lemmata.proof.trusted.goal import Goal, Unsupported
from lemmata.proof.trusted.problem import Problem
from lemmata.proof.trusted.ratios import Ratio, places_in

WORK = 4_000_000
DEGREES = (Degree(0, False), Degree(1, False), Degree(0, True), Degree(1, True), Degree(2, False), Degree(2, True))
# Each stage tries every rule before the next raises the degrees. The first is all that a refuted claim gets.
STAGES = (DEGREES[:3], DEGREES[:4], DEGREES)
MAX_CASES = 3
MANY_POINTS = 12

Move = tuple[str, tuple[Term, ...]]


class Prover:
    """One per claim: it remembers what failed. `is_tidy` drops each fact a proof can spare."""

    def __init__(self, is_tidy: bool = False) -> None:
        self.budget, self.is_tidy, self.stage = Budget(WORK), is_tidy, 0
        self.problems: dict[Goal, Problem] = {}
        self.systems: dict[tuple[Goal, Hashable], tuple[list[Offer], System]] = {}
        self.tried: dict[tuple, Certificate | None] = {}

    def prove(self, goal: Goal, is_thorough: bool) -> Proof | None:
        """A proof that the checker has accepted."""
        self.budget = Budget(_allowance(goal, is_thorough))
        with suppress(TooMuchWork, RecursionError, Unreadable, *OUT_OF_RANGE):
            for self.stage in range(1, len(STAGES)) if is_thorough else [0]:  # noqa: B020
                if (proof := self._prove(goal, ())) and checker.proves(proof, goal):
                    return proof
        return None

    def _prove(self, goal: Goal, used: tuple[str, ...]) -> Proof | None:
        self.budget.spend(500)
        if goal.conclusion.op in ("and", "implies", "all", "in"):
            return self._apply(goal, ("unpack", ()), used)
        problem = None
        with suppress(Unsupported):
            problem = self._problem(goal)
            if not problem.target and problem.relation != "gt" or problem.is_vacuous:
                return Certificate(problem)
            for name, chart in problem.lowering.charts.items():
                if chart.unused and name in goal.setting.depends(goal.conclusion):
                    return self._apply(goal, ("edge", (chart.unused.hypothesis,)), used)
        is_rooted = problem and "squares" not in used and _is_about_roots(problem)  # then squaring is the short way
        proof: Proof | None = self._apply(goal, ("squares", ()), (*used, "squares")) if is_rooted else None
        if proof:
            return proof
        if (
            problem
            and goal.conclusion.op in INEQUALITIES
            and (certificate := self._certify(problem, STAGES[self.stage]))
        ):
            return certificate
        for move in self._moves(goal, problem, used):
            if proof := self._apply(goal, move, (*used, move[0])):
                return proof
        return None

    def _problem(self, goal: Goal) -> Problem:
        if goal not in self.problems:
            self.problems[goal] = Problem(goal)
            self.budget.spend(2000 + 3 * self.problems[goal].lowering.work)
        return self.problems[goal]

    def _moves(self, goal: Goal, problem: Problem | None, used: tuple[str, ...]) -> Iterator[Move]:
        is_equation = goal.conclusion.op == "eq"
        divisors = [term.args[1] for term in subterms(*goal.points, goal.conclusion) if term.op == "div"]
        lengths = [term.args[0] for term in subterms(*divisors) if term.op == "norm" and term.label == "2"]
        if used.count("length") < 2:
            yield from (("length", (vector,)) for vector in lengths[:1] if vector.op != "zero")
        if used.count("cases") < MAX_CASES:
            yield from (("cases", (choice,)) for choice in checker.choices(goal)[:1])
        if is_equation and not (self.stage and horizons(goal)):
            yield "unpack", ()
        if "cases" in used and "absurd" not in used:
            yield "absurd", ()
        if not self.stage or "absurd" in used:
            return
        if problem and "induction" not in used:
            yield from self._inductions(goal, problem)
        if is_equation and horizons(goal):
            yield "unpack", ()
        if not is_equation and used.count("edge") < self.stage and "induction" not in used[:-1]:
            yield from (("edge", (hypothesis,)) for hypothesis in _closed_edges(goal, problem)[:1])

    def _inductions(self, goal: Goal, problem: Problem) -> Iterator[Move]:
        """On the claim itself, then on a potential."""
        for horizon in horizons(goal):
            if isinstance(value := problem.lowering.charts[horizon].value, Ratio):
                least = int(value.top.coeff(1))
                yield "induction", (INDEX, substitute(goal.conclusion, {horizon: INDEX}), build.number(least), horizon)
                if goal.conclusion.op != "eq":
                    for invariant, first in invariants(goal, horizon, least, self.stage == 2, self.budget):
                        yield "induction", (INDEX, invariant, first, horizon)

    def _apply(self, goal: Goal, move: Move, used: tuple[str, ...]) -> Step | None:
        rule, about = move
        try:
            goals = RULES[rule](goal, *about)
        except Unsupported:
            return None
        proofs = {}
        for number in sorted(range(len(goals)), key=lambda n: rule != "induction" or n != 2):  # the step fails first
            if not (proof := self._prove(goals[number], used)):
                return None
            proofs[number] = proof
        return Step(rule, about, tuple(proofs[number] for number in range(len(goals))))

    def _certify(self, problem: Problem, degrees: tuple[Degree, ...]) -> Certificate | None:
        if problem.relation == "eq":
            return None
        target = problem.lowering.cleared(problem.target)
        evident = Certificate(problem, summands=(Summand(target.get((), 0)),))
        if target.keys() == {()} and checker.proves(evident, problem.goal):
            return evident
        for degree, selection in product(degrees, list(selections(problem))):
            is_costly = selection.products or selection.reach is None and len(problem.points) > MANY_POINTS
            if is_costly and not self.stage:
                continue
            facts, system = self._offered(problem, selection)
            key = (system, degree if system.has_parameters else None)
            if key not in self.tried:
                self.tried[key] = self._solve(problem, facts, system, degree)
            if self.tried[key]:
                return self.tried[key]
        return None

    def _offered(self, problem: Problem, selection: Selection) -> tuple[list[Offer], System]:
        if (key := (problem.goal, selection)) not in self.systems:
            before = problem.lowering.work
            facts = with_conditions(problem, relevant(problem, offers(problem, selection)))
            values = [value for fact in facts for value in fact.form.values()]
            self.budget.spend(3 * (problem.lowering.work - before))
            self.budget.spend(sum(100 * len(value.top) if isinstance(value, Ratio) else 10 for value in values))
            same = (
                problem.goal,
                frozenset(fingerprint(fact.form) for fact in facts),
            )
            if same not in self.systems:  # two selections may offer the same facts
                self.systems[same] = facts, _system(problem, facts)
            self.systems[key] = self.systems[same]
        return self.systems[key]

    def _solve(self, problem: Problem, facts: list[Offer], system: System, degree: Degree) -> Certificate | None:
        try:
            identity = system.solve(degree, self.budget) if problem.target else None
        except (TooMuchWork, *OUT_OF_RANGE):
            return None
        if not identity:
            return None
        if self.is_tidy and len(identity.weights) <= 60:
            used = {*identity.weights, *(condition for _, condition, _ in identity.squares)}
            unused = [fact for number, fact in enumerate(facts) if number not in used]
            for spared in sorted((fact for fact in facts if fact not in unused), key=lambda fact: -len(fact.form)):
                fewer = [fact for fact in facts if fact is not spared and fact not in unused]
                if shorter := _system(problem, fewer).solve(degree, Budget(WORK)):
                    facts, identity = fewer, shorter
        summands = [
            replace(facts[number].summand, weight=weight) for number, weight in identity.weights.items() if weight
        ]
        squares = [
            Summand(weight, () if condition is None else facts[condition].summand.citations, square=form)
            for weight, condition, form in identity.squares
        ]
        return Certificate(problem, identity.multiplier, (*summands, *squares))


def _allowance(goal: Goal, is_thorough: bool) -> float:
    """Little is known of a kernel, so little is worth trying, unless the claim is about a recurrence."""
    if not goal.setting.uses(["kernel"], goal.conclusion) or goal.setting.uses(["at"], goal.conclusion):
        return WORK if is_thorough else WORK / 3
    return WORK / (4 if goal.lemmas else 16)


def _system(problem: Problem, facts: list[Offer]) -> System:
    target = Ingredient({None: problem.lowering.cleared(problem.target)}, problem.relation)
    return System(
        problem.lowering,
        target,
        [Ingredient({None: fact.form}, fact.relation) for fact in facts],
        conditions(problem, facts),
    )


def _is_about_roots(problem: Problem) -> bool:
    """Whether every term is a norm or a root, or a constant."""
    roots = {known.place for known in problem.lowering.parameters if known.key[0] == "root"}
    if problem.target.keys() == {()}:
        return bool(roots & places_in(problem.target[()]))
    is_linear = all(len(monomial) == 1 and monomial[0].square for monomial in problem.target if monomial)
    return is_linear and problem.relation != "eq"


def _closed_edges(goal: Goal, problem: Problem | None) -> list[Term]:
    """The hypotheses at whose edge a weight may blow up, or a term be undefined."""
    used = goal.setting.depends(goal.conclusion)
    if problem is None:
        naturals = {name for name in used if goal.setting.symbols.get(name) == "natural"}
        return [h for h in reversed(goal.hypotheses) if h.op in ("le", "ge") and naturals & set(h.args)]
    edges = [chart.near for name, chart in problem.lowering.charts.items() if name in used and chart.near]
    return [edge.hypothesis for edge in reversed(edges) if edge.hypothesis.op in ("le", "ge")]
