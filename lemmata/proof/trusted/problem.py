"""A goal as algebra: one form that must not be negative, and numbered facts that are not."""

from collections.abc import Hashable
from contextlib import nullcontext, suppress
from functools import cached_property
from typing import NamedTuple

from sympy import QQ

from lemmata.errors import Undefined
from lemmata.notation import build
from lemmata.notation.tree import COMPARISONS, SCALAR, Term, family, substitute, subterms
from lemmata.proof.trusted import facts, steps, sums
from lemmata.proof.trusted.forms import Form, Sign, combination, frozen
from lemmata.proof.trusted.goal import Goal, Ranges, Source, Unsupported
from lemmata.proof.trusted.lowering import Lowering


class Point(NamedTuple):
    """`functions` are those that the claim applies to it; none for a point that is only a hint."""

    term: Term
    ranges: Ranges
    functions: frozenset[Term]
    subgradient: Hashable = None  # the name of the subgradient to use there, if it is not the one that ∇f denotes


class Citation(NamedTuple):
    """A source at some points. It may be squared, and weighted by a parameter before it is summed over its ranges."""

    source: int
    points: tuple[int, ...] = ()
    weight: int | None = None
    squared: bool = False


class Fact(NamedTuple):
    """`form` is positive, non-negative or zero, as `relation` says: `gt`, `ge` or `eq`."""

    name: str
    statement: Term
    relation: str
    form: Form


class Problem:
    def __init__(self, goal: Goal) -> None:
        if goal.conclusion.op not in COMPARISONS or goal.conclusion.op == "ne":
            raise Unsupported("the conclusion is not a comparison")
        self.goal, self.lowering = goal, Lowering(goal)
        self.relation = _relation(goal.conclusion)
        self.known: dict[Citation, Fact] = {}
        self.is_undefined = False
        try:
            self.target = self.lowering.reduced(self.lowering(build.slack(goal.conclusion)))
        except Undefined:
            self.target, self.is_undefined = {}, True

    @cached_property
    def sources(self) -> list[Source]:
        lowering = self.lowering
        assumed = list(facts.assumptions(self.goal))
        for source in assumed:
            with suppress(Unsupported, Undefined):
                self._lowered(source, source.statement, source.ranges)
        for point in self._extra_points():
            with suppress(Unsupported, Undefined), lowering.surely_defined():
                lowering(point)
        assumed += facts.instances(self.goal, lowering, assumed)
        for source in assumed:
            with suppress(Unsupported, Undefined):
                self._lowered(source, source.statement, source.ranges)
        known = [*steps.optimality(self.goal, lowering), *facts.mathematics(self.goal, lowering)]
        for source in known:
            if source.topic == "basic":  # it may bring new points
                with suppress(Unsupported, Undefined):
                    self._lowered(source, source.statement, source.ranges)
        return [*assumed, *known, *facts.laws(self.goal, lowering)]

    @cached_property
    def points(self) -> list[Point]:
        """Each distinct point once. Only terms that are surely defined get here."""
        lowering, found = self.lowering, dict[tuple, Point]()
        self.sources  # noqa: B018 (the sources meet points of their own)
        applied = [
            Point(term.args[1], lowering.ranges_of(term.args[1], ranges), frozenset([family(term.args[0])]), term.label)
            for term, ranges in lowering.seen
            if term.op in ("call", "gradient", "hessian")
        ]
        hints = [Point(term, (), frozenset()) for term in self._extra_points() if (term, ()) in lowering.seen]
        for point in applied + hints:
            key = (frozen(lowering.seen[point.term, point.ranges]), point.term.kind, point.ranges, point.subgradient)
            old = found.get(key, point)
            found[key] = old._replace(functions=old.functions | point.functions)
        return list(found.values())

    def _extra_points(self) -> list[Term]:
        setting = self.goal.setting
        used = setting.depends(self.goal.conclusion, *self.goal.hypotheses)
        return [
            *self.goal.points,
            *(point for name, of in setting.functions.items() if name in used for point in of.minimizers),
        ]

    @cached_property
    def is_vacuous(self) -> bool:
        """Whether a term is nowhere defined, or a hypothesis plainly false."""
        if self.is_undefined:
            return True
        for number, source in enumerate(self.sources):
            if source.topic == "hypothesis" and not source.points and not source.ranges:
                with suppress(Unsupported):
                    if self._is_false(self.fact(Citation(number))):
                        return True
        return False

    def _is_false(self, fact: Fact) -> bool:
        if fact.statement.args[0].kind != SCALAR:
            return False
        opposite = self.lowering.form_sign(combination([(QQ(-1), fact.form)]))
        if fact.relation == "eq":
            return Sign.POSITIVE in (opposite, self.lowering.form_sign(fact.form))
        return opposite >= (Sign.NONNEGATIVE if fact.relation == "gt" else Sign.POSITIVE)

    def fact(self, citation: Citation) -> Fact:
        if citation not in self.known:
            try:
                self.known[citation] = self._cited(citation)
            except Undefined as error:
                raise Unsupported(str(error)) from None
        return self.known[citation]

    def _cited(self, citation: Citation) -> Fact:
        source, points = self.sources[citation.source], [self.points[number] for number in citation.points]
        if [point.term.kind for point in points] != [name.kind for name in source.points]:
            raise Unsupported("the points do not fit the law")
        spans = {ranges for ranges in (source.ranges, *(point.ranges for point in points)) if ranges}
        if len(spans) > 1:
            raise Unsupported("the points run over different ranges")
        ranges = spans.pop() if spans else ()
        statement = source.statement
        for name, point in zip(source.points, points, strict=True):
            # A class's laws hold for every subgradient; other laws only speak of the one that ∇f denotes.
            if point.subgradient and source.topic in ("definition", "derived"):
                gradients = [t for t in subterms(statement) if t.op == "gradient" and t.args[1] is name]
                statement = substitute(statement, {t: Term(t.op, t.args, t.kind, point.subgradient) for t in gradients})
        statement = substitute(statement, dict(zip(source.points, (p.term for p in points), strict=True)))
        if citation.squared:
            small, large = build.rearranged(statement)
            with self.lowering.surely_defined(*ranges):
                if statement.op == "eq" or not self.lowering.sign_of(small):
                    raise Unsupported("only a comparison of non-negative sides can be squared")
            statement = build.compare("le", build.power(small, build.TWO), build.power(large, build.TWO))
        if citation.weight is not None:
            weight = self.lowering.parameters[citation.weight].term
            with self.lowering.surely_defined(*ranges):
                if not ranges or not self.lowering.sign_of(weight):
                    raise Unsupported("a weight must not be negative")
            statement = statement.with_args(*(build.mul(weight, side) for side in statement.args))
        relation = "ge" if ranges and statement.op != "eq" else _relation(statement)
        return Fact(source.name, *self._lowered(source, statement, ranges, relation))

    def _lowered(self, source: Source, statement: Term, ranges: Ranges, relation: str = "") -> tuple[Term, str, Form]:
        for index, last in reversed(ranges):
            statement = statement.with_args(*(sums.over(index, last, s) for s in statement.args))
        with nullcontext() if source.is_vouched and not ranges else self.lowering.surely_defined():
            return statement, relation, self.lowering(build.slack(statement))


def _relation(comparison: Term) -> str:
    return {"lt": "gt", "le": "ge"}.get(comparison.op, comparison.op)
