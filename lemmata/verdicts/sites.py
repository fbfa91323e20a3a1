"""The places in a claim that an author could have written otherwise."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from lemmata.notation import build
from lemmata.notation.printer import latex
from lemmata.notation.tree import BINDERS, TRUTH, Term, meaning, substitute
from lemmata.settings.setting import Setting

Put = Callable[[Term], Term]
_SHOWN = {"implies": [1], "forall": [0], "at": [], "kernel": [], "bounded": [], "eigenvalue": [0]}
_SHOWN |= dict.fromkeys(BINDERS, [3])

_IN_WORDS = {
    "convex": r"%s \text{ is convex}",
    "strongly-convex": r"\text{more than plain convexity of } %s",
    "smooth": r"\nabla %s \text{ is Lipschitz}",
    "lipschitz": r"%s \text{ is Lipschitz}",
}


class Site(NamedTuple):
    """`put` gives the whole statement, with another term in this one's place."""

    term: Term
    put: Put


class Addend(NamedTuple):
    """One term of a side of a comparison, without its sign. If it is positive, it gives the bound room or takes it."""

    size: Term
    is_subtracted: bool
    gives_room: bool
    is_alone_against_zero: bool
    put: Put

    def resized(self, size: Term) -> Term:
        return self.put(build.neg(size) if self.is_subtracted else size)

    def tightened(self, share: Fraction) -> Term:
        return self.resized(self.tighter(share))

    def tighter(self, share: Fraction) -> Term:
        """That share of a term that gives room; of one that takes it, that many times more."""
        return scaled(self.size, share if self.gives_room else 1 / share)

    def flipped(self) -> Term:
        return self.put(self.size if self.is_subtracted else build.neg(self.size))


class Assumption(NamedTuple):
    """A hypothesis, which has a `term`, or a property of a function. `drop` takes it out of a setting."""

    text: str
    drop: Callable[[Setting], Setting]
    term: Term | None = None


def sites(term: Term, put: Put = lambda term: term) -> Iterator[Site]:
    """Each term that the page shows outside the premises, from left to right."""
    term = meaning(term) if term.kind == TRUTH and meaning(term).op != "kernel" else term
    yield Site(term, put)
    if term.op == "named":
        for hole in term.args[1:] if meaning(term).op == "kernel" else ():
            yield from sites(hole, lambda new, hole=hole: put(substitute(term, {hole: new})))  # type: ignore[misc]
        return
    for place in _SHOWN.get(term.op, range(len(term.args))):
        yield from sites(term.args[place], partial(_put_at, Site(term, put), place))


def addends(comparison: Site) -> Iterator[Addend]:
    """Those that are not zero, from right to left."""
    whole = comparison.term
    for place in (1, 0) if whole.args[0].kind.name in ("number", "vector", "matrix") else ():
        side, other = Site(whole.args[place], partial(_put_at, comparison, place)), whole.args[1 - place]
        parts = [side]
        if side.term.op == "add":
            parts = [Site(part, partial(_put_at, side, number)) for number, part in enumerate(side.term.args)]
        for part, put in reversed(parts):
            if part is not build.zero(part.kind):
                is_subtracted, is_larger = part.op == "neg", (whole.op in ("ge", "gt")) == (place == 0)
                is_alone = len(parts) == 1 and other is build.zero(other.kind)
                size = part.args[0] if is_subtracted else part
                yield Addend(size, is_subtracted, is_larger != is_subtracted, is_alone, put)


def scaled(term: Term, factor: Fraction) -> Term:
    """With the factor taken into the numbers that the term shows: half of L/(2T) is L/(4T)."""
    number, rest = _without_numbers(term)
    top, bottom = map(build.number, (number * factor).as_integer_ratio())
    if term.op == "mul" and term.args[0].op == "div" and _without_numbers(term.args[1])[0] == 1:
        return _times(scaled(term.args[0], factor), term.args[1])
    if term.op == "div":
        above, below = rest.args if rest.op == "div" else (rest, build.ONE)
        above, below = _times(top, above), _times(bottom, below)
        return above if below is build.ONE else build.div(above, below)
    return _times(build.number(number * factor), rest)


def assumptions(setting: Setting, statement: Term) -> Iterator[Assumption]:
    """What is assumed about the symbols of the statement, from the last hypothesis to the first, then the classes."""
    own = setting.depends(statement)
    for term in reversed(dict.fromkeys(setting.stated)):
        is_trivial = term in setting.signs or term.op == "eq" and term.args[0] is term.args[1]
        if setting.depends(term) & own and not is_trivial:
            yield Assumption(latex(term), partial(restated, old=term), term)
    for name, of in setting.functions.items():
        for word in of.properties if name in own and "concave" not in of.properties else ():
            # Without convexity or derivatives there would be no ∇f.
            if word in _IN_WORDS and (word != "convex" or of.derivatives and "strongly-convex" not in of.properties):
                yield Assumption(_IN_WORDS[word] % name.label.replace("#1", "i"), partial(_widened, name, word))


def restated(setting: Setting, *new: Term, old: Term) -> Setting:
    return replace(setting, stated=tuple(part for term in setting.stated for part in (new if term is old else [term])))


def _widened(name: Term, word: str, setting: Setting) -> Setting:
    return replace(setting, functions=setting.functions | {name: setting.functions[name].without(word)})


def _put_at(parent: Site, place: int, new: Term) -> Term:
    return parent.put(parent.term.with_args(*parent.term.args[:place], new, *parent.term.args[place + 1 :]))


def _without_numbers(term: Term) -> tuple[Fraction, Term]:
    if term.op == "number" and term.label:
        return term.label, build.ONE
    if term.op not in ("mul", "div"):
        return Fraction(1), term
    (first, left), (second, right) = map(_without_numbers, term.args)
    if term.op == "mul":
        return first * second, _times(left, right)
    return first / second, left if right is build.ONE else build.div(left, right)


def _times(left: Term, right: Term) -> Term:
    if right.op == "mul" and build.constant(left) not in (None, 1):  # so that it prints as 2ηT, not as 2(ηT)
        return build.mul(_times(left, right.args[0]), right.args[1])
    return right if left is build.ONE else left if right is build.ONE else build.mul(left, right)
