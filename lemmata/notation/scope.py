"""What a setting's notation means. A symbol, `x_{#1}` and `V_{#1}(#2)` are all patterns, the last two with holes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lemmata.errors import Unreadable
from lemmata.notation.layout import Item, Row, is_name, spell
from lemmata.notation.tree import ANY_DIMENSION, SCALAR, Kind, Term, subterms, variable

Holes = dict[str, Row]
Read = tuple[Term, Item]  # a term, and the item whose scripts still apply to it


@dataclass(frozen=True)
class Notation:
    """`build` gets the terms in the holes, and how often the notation is differentiated.

    A default, such as `f^*`, gives way to anything that the setting says of the same name.
    """

    pattern: Row
    build: Callable[[Sequence[Term], int], Term]
    is_default: bool = False

    @classmethod
    def of(cls, pattern: Row, term: Term) -> "Notation":
        return cls(pattern, underived(lambda _: term))


def underived(build: Callable[[Sequence[Term]], Term]) -> Callable[[Sequence[Term], int], Term]:
    def checked(arguments: Sequence[Term], order: int) -> Term:
        if order:
            raise Unreadable("only a function has a gradient")
        return build(arguments)

    return checked


class Match(NamedTuple):
    """`spare` holds the scripts of the last item that the pattern does not account for."""

    notation: Notation
    holes: list[Row]
    length: int
    spare: Item


class Tie(NamedTuple):
    """A definition or an assumed equation: the name that it is solved for, if any, and the symbols in it."""

    subject: str
    labels: frozenset[str]
    is_definition: bool = False


@dataclass(frozen=True)
class Scope:
    """`dimension` is that of a vector or an identity matrix that names none, and `sizes` are all that there are.

    `chance` is the random index, with the number of its values. `bound` are the variables of the sums and
    integrals that are being read. `defined_sequences` have terms that depend on other symbols without showing it.
    """

    by_head: dict[str, tuple[Notation, ...]] = field(default_factory=dict)
    dimension: Term = ANY_DIMENSION
    chance: tuple[Term, Term] | None = None
    naturals: tuple[Term, ...] = ()
    bound: frozenset[str] = frozenset()
    defined_sequences: frozenset[Term] = frozenset()
    sizes: frozenset[Term] = frozenset()
    ties: tuple[Tie, ...] = ()

    def assuming(self, statement: Term) -> "Scope":
        ties = [
            Tie(term.args[0].label if term.args[0].op == "symbol" else "", frozenset(free.label for free in term.free))
            for term in subterms(statement)
            if term.op == "eq"
        ]
        return replace(self, ties=(*self.ties, *ties))

    def defining(self, name: Row, *terms: Term) -> "Scope":
        tie = Tie(spell(name), frozenset(free.label for term in terms for free in term.free), is_definition=True)
        return replace(self, ties=(*self.ties, tie))

    def with_(self, *notations: Notation) -> "Scope":
        """Among patterns that fit equally well, the newer one shadows the older."""
        by_head = dict(self.by_head)
        for notation in notations:
            head = notation.pattern[0].head
            by_head[head] = (notation, *by_head.get(head, ()))
        return replace(self, by_head=by_head)

    def binding(self, name: Row, kind: Kind = SCALAR) -> tuple[Term, "Scope"]:
        """The variable of a sum or an integral, and the scope inside it."""
        if len(name) != 1 or not is_name(name[0]):
            raise Unreadable("an index is a single letter")
        index = variable(spell(name), kind)
        return index, replace(self.with_(Notation.of(name, index)), bound=self.bound | {index.label})

    def knows(self, pattern: Row) -> bool:
        known = self.by_head.get(pattern[0].head, ()) if pattern else ()
        return any(notation.pattern == pattern and not notation.is_default for notation in known)

    def find(self, row: Row) -> Match | None:
        """The pattern that accounts for most of the start of the row, with the fewest holes."""
        matches = [found for notation in self.by_head.get(row[0].head, ()) if (found := _match(notation, row))]
        return max(filter(self._is_plausible, matches), key=_rank, default=None)

    def _is_plausible(self, match: Match) -> bool:
        r"""In a sequence `x^k`, a transpose or a star is no index. A declared λ is not that of `\lambda_{\max}`."""
        if match.length == 1 and spell(match.spare.sub) in (r"\min", r"\max"):
            return False
        raised = [spell(hole) for hole in match.holes if match.notation.pattern[0].sup == (Item("#1"),)][:1]
        return raised not in ([r"\top"], ["*"], ["+"]) and (raised != ["T"] or "T" in self.by_head)


def _rank(match: Match) -> tuple[int, int, int]:
    return match.length, -bool(match.spare.sub) - bool(match.spare.sup), -len(match.holes)


def _match(notation: Notation, row: Row) -> Match | None:
    length, last = len(notation.pattern), notation.pattern[-1]
    if len(row) < length:
        return None
    end = row[length - 1]
    spare = Item("", sub=() if last.sub else end.sub, sup=() if last.sup else end.sup, start=end.start)
    taken = replace(end, sub=end.sub if last.sub else (), sup=end.sup if last.sup else ())
    holes = next(_fit(notation.pattern, (*row[: length - 1], taken), {}), None)
    return None if holes is None else Match(notation, [holes[name] for name in sorted(holes)], length, spare)


def _fit(pattern: Row, row: Row, holes: Holes) -> Iterator[Holes]:
    """Every way to fill the holes so that the pattern is the whole row."""
    if not pattern or not row:
        if pattern == row:
            yield holes
    elif pattern[0].head.startswith("#") and pattern[0].is_bare:
        for length in range(1 if pattern[1:] else len(row), len(row) + 1):
            if holes.get(pattern[0].head, row[:length]) == row[:length]:
                yield from _fit(pattern[1:], row[length:], holes | {pattern[0].head: row[:length]})
    elif pattern[0].head == row[0].head and len(pattern[0].rows) == len(row[0].rows):
        wanted, found = pattern[0], row[0]
        pairs = zip((wanted.sub, wanted.sup, *wanted.rows), (found.sub, found.sup, *found.rows), strict=True)
        ways = [holes]
        for inner_pattern, inner_row in [*pairs, (pattern[1:], row[1:])]:
            ways = [way for so_far in ways for way in _fit(inner_pattern, inner_row, so_far)]
        yield from ways
