"""The mistakes that authors make, planted in a statement's tree or in its setting."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from lemmata.notation import build
from lemmata.notation.printer import latex
from lemmata.notation.tree import COMPARISONS, FUNCTION, SCALAR, TRUTH, Term, meaning, sides, substitute
from lemmata.proof.trusted.checker import INEQUALITIES
from lemmata.settings.setting import Setting
from lemmata.verdicts.sites import Site, addends, assumptions, restated, scaled, sites

_FLIPPED = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt"}


class Mistake(StrEnum):
    DIRECTION = "a flipped direction"
    FACTOR = "a factor of 2"
    PERCENT = "a constant off by 1%"
    SIGN = "a flipped sign"
    SQUARE = "a lost square"
    SWAP = "swapped arguments"
    SHIFT = "a shifted index"
    RATE = "a rate off by one power"
    DROPPED = "a dropped hypothesis"
    LOOSENED = "a loosened hypothesis"
    NEAR_MISS = "its near miss"


class Mutant(NamedTuple):
    """`text` is the new formula, or the hypothesis that it lacks or has loosened."""

    text: str
    setting: Setting
    statement: Term


def mutants(setting: Setting, statement: Term) -> dict[Mistake, list[Mutant]]:
    """For each kind of mistake, the places where it fits, from the end of the formula to its start."""
    comparisons = [site for site in sites(statement) if site.term.op in COMPARISONS][::-1]
    inside = [site for whole in comparisons for site in list(sites(*whole))[::-1]]
    terms = [addend for whole in comparisons for addend in addends(whole)]
    scalable = [addend for addend in terms if not addend.is_alone_against_zero]
    against_zero = any(addend.is_alone_against_zero for addend in terms)
    numbers = [s for s in inside if s.term.op == "number" and s.term is not build.ZERO and not against_zero]
    # The flip of a sign that takes away room comes first: the other kind mostly leaves a bound true.
    signed = sorted(scalable, key=lambda addend: not addend.gives_room)
    statements = {
        Mistake.DIRECTION: [
            put(Term(_FLIPPED[t.op], t.args, TRUTH, t.label)) for t, put in comparisons if t.op in _FLIPPED
        ],
        Mistake.FACTOR: [addend.tightened(Fraction(1, 2)) for addend in scalable]
        + [put(build.number(2 * number.label)) for number, put in numbers],
        Mistake.PERCENT: [addend.tightened(Fraction(99, 100)) for addend in scalable[:1]],
        Mistake.SIGN: [addend.flipped() for addend in signed],
        Mistake.SQUARE: [put(t.args[0]) for t, put in inside if t.op == "pow" and t.args[1] is build.TWO],
        Mistake.SWAP: [put(swapped) for term, put in inside if (swapped := _swapped(term))],
        Mistake.SHIFT: [put(_shifted(t)) for t, put in inside if t.op == "at" and t.kind != FUNCTION],
        Mistake.RATE: [new for site in sites(statement) if site.term.op == "bounded" for new in _faster(setting, site)],
    }
    found = {kind: [Mutant(latex(new), setting, new) for new in some] for kind, some in statements.items()}
    assumed = list(assumptions(setting, statement))
    found[Mistake.DROPPED] = [Mutant(text, drop(setting), statement) for text, drop, _ in assumed]
    found[Mistake.LOOSENED] = [
        Mutant(latex(new), restated(setting, new, old=old), statement)
        for _, _, old in assumed
        if old and old.op != "forall" and (new := _loosened(old))
    ]
    return {kind: some for kind, some in found.items() if some}


def _swapped(term: Term) -> Term | None:
    shown = term.args[1:] if term.op == "named" else ()
    if len(shown) != 2 or shown[0].kind != shown[1].kind or shown[0] is shown[1]:
        return None
    return substitute(term, {shown[0]: shown[1], shown[1]: shown[0]})


def _shifted(term: Term) -> Term:
    return term.with_args(term.args[0], build.add(term.args[1], build.ONE))


def _faster(setting: Setting, order: Site) -> Iterator[Term]:
    value, bound = order.term.args
    for name, grows in setting.limits.items():
        if name in setting.depends(order.term):
            yield order.put(order.term.with_args(value, (build.div if grows else build.mul)(bound, name)))


def _loosened(hypothesis: Term) -> Term | None:
    """With twice the room. To loosen n ≥ 1 is to drop it, which is another mistake."""
    for relation, put in sites(hypothesis):
        if relation.op in INEQUALITIES and relation.args[0].kind == SCALAR and build.ZERO not in relation.args:
            small, large = sides(relation)
            op = "lt" if relation.op in ("lt", "gt") else "le"
            factor = Fraction(1, 2) if meaning(large).op == "neg" else Fraction(2)
            return None if meaning(small) is build.ONE else put(build.compare(op, small, scaled(large, factor)))
    return None
