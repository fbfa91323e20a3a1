"""Sums, products and extremes over a range. A sum of unknown length is linear: what does not move comes outside."""

from collections import defaultdict
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING

from sympy import QQ, bernoulli

from lemmata.errors import TooMuchWork
from lemmata.notation import build
from lemmata.notation.tree import SCALAR, Term, substitute, variable
from lemmata.proof.trusted.forms import Form, Monomial, Sign, coefficient_of, combination, constant, frozen
from lemmata.proof.trusted.goal import Unsupported, shifted
from lemmata.proof.trusted.ratios import RING, Coefficient, Ratio, lifted, places_in, raised, ratio

if TYPE_CHECKING:
    from lemmata.proof.trusted.lowering import Lowering

MAX_WRITTEN_OUT = 500
OUTCOME = r"\omega"
FIRST_OUTCOME = variable("{" + OUTCOME + "}")


def lower(lowering: "Lowering", term: Term) -> Form:
    index, first, last, body = term.args
    if term.op == "mean":
        return _mean(lowering, term)
    if term.op == "sum" and first is build.ONE and (last,) == (lowering.setting.scope.chance or ())[1:]:
        return lowering.times(lowering(last), _mean(lowering, term))
    ends = [coefficient_of(lowering(end)) for end in (first, last)]
    if not all(map(lowering.is_whole, ends)):
        raise Unsupported("the ends of a range are not evidently whole")
    length = ends[1] - ends[0] + 1  # type: ignore[operator]
    if isinstance(length, Ratio) and not lowering.sign(length):
        raise Unsupported("a range might run backwards")
    known = max(0, int(lifted(length).top.coeff(1)))
    if known > MAX_WRITTEN_OUT:
        raise TooMuchWork("a sum has too many terms")
    # The last terms are written out, so that the sums up to T and up to T + 1 share the rest.
    written = [substitute(body, {index: shifted(last, -back)}) for back in reversed(range(known))]
    if term.op in ("least", "greatest"):
        if not isinstance(length, Ratio) and written:
            return lowering(build.apply("min" if term.op == "least" else "max", *written))
        lowering.require(known > 0, "a range is not empty")
        known, written = 0, []
    parts = [lowering(part) for part in written]
    if isinstance(length, Ratio):
        parts.append(_of_unknown_length(lowering, term, length - known, shifted(build.sub(last, first), -known)))
    elif term.op in ("least", "greatest"):
        raise Unsupported("a range is empty")
    if term.op != "product":
        return combination((QQ(1), part) for part in parts)
    result = constant(1)
    for part in parts:
        result = lowering.times(result, part)
    return result


def _of_unknown_length(lowering: "Lowering", term: Term, length: Coefficient, top: Term) -> Form:
    index, first, _, body = term.args
    j = lowering.fresh_index(term)
    with lowering.surely_defined((j, top)):
        form = lowering(substitute(body, {index: shifted(j, first)}))
    if term.op != "sum":
        sign = min(lowering.form_sign(form), Sign.NONNEGATIVE)
        return _atom(lowering, term.op, j, length, form, sign)
    return _linear(lowering, "sum", j, length, form)


def _mean(lowering: "Lowering", term: Term) -> Form:
    """Only its linearity and its total weight of 1 are used, so a proof holds for every distribution."""
    index, first, last, body = term.args
    outcome = lowering.fresh_index(term, OUTCOME)
    with lowering.surely_defined((outcome, shifted(last, -1))):
        return averaged(lowering, lowering(substitute(body, {index: shifted(outcome, first)})), outcome)


def averaged(lowering: "Lowering", form: Form, outcome: Term = FIRST_OUTCOME) -> Form:
    return _linear(lowering, "mean", outcome, QQ(1), form) if lowering.setting.scope.chance else form


def over(index: Term, last: Term, body: Term) -> Term:
    """The sum or the mean over one of a lowering's ranges."""
    if OUTCOME not in index.label:
        return build.over("sum", index, build.ZERO, last, body)
    return build.over("mean", index, build.ONE, shifted(last, 1), substitute(body, {index: shifted(index, -1)}))


def _linear(lowering: "Lowering", op: str, j: Term, length: Coefficient, form: Form) -> Form:
    parts = []
    for monomial, value in form.items():
        still = tuple(atom for atom in monomial if j not in atom.moves_with)
        moves = tuple(atom for atom in monomial if j in atom.moves_with)
        for outside, inside in _separated(lowering, value, j):
            parts.append((outside, lowering.times({still: QQ(1)}, _summed(lowering, op, j, length, moves, inside))))
    return combination(parts)


def _separated(lowering: "Lowering", value: Coefficient, j: Term) -> list[tuple[Coefficient, Coefficient]]:
    """The coefficient as a sum of products of something that stays with something that moves."""
    places = {place for place in places_in(value) if j in lowering.parameters[place].moves_with}
    if not places:
        return [(value, QQ(1))]
    moving = {factor: count for factor, count in lifted(value).bottom if places & places_in(Ratio(factor))}
    still = {factor: count for factor, count in lifted(value).bottom if factor not in moving}
    groups: dict[tuple[int, ...], dict[tuple[int, ...], Coefficient]] = defaultdict(dict)
    for powers, factor in lifted(value).top.items():
        inside = tuple(power * (place in places) for place, power in enumerate(powers))
        groups[inside][tuple(power * (place not in places) for place, power in enumerate(powers))] = factor
    return [(ratio(RING(rest), still), ratio(RING({inside: 1}), moving)) for inside, rest in groups.items()]


def _summed(
    lowering: "Lowering", op: str, j: Term, length: Coefficient, monomial: Monomial, value: Coefficient
) -> Form:
    is_power = all(op == "sum" and lowering.parameters[place].term is j for place in places_in(value))
    if not monomial and is_power and not lifted(value).bottom:
        return constant(_sum_of_powers(sum(lifted(value).top.LM), length))
    if len(monomial) == 1 and monomial[0].key[0] == "gram":
        pair: list = sorted(monomial[0].key[1:], key=lambda atom: j in atom.moves_with)
        if j not in pair[0].moves_with:
            return lowering.times({(pair[0],): QQ(1)}, _atom(lowering, op, j, length, {(pair[1],): value}))
    form = {monomial: value}
    return _atom(lowering, op, j, length, form, min(lowering.form_sign(form), Sign.NONNEGATIVE))


def _atom(lowering: "Lowering", op: str, j: Term, length: Coefficient, body: Form, sign: Sign = Sign.UNKNOWN) -> Form:
    kind = next((atom.kind for monomial in body for atom in monomial if atom.kind != SCALAR), SCALAR)
    moves_with = lowering.moves_with(body) - {j} | lowering.moves_with(constant(length))
    return {(lowering.atom((op, j, length, frozen(body)), kind, moves_with, sign=sign),): QQ(1)}


@lru_cache(maxsize=256)
def _sum_of_powers(power: int, length: Coefficient) -> Coefficient:
    """Faulhaber's formula for 0^p + 1^p + ... + (length - 1)^p."""
    total = QQ(0)
    for k in range(power + 1):
        factor = QQ.from_sympy(bernoulli(k, 0)) * comb(power + 1, k) / (power + 1)
        total = total + raised(length, power + 1 - k) * factor
    return total
