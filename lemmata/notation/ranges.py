"""What a symbol runs over: a range of indices, a set of numbers, and the quantifier that says so."""

from collections.abc import Callable
from typing import NamedTuple

from lemmata.errors import Unreadable
from lemmata.notation import build
from lemmata.notation.ellipses import DOTS
from lemmata.notation.layout import Item, Row, is_name, lay_out, spell, split
from lemmata.notation.scope import Scope
from lemmata.notation.tokens import RELATIONS
from lemmata.notation.tree import Term

SIGNS = RELATIONS | {r"\in"}
INTERVALS = ("(", "[", "(]", "[)")
_SIGNS_BELOW = {"": "", "+": "ge", r"\geq 0": "ge", "+ +": "gt", "> 0": "gt"}


class NumberSet(NamedTuple):
    """`sign` is how its members compare with 0, if it says."""

    sort: str
    sizes: list[Row]
    sign: str


def number_set(row: Row) -> NumberSet | None:
    r"""`\mathbb{R}`, `\mathbb{R}_{++}`, `\mathbb{R}^n`, `\mathbb{R}^{m \times n}` or `\mathbb{N}`."""
    if len(row) != 1 or row[0].head not in (r"\mathbb{R}", "R", r"\mathbb{N}"):
        return None
    sizes, sign = split(row[0].sup, [r"\cdot"]) if row[0].sup else [], _SIGNS_BELOW.get(spell(row[0].sub))
    if row[0].head == r"\mathbb{N}":
        return NumberSet("natural", [], "gt" if sign else "") if sign is not None and not sizes else None
    if sign is None or sign and sizes or len(sizes) > 2 or not all(len(size) == 1 for size in sizes):
        return None
    is_sized = all(is_name(size[0]) or size[0].head.isdigit() for size in sizes)
    return NumberSet(("real", "vector", "matrix")[len(sizes)], sizes, sign) if is_sized else None


def box(row: Row) -> Item | None:
    r"""`[a, b]^n`, also for `\mathbb{R}^n_+`: an interval with the size above it."""
    if len(row) != 1 or not row[0].sup:
        return None
    if row[0].head == r"\mathbb{R}" and (sign := _SIGNS_BELOW.get(spell(row[0].sub))):
        return Item("[)" if sign == "ge" else "(", (lay_out(r"0, \infty"),), sup=row[0].sup)
    return row[0] if row[0].head in INTERVALS and len(split(row[0].rows[0], [","])) == 2 and not row[0].sub else None


def is_fixed(size: Row, scope: Scope) -> bool:
    r"""Whether the size in `\mathbb{R}^n` means anything to the rest of the setting."""
    return scope.knows(size) or spell(size).isdigit()


def is_everywhere(row: Row, scope: Scope) -> bool:
    """Whether a set is the whole space. A function's domain is, since every function is finite."""
    is_space = (numbers := number_set(row)) is not None and not numbers.sign and numbers.sort != "natural"
    return not scope.knows(row) and (is_space or row[:1] == (Item(r"\mathrm{dom}"),))


def fronted(row: Row) -> Row:
    r"""Moves a trailing `\forall x`, or `k = 0, 1, \dots`, to the front."""
    if Item(":") in row:
        return row
    for place, item in enumerate(row[1:], 1):
        rest = row[place + 1 :]
        is_count = item == Item(",") and rest[1:2] == (Item("="),) and DOTS in split(rest, [","])[1:4]
        if item == Item(r"\forall") or is_count:
            body = row[:place]
            while body and body[-1].head in (",", ";"):
                body = body[:-1]
            return (Item(r"\forall", start=item.start), *rest, Item(":"), *body)
    return row


def whole_end(bound: Term, is_strict: bool, inwards: int, scope: Scope) -> Term:
    """The first whole number within a lower bound (inwards is 1), or the last within an upper one (-1)."""
    if not is_whole(bound, scope):
        bound = build.apply("floor" if (inwards > 0) == is_strict else "ceil", bound)
    return build.add(bound, build.number(inwards)) if is_strict else bound


def is_whole(term: Term, scope: Scope) -> bool:
    if term.op in ("add", "neg", "mul", "named", "min", "max"):
        return all(is_whole(arg, scope) for arg in term.args[: 1 if term.op == "named" else None])
    if term.op == "kernel":
        return term.label.signature.endswith("natural")
    is_count = term.op == "number" and term.label.denominator == 1
    return is_count or term in scope.naturals or term.op in ("variable", "floor", "ceil", "size")


def index_range(
    below: Row, above: Row, scope: Scope, expression: Callable[[Row, Scope], Term]
) -> tuple[Term, Term, Term, Scope]:
    r"""The index, first and last value of `i=1` to `n`, `i \in [n]`, `i = 1, \dots, n`, `1 \le i \le n` or `i < n`."""
    marks = [item.head for item in below if item.head in SIGNS]
    parts = split(below, SIGNS)

    def bound(row: Row, strict: bool = False, step: int = 0) -> Term:
        return whole_end(expression(row, scope), strict, step, scope) if step else expression(row, scope)

    listed = parts[-1][0].rows[0] if len(parts[-1]) == 1 and parts[-1][0].head in (r"\{", "{") else parts[-1]
    values = split(listed, [","])
    name = parts[len(marks) == 2] if marks else ()
    if marks == ["="] and above:
        first, last = bound(parts[1]), bound(above)
    elif marks in (["="], [r"\in"]) and len(values) > 2 and values[-2] == DOTS and not above:
        first, last = bound(values[0]), bound(values[-1])
        if any(build.constant(build.sub(bound(value), first)) != n for n, value in enumerate(values[1:-2], 1)):
            raise Unreadable("the listed indices must go up in steps of 1")
    elif marks == [r"\in"] and len(parts[1]) == 1 and parts[1][0].head == "[" and not above:
        first, last = build.ONE, bound(parts[1][0].rows[0])
    elif marks and len(marks) <= 2 and set(marks) <= {"<", r"\leq"} and not above:
        first = bound(parts[0], marks[0] == "<", 1) if len(marks) == 2 else build.ZERO
        last = bound(parts[-1], marks[-1] == "<", -1)
    else:
        raise Unreadable(r"the index needs a finite range, such as `i=1` to `n`, or `i \in [n]`")
    index, inner = scope.binding(name)
    return index, first, last, inner
