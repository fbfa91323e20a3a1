"""Says in words which reading was taken, wherever a formula or its setting could be read in two ways."""

from collections.abc import Iterator
from dataclasses import replace

from lemmata.errors import Unreadable
from lemmata.notation.build import ZERO
from lemmata.notation.layout import BAR, GROUPS, Item, Row, is_name, lay_out, letters_in, spell, split
from lemmata.notation.operators import FUNCTIONS
from lemmata.notation.printer import latex
from lemmata.notation.ranges import SIGNS
from lemmata.notation.sums import RANGED, gap_after, has_no_start, is_closed, reach, running
from lemmata.notation.tree import BINDERS, COMPARISONS, Term, subterms
from lemmata.notation.varying import variables_below
from lemmata.settings.given import read_claim


def doubtful_readings(clauses: tuple[str, ...], formula: str) -> list[str]:
    try:
        setting, statement = read_claim(clauses, formula)
    except Unreadable:
        return []
    found = list(_in_row(lay_out(formula)))
    if any(term.op in BINDERS and term.args[1] is ZERO for term in subterms(statement)):
        found += [f"${spell([item])}$ is read as starting at 0." for item in _without_start(lay_out(formula))]
    quantified = {name for term in subterms(statement) if term.op == "forall" for name in term.args[1:]}
    for hypothesis in setting.stated:
        for name in sorted(quantified & hypothesis.free, key=lambda name: name.label):
            if hypothesis.op in COMPARISONS or hypothesis.op == "in":
                found.append(f"The quantifier runs only over the ${name.label}$ with ${latex(hypothesis)}$.")
        indices = [term.args[1] for term in subterms(hypothesis) if term.op == "at"]
        for index in (name for name in setting.scope.naturals if any(name in each.free for each in indices)):
            if index in hypothesis.free and _looks_elsewhere(statement, hypothesis):
                advice = rf"write `\forall {index.label}` to assume it at every index"
                found.append(f"${latex(hypothesis)}$ is assumed at this ${index.label}$ alone; {advice}.")
    return list(dict.fromkeys(found))


def _looks_elsewhere(statement: Term, hypothesis: Term) -> bool:
    """Whether the statement has a term of a sequence that the hypothesis lacks."""
    known = set(subterms(hypothesis))
    return any(term.op == "at" and term not in known for term in subterms(statement))


def _without_start(row: Row) -> Iterator[Item]:
    for item in row:
        yield from [item] * (item.head in RANGED and has_no_start(item))
        for inner in item.rows:
            yield from _without_start(inner)


def _in_row(row: Row) -> Iterator[str]:
    for side in split(row, SIGNS | {",", ":", r"\implies"}):
        for place, item in enumerate(side):
            rest = side[place + 1 :]
            is_ranged = item.head in RANGED and item.sub and (not place or side[place - 1].head != r"\arg")
            is_open = item.head == r"\mathbb{E}" or variables_below(item) and len(item.rows[0]) == 1
            if is_ranged or is_open and rest and rest[0].head not in GROUPS:
                yield from _reach(item, rest, gap_after(item, side[:place], rest))
            elif item == Item("/") and place and len(rest) > 1 and rest[1].head not in ("+", "-", "/", r"\cdot"):
                whole, bottom = spell(side[place - 1 : place + 3]), spell(rest[:1])
                if rest[1].head != "(" or not is_name(rest[0]):
                    yield f"In ${whole}$, only ${bottom}$ is read as the denominator."
            elif item.head in FUNCTIONS and rest and rest[0].head in GROUPS and spell(rest[0].sup) not in ("", r"\top"):
                value = Item("(", ((item, replace(rest[0], sup=())),), sup=rest[0].sup)
                yield f"${spell((item, rest[0]))}$ is read as ${spell([value])}$."
            elif item.head == BAR and place:
                yield f"The bar is read as applying to ${spell(item.rows[0])}$ alone."
            for inner in (*item.rows, item.sup):
                yield from _in_row(inner)


def _reach(operator: Item, rest: Row, least: int = 0) -> Iterator[str]:
    signs = [place for place, item in enumerate(rest) if item.head in ("+", "-") and place]
    if is_closed(operator, rest):
        return
    if not signs or rest[0].head in GROUPS and signs[0] == 1 and not _goes_on(operator, rest[1:]):
        return
    used = max(least, signs[0] + _goes_on(operator, rest[signs[0] :]))
    end = next((place for place in signs if place >= used), len(rest))
    if end == signs[0] and any((item.head, item.rows) == (operator.head, operator.rows) for item in rest[end:]):
        return  # another sum follows, so nobody would read on
    outside = "; what follows is outside it" * (end < len(rest))
    yield f"${spell([operator])}$ is read as reaching over ${spell(rest[:end])}${outside}."


def _goes_on(operator: Item, rest: Row) -> int:
    letters = set(running(operator)) - letters_in(operator.sup) if operator.head in RANGED else ()
    return max((reach(rest, letter) for letter in letters), default=0)
