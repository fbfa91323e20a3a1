"""Reads a formula in its setting, proves it, searches it, and gives the verdict."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from lemmata.errors import InternalError, TooMuchWork, Unreadable
from lemmata.notation.printer import latex
from lemmata.notation.reader import read, read_term
from lemmata.notation.tree import MAX_DEPTH, Term, conjuncts, meaning, subterms
from lemmata.proof.finding.prover import Prover
from lemmata.proof.trusted.checker import ABSURD, INEQUALITIES, Certificate, Proof
from lemmata.proof.trusted.goal import Goal, goal_of
from lemmata.search.batches import Origin
from lemmata.search.searcher import Search
from lemmata.settings.classes import Law
from lemmata.settings.given import Clause, read_claim
from lemmata.settings.instances import Instances
from lemmata.settings.quantifiers import is_cut_short
from lemmata.settings.setting import Setting
from lemmata.verdicts.judgement import Counterexample, Judgement, Verdict
from lemmata.verdicts.orders import judge_order
from lemmata.verdicts.witness import describe

MIN_INSTANCES = 100
_THREADS = ThreadpoolController()


@dataclass(frozen=True)
class Question:
    """A formula to judge. `lemmas`, by name, and `points` are hints: they can help a proof, and are never trusted."""

    clauses: tuple[Clause, ...]
    formula: str
    origin: Origin
    lemmas: tuple[tuple[str, "Question"], ...] = ()
    points: tuple[str, ...] = ()


class Workings(NamedTuple):
    """What a verdict rests on. The setting has taken in the premises of the statement."""

    setting: Setting
    statement: Term
    proof: Proof | None
    failure: tuple[Setting, Instances] | None


class Judge:
    """Judges each question once."""

    def __init__(self) -> None:
        self.answers: dict[Question, Judgement] = {}
        self.workings: dict[Question, Workings] = {}

    def __call__(self, question: Question) -> Judgement:
        if question not in self.answers:
            with room():
                self.answers[question] = self._answer(question)
        return self.answers[question]

    def tidy_proof(self, question: Question) -> Proof | None:
        """A checked proof with no fact to spare, for a reader."""
        if self(question).verdict != Verdict.PROVED:
            return None
        with room():
            goal = self._goal(question, *_prepared(*read_claim(question.clauses, question.formula)))
            attempts = (
                Prover(is_tidy).prove(goal, is_thorough) for is_tidy in (True, False) for is_thorough in (False, True)
            )
            return next(filter(None, attempts), None)

    def reading(self, question: Question) -> tuple[Setting, Term]:
        return _prepared(*read_claim(question.clauses, question.formula))

    def variant(self, question: Question, setting: Setting, statement: Term) -> Verdict:
        """The verdict on another statement or setting, with the question's hints and instances."""
        with room(), suppress(TooMuchWork, RecursionError, Unreadable):
            return self._judged(question, *_prepared(setting, statement), is_variant=True).verdict
        return Verdict.INCONCLUSIVE

    def proof(self, question: Question, setting: Setting, statement: Term, is_thorough: bool) -> Proof | None:
        return Prover().prove(self._goal(question, setting, statement), is_thorough)

    def _answer(self, question: Question) -> Judgement:
        try:
            setting, statement = read_claim(question.clauses, question.formula)
        except Unreadable as error:
            return Judgement(Verdict.ILL_FORMED, reason=error.describe(question.formula))
        try:
            judgement = self._judged(question, *_prepared(setting, statement))
        except (TooMuchWork, RecursionError, Unreadable) as error:
            cause = "a recurrence in it never reaches a first term" if isinstance(error, RecursionError) else error
            judgement = Judgement(Verdict.INCONCLUSIVE, reason=f"the formula is past the budget: {cause}")
        return replace(
            judgement,
            formula=latex(statement),
            premises=[latex(premise) for premise in setting.premises if not premise.label],
        )

    def _judged(self, question: Question, setting: Setting, statement: Term, is_variant: bool = False) -> Judgement:
        if setting.uses(["bounded"], statement):
            return judge_order(setting, statement, question.origin)
        if broken := self._broken_fact(question, setting):
            return Judgement(Verdict.INCONCLUSIVE, reason=broken)
        goal, prover = self._goal(question, setting, statement), Prover()
        search = Search(setting, statement, question.origin, shrinks=not is_variant)
        search.sample()
        proof = prover.prove(goal, is_thorough=False)
        if not proof and not search.counterexample and search.valid:
            proof = prover.prove(goal, is_thorough=True)
        if not proof and not search.counterexample:
            search.deepen()
        if not is_variant:
            self.workings[question] = Workings(setting, statement, proof, search.counterexample)
        if search.counterexample:
            counterexample = describe(setting, *search.counterexample, statement)
            if proof:
                raise InternalError(f"`{latex(statement)}` is both proved and refuted. {counterexample.sentence}")
            if is_cut_short(setting):
                cause = (
                    "it fails on first terms that meet the hypotheses, but these may not go on to meet them for ever"
                )
                return Judgement(Verdict.INCONCLUSIVE, reason=f"{cause}. {counterexample.sentence}")
            return Judgement(Verdict.REFUTED, counterexample=counterexample)
        is_a_bound = any(term.op in INEQUALITIES for term in subterms(statement))
        closest = search.closest if is_a_bound else None
        evidence = Judgement(Verdict.TESTED, instances=len(search.seen), left_out=search.left_out, closest=closest)
        if proof and search.has_witness:
            return replace(
                evidence, verdict=Verdict.PROVED, ingredients=sorted({*_ingredients(proof), *_cited_facts(goal, proof)})
            )
        if search.has_witness and search.valid >= MIN_INSTANCES and not search.doubt:
            return evidence
        return Judgement(
            Verdict.INCONCLUSIVE, reason=search.doubt or _why_so_few(search, goal), instances=len(search.seen)
        )

    def _goal(self, question: Question, setting: Setting, statement: Term) -> Goal:
        points = []
        for text in question.points:
            with suppress(Unreadable):
                points.append(read_term(text, setting.scope))
        goal = goal_of(setting, statement)
        laws = [self._law(name, lemma, goal) for name, lemma in question.lemmas]
        goal = replace(goal, lemmas=tuple(filter(None, laws)), points=tuple(points))
        for name, fact in _facts(setting):
            body, free = (fact.args[0], fact.args[1:]) if fact.op == "forall" else (fact, ())
            if body.op == "implies" and body.args[0].free.isdisjoint(free):
                body = body.args[1] if _is_evident(replace(goal, lemmas=(), points=()).showing(body.args[0])) else body
            is_ranged = not free and body.op == "all"
            lemmas = goal.lemmas if is_ranged else (*goal.lemmas, Law(name, free, body))
            goal = replace(goal.showing(goal.conclusion, *[body] * is_ranged), lemmas=lemmas)
        return goal

    def _broken_fact(self, question: Question, setting: Setting) -> str | None:
        """A proof may cite what is stated of a kernel, so the kernel is held to it."""
        for name, fact in _facts(setting):
            if counterexample := _against(*_prepared(setting, fact), question.origin):
                return f"a kernel does not do what is stated of it ({name}). {counterexample.sentence}"
        return None

    def _law(self, name: str, lemma: Question, goal: Goal) -> Law | None:
        """A proved lemma whose setting this one extends. It holds for all values of the vectors that nothing binds."""
        if self(lemma).verdict != Verdict.PROVED:
            return None
        own, statement = self.reading(lemma)
        lacking = [term for term in goal_of(own, statement).hypotheses if term not in goal.hypotheses]
        if not goal.setting.extends(own) or not all(_is_evident(goal.showing(term)) for term in lacking):
            return None
        bound = own.depends(*own.stated, *own.functions, *own.sequences)
        points = [
            p for p, sort in own.symbols.items() if sort == "vector" and p in statement.free - bound and p.kind.dims
        ]
        return Law(name, tuple(points), statement)


