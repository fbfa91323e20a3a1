"""Everything that a certificate may assume: the hypotheses, the laws, and the facts of mathematics listed here."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations, product

from lemmata.errors import TooMuchWork
from lemmata.notation.build import (
    ONE,
    TWO,
    ZERO,
    add,
    apply,
    combine,
    compare,
    div,
    eigenvalue,
    inner,
    magnitude,
    mul,
    neg,
    number,
    over,
    slack,
    sub,
)
from lemmata.notation.tree import (
    SCALAR,
    SEQUENCE,
    Term,
    conjuncts,
    family,
    meaning,
    sides,
    substitute,
    subterms,
    variable,
)
from lemmata.proof.trusted.forms import coefficient_of, combination, frozen
from lemmata.proof.trusted.goal import Goal, Ranges, Source, Unsupported, shifted
from lemmata.proof.trusted.lowering import Lowering
from lemmata.proof.trusted.sums import FIRST_OUTCOME
from lemmata.settings.classes import Law
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.numbers import Ball
from lemmata.settings.setting import Setting

SQUARE = "a sum of squares"
MAX_PAIRED = 12
MAX_INSTANCES = 60
_J = variable("{j}")


def comparisons(statement: Term) -> list[Term]:
    """The plain comparisons that a statement asserts. |a| ≤ b is a ≤ b and -a ≤ b."""
    found = []
    for part in map(meaning, conjuncts(meaning(statement))):
        if part.op == "and":
            found += comparisons(part)
        elif part.op in ("le", "lt", "ge", "gt") and meaning(sides(part)[0]).op == "abs":
            (inside,), op = meaning(sides(part)[0]).args, "lt" if part.op in ("lt", "gt") else "le"
            found += [compare(op, side, sides(part)[1]) for side in (inside, neg(inside))]
        elif part.op in ("le", "lt", "ge", "gt", "eq"):
            found.append(part)
    return found


def assumptions(goal: Goal) -> Iterator[Source]:
    for hypothesis in map(meaning, goal.hypotheses):
        yield from (Source("hypothesis", "hypothesis", part, is_vouched=True) for part in comparisons(hypothesis))
        if hypothesis.op == "all":
            index, first, last, body = hypothesis.args
            j = FIRST_OUTCOME if first is ONE and (index, last) == goal.setting.scope.chance else _J
            for part in comparisons(substitute(body, {index: shifted(j, first)})):
                yield Source("hypothesis", "hypothesis", part, ranges=((j, shifted(last, neg(first))),))


def instances(goal: Goal, lowering: Lowering, known: list[Source]) -> list[Source]:
    """A hypothesis about a range of indices, at each index of the problem that evidently lies in that range."""
    found: dict[Term, None] = {}

    def is_evident(gap: Term) -> bool:
        facts = [source.statement for source in known if not source.ranges] + list(found)
        slacks = [ZERO, *(slack(fact) for fact in facts if fact.op != "eq" and fact.args[0].kind == SCALAR)]
        return any(lowering.form_sign(lowering(sub(gap, other))) for other in slacks)

    for _ in range(2):  # one instance may show that another index is in range
        for hypothesis in [term for term in map(meaning, goal.hypotheses) if term.op == "all"]:
            index, first, last, body = hypothesis.args
            indexed = [
                term for term, ranges in list(lowering.seen) if not ranges and term.op in ("at", "entry", "kernel")
            ]
            for place in dict.fromkeys(arg for term in indexed for arg in term.args if arg.kind == SCALAR):
                with suppress(Unsupported, ArithmeticError):
                    is_whole = lowering.is_whole(coefficient_of(lowering(place)))
                    if (
                        is_whole
                        and len(found) < MAX_INSTANCES
                        and is_evident(sub(place, first))
                        and is_evident(sub(last, place))
                    ):
                        found |= dict.fromkeys(comparisons(substitute(body, {index: place})))
    return [Source("hypothesis", "hypothesis", statement, is_vouched=True) for statement in found]


def laws(goal: Goal, lowering: Lowering) -> Iterator[Source]:
    setting = goal.setting
    premises = [Law(term.label or "premise", term.args[1:], term.args[0]) for term in setting.premises]
    for group, topic in ((goal.lemmas, "lemma"), (premises, "hypothesis")):
        for law in group:
            is_free = all(
                setting.symbols.get(p, "real") in ("vector", "real") and p.kind != SEQUENCE for p in law.points
            )
            if is_free and not (law.points and any(term.op == "argmin" for term in subterms(law.statement))):
                yield from (Source(law.name, topic, part, law.points) for part in comparisons(law.statement))
    applied = [(term.args[0], ranges) for term, ranges in lowering.seen if term.op in ("call", "gradient", "hessian")]
    functions = [(function, lowering.ranges_of(function, ranges)) for function, ranges in applied]
    used = setting.depends(goal.conclusion, *goal.hypotheses)
    functions += [(name, ()) for name, of in setting.functions.items() if name in used and not of.count]
    for function, ranges in dict.fromkeys(functions):
        for law in setting.functions[family(function)].laws:
            for part in comparisons(substitute(law.statement, {family(function): function})):
                yield Source(law.name, "derived" if law.derived else "definition", part, law.points, ranges)


def mathematics(goal: Goal, lowering: Lowering) -> Iterator[Source]:
    """The facts about each term that the lowering has met."""
    seen = list(lowering.seen)
    for term, ranges in seen:
        for name, statement in _about(term):
            yield Source(name, "basic", statement, ranges=ranges, is_vouched=True)
        if term.op in ("least", "greatest"):
            yield from _about_extreme(lowering, term, ranges)
    for weights, sort in lowering.setting.symbols.items():
        if sort == "distribution" and weights.kind.dims:
            total = over("sum", _J, ONE, weights.kind.dims[0], Term("entry", (weights, _J)))
            yield Source("a distribution sums to 1", "basic", compare("eq", total, ONE))
    wholes = [t.args[0] for t, ranges in seen if t.op == "entry" and t.kind == SCALAR and ranges]
    for u, v in combinations_with_replacement([w for w in dict.fromkeys(wholes) if w.op == "symbol"][:4], 2):
        if u.kind == v.kind and any(term.op == "inner" and not ranges for term, ranges in seen):
            by_entries = over("sum", _J, ONE, u.kind.dims[0], mul(Term("entry", (u, _J)), Term("entry", (v, _J))))
            yield Source("definition of the inner product", "basic", compare("eq", by_entries, inner(u, v)))
    yield from _disjoint_supports(goal, seen)
    yield from _triangles(lowering, seen)
    yield from _cauchy_schwarz(seen)
    yield from _tangents(lowering, seen)


def _about(term: Term) -> Iterator[tuple[str, Term]]:
    match term:
        case Term("min" | "max", parts):
            op = "le" if term.op == "min" else "ge"
            yield from ((f"definition of {term.op}", compare(op, term, part)) for part in parts)
        case Term("abs", (part,)):
            yield from (("definition of the absolute value", compare("ge", term, side)) for side in (part, neg(part)))
        case Term("floor" | "ceil", (part,)):
            gap = sub(part, term) if term.op == "floor" else sub(term, part)
            yield from (("rounding", bound) for bound in (compare("ge", gap, ZERO), compare("lt", gap, ONE)))
        case Term("sin" | "cos", (part,)):
            sine, cosine = apply("sin", part), apply("cos", part)
            yield "sin² + cos² = 1", compare("eq", add(mul(sine, sine), mul(cosine, cosine)), ONE)
        case Term("eigenvalue", (matrix, _)):
            yield "order of eigenvalues", compare("ge", term, eigenvalue(matrix, ONE))
            yield "order of eigenvalues", compare("le", term, eigenvalue(matrix))
        case Term("parameter", (part,)):
            yield "abbreviation", compare("eq", term, part)
        case Term("pow", (_, Term("number") as exponent)) if exponent.label % 2 == 0:
            yield SQUARE, compare("ge", term, ZERO)
    if term.op in ("exp", "log", "sqrt", "pow", "sin", "cos") and _is_a_number(term):
        with suppress(ArithmeticError, TooMuchWork):
            if isinstance(value := Evaluator(Setting(), Instances({}, {}, {}, 1, is_exact=True))(term)[0], Ball):
                low, high = value.ends()
                step = Fraction(2) ** (high.numerator.bit_length() - high.denominator.bit_length() - 20)
                yield "numerical value", compare("gt", term, number((low // step - 1) * step))
                yield "numerical value", compare("lt", term, number((high // step + 2) * step))


def _is_a_number(term: Term) -> bool:
    return not term.free and all(part.kind == SCALAR for part in subterms(term))


def _about_extreme(lowering: Lowering, term: Term, ranges: Ranges) -> Iterator[Source]:
    index, first, last, body = term.args
    name, op = ("definition of min", "le") if term.op == "least" else ("definition of max", "ge")
    with lowering.surely_defined(*ranges):
        j = lowering.fresh_index(term)
    each = compare(op, term, substitute(body, {index: shifted(j, first)}))
    yield Source(name, "basic", each, ranges=(*ranges, (j, shifted(last, neg(first)))))
    for end in (first, last):
        yield Source(name, "basic", compare(op, term, substitute(body, {index: end})), ranges=ranges)


def _disjoint_supports(goal: Goal, seen: list[tuple[Term, Ranges]]) -> Iterator[Source]:
    restricted = [term for term, ranges in seen if term.op == "restrict" and not ranges][:MAX_PAIRED]
    for u, v in permutations(restricted, 2):
        if u.kind == v.kind and compare("eq", magnitude(combine("cap", u.args[1], v.args[1])), ZERO) in goal.hypotheses:
            yield Source("disjoint supports are orthogonal", "basic", compare("eq", inner(u, v), ZERO))
    for u in restricted:
        yield Source("disjoint supports are orthogonal", "basic", compare("eq", inner(u, sub(u.args[0], u)), ZERO))


def _triangles(lowering: Lowering, seen: list[tuple[Term, Ranges]]) -> Iterator[Source]:
    """For any three norms of one sort, where one vector is the sum or the difference of the other two."""
    norms = {
        (term.label, frozen(lowering(term.args[0]))): term
        for term, ranges in seen
        if term.op in ("norm", "abs") and term.label != "0" and not ranges
    }
    for u, v in combinations(list(norms.values())[: 2 * MAX_PAIRED], 2):
        for signs in product((1, -1), repeat=2) if u.label == v.label else ():
            both = combination(zip(signs, (lowering(u.args[0]), lowering(v.args[0])), strict=True))
            if w := norms.get((u.label, frozen(both))):
                yield Source("triangle inequality", "basic", compare("le", w, add(u, v)))


def _cauchy_schwarz(seen: list[tuple[Term, Ranges]]) -> Iterator[Source]:
    norms = [(part, ranges) for term, ranges in seen for part in [term, *map(meaning, term.args[:1])]]
    vectors = [
        (t.args[0], ranges)
        for t, ranges in norms
        if t.op == "norm" and t.label == "2" and t.args[0].kind.name == "vector"
    ]
    vectors += [
        (part, ranges) for t, ranges in seen if t.op == "inner" and t.args[0] is not t.args[1] for part in t.args
    ]
    for (u, ranges), (v, others) in combinations(list(dict.fromkeys(vectors))[:MAX_PAIRED], 2):
        if u.kind == v.kind and (ranges == others or not ranges or not others):
            for pairing in (inner(u, v), neg(inner(u, v))):
                statement = compare("le", pairing, mul(magnitude(u), magnitude(v)))
                yield Source("Cauchy-Schwarz", "norms", statement, ranges=ranges or others)


def _tangents(lowering: Lowering, seen: list[tuple[Term, Ranges]]) -> Iterator[Source]:
    """exp lies above its tangents: e^b ≥ e^a (1 + b - a), for any two numbers whose logarithms are known."""
    pairs: dict[tuple[Term, Term], Ranges] = {(ONE, ZERO): ()}
    for term, ranges in seen:
        match term:
            case Term("exp", (exponent,)):
                pairs[term, exponent] = ranges
            case Term("log", (argument,)):
                pairs[argument, term] = ranges
            case Term("pow", (base, exponent)) if exponent.free:
                pairs[term, mul(exponent, apply("log", base))] = pairs[base, apply("log", base)] = ranges
    found: list[Source] = []
    for first, second in permutations(list(pairs)[:MAX_PAIRED], 2):
        if pairs[first] == pairs[second] or not pairs[first] or not pairs[second]:
            ranges, (low, high), d = pairs[first] or pairs[second], (first[0], second[0]), sub(second[1], first[1])
            yield Source(
                "exp lies above its tangents", "growth", compare("ge", high, mul(low, add(ONE, d))), (), ranges
            )
            half, series = add(ONE, div(d, TWO)), add(ONE, d, div(mul(d, d), TWO))
            finer = [
                (half, "e^d ≥ (1 + d/2)² for d ≥ -2", compare("ge", high, mul(low, mul(half, half)))),
                (d, "e^d ≥ 1 + d + d²/2 for d ≥ 0", compare("ge", high, mul(low, series))),
                (neg(d), "e^d ≤ 1 + d + d²/2 for d ≤ 0", compare("le", high, mul(low, series))),
                (d, "(2 - d) e^d ≤ 2 + d for d ≥ 0", compare("le", mul(sub(TWO, d), high), mul(add(TWO, d), low))),
            ]
            for condition, name, statement in finer:
                with suppress(Unsupported), lowering.surely_defined(*ranges):
                    found += [Source(name, "finer growth", statement, (), ranges)] * bool(lowering.sign_of(condition))
    yield from found
