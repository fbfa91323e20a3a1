"""Reads a term: sums of products of factors, each a declared piece of notation or a built-in one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from lemmata.errors import Undeclared, Unreadable
from lemmata.notation import build
from lemmata.notation.arrays import check_sized
from lemmata.notation.ellipses import undotted_sum
from lemmata.notation.layout import Item, Row, is_name, letters_in, spell, split
from lemmata.notation.operators import built_in
from lemmata.notation.scope import Scope
from lemmata.notation.tree import SCALAR, Term

_SIGNS = (Item("+"), Item("-"))


@contextmanager
def located(item: Item) -> Iterator[None]:
    """Gives errors that have no place yet the place of this item."""
    try:
        yield
    except Unreadable as error:
        error.position = item.start if error.position is None else error.position
        raise


def expression(row: Row, scope: Scope) -> Term:
    cursor = Cursor(undotted_sum(row, scope), scope)
    terms = [cursor.signed_product()]
    while (sign := cursor.peek()) is not None:
        terms.append(cursor.signed_product())
        with located(sign):
            build.add(terms[0], terms[-1])
    return build.add(*terms)


class Cursor:
    """A place in one row."""

    def __init__(self, row: Row, scope: Scope) -> None:
        self.row, self.scope, self.place = row, scope, 0

    @property
    def rest(self) -> Row:
        return self.row[self.place :]

    def read(self, row: Row, scope: Scope | None = None) -> Term:
        return expression(row, scope or self.scope)

    def peek(self) -> Item | None:
        return self.row[self.place] if self.place < len(self.row) else None

    def take(self) -> Item:
        if (item := self.peek()) is None:
            raise Unreadable("a term is missing", self.row[-1].start if self.row else None)
        self.place += 1
        return item

    def accept(self, head: str) -> bool:
        found = self.peek() == Item(head)
        self.place += found
        return found

    def signed_product(self) -> Term:
        minuses = 0
        while self.peek() in _SIGNS:
            minuses += self.take().head == "-"
        term = self.product()
        return build.neg(term) if minuses % 2 else term

    def product(self, factors: list[tuple[int, Term]] | None = None) -> Term:
        """Each factor is also put in `factors`, with the place where it ends."""
        factors = [] if factors is None else factors
        term = self.factor()
        factors.append((self.place, term))
        while (item := self.peek()) is not None and item not in _SIGNS:
            with located(item):
                if self.accept("/"):
                    term = build.div(term, right := self.lone_factor("the denominator"))
                elif item.head in (r"\cap", r"\cup") and self.accept(item.head):
                    term = build.combine(item.head[1:], term, right := self.factor())
                else:
                    dotted = self.accept(r"\cdot")
                    right = build.neg(self.factor()) if dotted and self.accept("-") else self.factor()
                    is_inner = dotted and term.kind.name == right.kind.name == "vector"
                    if is_inner or (term.kind.name, right.kind.name) == ("row", "vector"):
                        check_sized(self.scope, term, right)
                    term = build.inner(term, right) if is_inner else build.mul(term, right)
            factors.append((self.place, right))
        return term

    def lone_factor(self, role: str) -> Term:
        r"""One factor where a longer product might be meant, as in `1/2L` or `\log 2x`."""
        term = self.factor()
        if (following := self.peek()) is not None and is_name(following):
            place, next_term = self.place, self.factor()
            self.place = place
            if next_term.kind == SCALAR and next_term.op != "call":
                raise Unreadable(f"it is unclear where {role} ends; add brackets", following.start)
        return term

    def factor(self) -> Term:
        item = self.take()
        with located(item):
            self.place -= 1
            term, spare = self.declared(order=0) or self.primed(item) or built_in(self, self.take())
            if spare.sub:
                term = self.lowered(term, spare.sub, item)
            if spare.sup == (Item("*"),) or spare.sup and all(mark in _SIGNS for mark in spare.sup):
                raise Undeclared(spell([item])) if is_name(item) else Unreadable("this mark cannot be read")
            is_iterate = term.kind.name == "vector" and spell(spare.sup) not in ("", "2", "T", r"\top", r"\prime")
            if is_iterate and is_name(item) and item.sup:
                raise Undeclared(spell([item]))
            term = self.raised(term, spare.sup) if spare.sup else term
            if self.accept("!"):
                index, _ = self.scope.binding((Item("j" + "'" * len(term.free)),))
                only_natural = build.apply("binomial", term, build.ZERO)  # 1, or else undefined
                value = build.mul(only_natural, build.over("product", index, build.ONE, term, index))
                return Term("named", (value, term), SCALAR, "(#1)!")
            return term

    def lowered(self, whole: Term, sub: Row, item: Item) -> Term:
        if sub == (Item("+"),) and whole.kind == SCALAR and item.head in ("(", "["):
            return build.apply("max", whole, build.ZERO)
        is_marked = sub[0].head in "*+-" and len(sub) == 1
        if is_name(item) and (whole.kind.name not in ("vector", "matrix") or is_marked):
            raise Undeclared(spell([replace(item, sup=())]))
        for which in split(sub, [","]):
            whole = build.part(whole, self.read(which))
        return whole

    def raised(self, base: Term, sup: Row) -> Term:
        if sup == (Item(r"\prime"),) and base.kind != SCALAR:
            return build.transpose(base)
        if sup == (Item(r"\top"),) or sup == (Item("T"),) and (base.kind != SCALAR or not self.scope.knows(sup)):
            if base.kind == SCALAR and base.op not in ("gradient", "add") and sup == (Item("T"),):
                raise Undeclared("T")
            return build.transpose(base)
        if base.kind.name == "set" and spell(sup) in ("c", "C"):
            return build.combine("complement", base)
        return build.power(base, self.read(sup))

    def declared(self, order: int) -> tuple[Term, Item] | None:
        ahead = self.row[self.place : self.place + 16]
        found = self.scope.find(ahead) if ahead else None
        is_call = len(ahead) > 1 and ahead[1].head == "(" and not ahead[1].sup
        if is_call and (not found or found.length == 1) and spell(ahead[0].sup) in ("2", "T", r"\top"):
            moved = self.scope.find((replace(ahead[0], sup=()), replace(ahead[1], sup=ahead[0].sup)))
            found = moved if moved and moved.length == 2 else found  # f^T(x) is f(x)^T
        if found is None:
            return None
        self.place += found.length
        term = found.notation.build([self.read(hole) for hole in found.holes], order)
        self.check_index(found.notation.pattern, term)
        return term, found.spare

    def check_index(self, pattern: Row, term: Term) -> None:
        r"""In `\sum_k a_k`, a name that was declared with its `k` as a mere label would stand for every term."""
        letters = {letter for item in pattern for letter in letters_in((*item.sub, *item.sup))} & self.scope.bound
        random = self.scope.chance[0].label if self.scope.chance else ""
        for letter in sorted(letters - {random}) if term.op != "kernel" else ():
            if "#" in spell(pattern) or all(free.label != letter for free in term.free):
                name = spell([item for item in pattern if item.head != "("])
                raise Undeclared(letter, f"`{name}` is one symbol, because `{letter}` is not declared before it")

    def primed(self, item: Item) -> tuple[Term, Item] | None:
        """`x'y` is an inner product, if `x'` is nothing else."""
        following = self.row[self.place + 1 : self.place + 2]
        if not item.head.endswith("'") or item.sup or not following or following[0] in _SIGNS:
            return None
        plain = replace(item, head=item.head[:-1])
        if not self.scope.find((plain,)) or (term := self.read((plain,))).kind.name not in ("vector", "matrix"):
            return None
        self.place += 1
        return build.transpose(term), Item("")