@contextmanager
def room() -> Iterator[None]:
    """Walks over the deepest tree need a deeper stack, and overflow in a float is only a value to leave out.

    The matrices are small, so threads would only wait for each other, and make rounding depend on the number of cores.
    """
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 8 * MAX_DEPTH))
    try:
        with np.errstate(all="ignore"), _THREADS.limit(limits=1):
            yield
    finally:
        sys.setrecursionlimit(limit)


@lru_cache(maxsize=256)
def _prepared(setting: Setting, statement: Term) -> tuple[Setting, Term]:
    """The premise of an implication joins the hypotheses, so that instances are built to meet it."""
    while (statement := meaning(statement)).op in ("implies", "forall"):
        if statement.op == "forall":  # it is about all values of its symbols, whatever the setting assumes of them
            free = [term for term in setting.stated if setting.depends(term).isdisjoint(statement.args[1:])]
            setting = setting if len(free) == len(setting.stated) else replace(setting, stated=tuple(free))
        else:
            setting = replace(setting, stated=(*setting.stated, *conjuncts(meaning(statement.args[0]))))
        statement = statement.args[statement.op == "implies"]
    return setting, statement


def _facts(setting: Setting) -> Iterator[tuple[str, Term]]:
    for name, text in setting.facts:
        with suppress(Unreadable):
            yield name, meaning(read(text, setting.scope))


@lru_cache(maxsize=256)
def _is_evident(goal: Goal) -> bool:
    return bool(Prover().prove(goal, is_thorough=False))


@lru_cache(maxsize=256)
def _against(setting: Setting, statement: Term, origin: Origin) -> Counterexample | None:
    search = Search(setting, statement, origin)
    search.sample()
    return describe(setting, *search.counterexample, statement) if search.counterexample else None


def _ingredients(proof: Proof) -> Iterator[str]:
    if not isinstance(proof, Certificate):
        yield from ["induction"] if proof.rule == "induction" else []
        yield from (name for premise in proof.premises for name in _ingredients(premise))
        return
    for summand in proof.summands:
        yield from (proof.problem.fact(citation).name for citation in summand.citations)
        yield from ["a sum of squares"] if summand.square else []


def _why_so_few(search: Search, goal: Goal) -> str:
    for of in search.setting.functions.values():
        if of.slope and "strongly-convex" in of.properties and not search.scored:
            return f"`{of.function.label}` cannot be both strongly convex and Lipschitz on the whole space"
    if not search.scored and Prover().prove(goal.showing(ABSURD), is_thorough=True):
        return "the hypotheses contradict each other, so nothing meets them"
    if not search.scored:
        return "no instance was found that meets the hypotheses"
    if not search.valid and search.setting.uses(["implies"], search.statement):
        return "no instance was found that meets the premise of the implication"
    if not search.valid:
        return "the formula is undefined, or too large for floating point, on every instance that meets the hypotheses"
    if not search.has_witness:
        return "no instance could be shown in exact arithmetic to meet the hypotheses"
    return f"fewer than {MIN_INSTANCES} instances meet the hypotheses"


def _cited_facts(goal: Goal, proof: Proof) -> list[str]:
    """Facts about a range of indices are cited as hypotheses."""
    is_cited = "hypothesis" in _ingredients(proof)
    return [
        name for name, fact in _facts(goal.setting) if is_cited and not any(law.name == name for law in goal.lemmas)
    ]
