"""The facts offered to the solver: the few plain ones first, so that proofs stay short and are not circular."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

from sympy import QQ

from lemmata.notation.tree import SCALAR
from lemmata.proof.finding.citing import FEW_POINTS, MAX_CITATIONS, PLAIN, STRONGEST, Selection, citations
from lemmata.proof.trusted.checker import Summand
from lemmata.proof.trusted.facts import SQUARE
from lemmata.proof.trusted.forms import Form, constant, fingerprint
from lemmata.proof.trusted.goal import Unsupported
from lemmata.proof.trusted.problem import Problem
from lemmata.proof.trusted.ratios import lifted, places_in

MAX_PRODUCTS = 400
MAX_CONDITIONS = 6
MAX_OTHERS = 30


class Offer(NamedTuple):
    summand: Summand
    form: Form
    relation: str


def selections(problem: Problem) -> Iterator[Selection]:
    topics = {source.topic for source in problem.sources}
    if "lemma" in topics:
        yield Selection(PLAIN)
    if "derived" not in topics or len(problem.points) <= 3:
        yield Selection(PLAIN | {"definition"})
    if "derived" in topics:
        if len(problem.points) > FEW_POINTS:
            yield Selection(STRONGEST, reach=1)
        yield Selection(STRONGEST)
    goal = problem.goal
    said = [goal.conclusion, *goal.hypotheses, *(law.statement for law in goal.lemmas)]
    has_growth = goal.setting.uses(["exp", "log"], *said) or any(p.key[0] == "exp" for p in problem.lowering.parameters)
    growth = frozenset({"growth"} if has_growth else ())
    if growth:
        yield Selection(STRONGEST | {"growth"})
    if growth and "finer growth" in topics:
        yield Selection(STRONGEST | {"growth", "finer growth"})
    if len(problem.points) <= FEW_POINTS and is_nonlinear(problem):
        yield Selection(STRONGEST | {"norms"})
        yield Selection(STRONGEST | {"norms"} | growth, products=True)


def is_nonlinear(problem: Problem) -> bool:
    """Whether norms or products of atoms occur, or a claim about numbers has hypotheses that might be multiplied."""
    assumed = [offer.form for offer in _cited(problem, Selection(frozenset({"hypothesis", "lemma"})))]
    if problem.target.keys() <= {()} and len(assumed) > 1:
        return True
    is_stepping = any(term.op == "at" for term, _ in problem.lowering.seen) and problem.points
    forms = [problem.target, *([] if is_stepping else assumed)]
    return any(len(monomial) > 1 or monomial and monomial[0].square for form in forms for monomial in form)


def offers(problem: Problem, selection: Selection) -> list[Offer]:
    """Each distinct fact that says something, cleared of its denominators."""
    cited = _cited(problem, selection)
    facts = [offer for offer in cited if not _is_array(offer.form)]
    facts += [paired for offer in cited if _is_array(offer.form) for paired in _paired(problem, offer)]
    atoms = sorted({atom for form in (problem.target, *(f.form for f in facts)) for m in form for atom in m})
    signed: list[Form] = [{(atom,): QQ(1)} for atom in atoms if atom.sign and atom.key[0] != "gram"]
    lengths = [Offer(Summand(QQ(1), cofactor=form), form, "ge") for form in signed]
    if selection.products:
        facts += _products(problem, combinations(facts + lengths, 2))
    elif "norms" in selection.topics:
        short = [fact for fact in facts if all(not monomial or monomial[0].key[0] != "gram" for monomial in fact.form)]
        facts += _products(problem, [*combinations(lengths, 2), *product(short, lengths)])
    facts += lengths
    return facts + [Offer(Summand(QQ(1)), constant(1), "gt")] * (problem.relation == "gt")


def _cited(problem: Problem, selection: Selection) -> list[Offer]:
    lowering, found = problem.lowering, dict[tuple, Offer]()
    for citation in citations(problem, selection):
        with suppress(Unsupported):
            if citation.squared and not _has_roots(problem.fact(citation._replace(squared=False)).form, problem):
                continue
            fact = problem.fact(citation)
            form = lowering.cleared(fact.form)
            is_evident = (
                fact.relation != "eq" and form.keys() == {()} and lowering.form_sign(form) > (fact.relation == "gt")
            )
            # The solver finds any square by itself, unless it is summed or its direction moves with the parameters.
            is_plain_square = fact.name == SQUARE and not problem.sources[citation.source].ranges and not _bends(form)
            if form and not is_evident and not is_plain_square:
                found.setdefault(
                    (fingerprint(form), fact.relation), Offer(Summand(QQ(1), (citation,)), form, fact.relation)
                )
        if len(found) > MAX_CITATIONS:
            break
    return list(found.values())


def _bends(form: Form) -> bool:
    return len({frozenset(lifted(value).top) for value in form.values()}) > 1


def _paired(problem: Problem, equation: Offer) -> list[Offer]:
    """An equation of vectors, in its inner product with each vector."""
    kind = next(atom.kind for atom in next(iter(equation.form)) if atom.kind != SCALAR)
    atoms = [atom for atom in problem.lowering.atoms.values() if atom.kind == kind and not atom.moves_with]
    vectors: list[Form] = [{(atom,): QQ(1)} for atom in atoms if kind.name == "vector"]
    return [
        Offer(replace(equation.summand, cofactor=v), problem.lowering.times(equation.form, v), "eq") for v in vectors
    ]


def _is_array(form: Form) -> bool:
    return any(atom.kind != SCALAR for atom in next(iter(form)))


def _has_roots(form: Form, problem: Problem) -> bool:
    places = {place for value in form.values() for place in places_in(value)}
    return any(a.square for m in form for a in m) or any(
        problem.lowering.parameters[n].key[0] == "root" for n in places
    )


def _products(problem: Problem, pairs: Iterable[tuple[Offer, Offer]]) -> list[Offer]:
    """Those with the fewest terms first."""
    lowering, products = problem.lowering, []
    for first, second in sorted(pairs, key=lambda pair: len(pair[0].form) * len(pair[1].form))[:MAX_PRODUCTS]:
        cofactors = [offer.summand.cofactor for offer in (first, second) if offer.summand.cofactor]
        relations = {first.relation, second.relation}
        if len(cofactors) > 1 and "eq" in relations:
            continue
        relation = "eq" if "eq" in relations else "gt" if relations == {"gt"} else "ge"
        cofactor = reduce(lowering.times, cofactors) if cofactors else None
        form = lowering.reduced(lowering.times(first.form, second.form))
        if form and lowering.common_denominator(form) == 1:
            summand = Summand(QQ(1), first.summand.citations + second.summand.citations, cofactor=cofactor)
            products.append(Offer(summand, form, relation))
    return products


def conditions(problem: Problem, facts: list[Offer]) -> list[int]:
    """The facts on parameters alone, such as e^-c ≥ 1 - c, that may multiply the others. The simplest few."""
    if problem.target.keys() <= {()}:
        return []
    places = [
        n
        for n, fact in enumerate(facts)
        if fact.form.keys() == {()} and fact.relation != "eq" and fact.summand.citations
    ]
    wanted = {place for value in problem.target.values() for place in places_in(value)}
    return sorted(places, key=lambda n: len(places_in(facts[n].form[()]) - wanted))[:MAX_CONDITIONS]


def with_conditions(problem: Problem, facts: list[Offer]) -> list[Offer]:
    others = [fact for fact in facts if fact.form.keys() != {()}]
    return facts + _products(problem, product([facts[n] for n in conditions(problem, facts)], others[:MAX_OTHERS]))


def relevant(problem: Problem, facts: list[Offer]) -> list[Offer]:
    """Those that are linked to the target by a chain of shared unknowns."""

    def unknowns(form: Form) -> set:
        atoms = {part for m in form for atom in m for part in (atom.key[1:] if atom.key[0] == "gram" else [atom])}
        atoms |= {part for m in form for atom in m if atom.square for part in unknowns(atom.square)}
        return atoms | {("power", place) for value in form.values() for place in places_in(value)}

    reached, pending = unknowns(problem.target), [(unknowns(offer.form), n) for n, offer in enumerate(facts)]
    if not reached:
        return facts
    while linked := [names for names, _ in pending if names & reached]:
        pending = [(names, n) for names, n in pending if not names & reached]
        reached = reached.union(*linked)
    left_out = {n for names, n in pending if names}
    return [offer for n, offer in enumerate(facts) if n not in left_out]
