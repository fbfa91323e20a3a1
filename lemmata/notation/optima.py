"""Least values and least points: `\\min_x` and `\\arg\\min_x`."""

from typing import TYPE_CHECKING

from lemmata.errors import Undeclared, Unreadable
from lemmata.notation import build
from lemmata.notation.calculus import least_point
from lemmata.notation.layout import Item, Row, is_name, letters_in, spell, split, subscripts_in
from lemmata.notation.ranges import is_everywhere
from lemmata.notation.scope import Scope
from lemmata.notation.sums import RANGED, is_closed, reach
from lemmata.notation.tree import Kind, Term, substitute

if TYPE_CHECKING:
    from lemmata.notation.terms import Cursor


def applied_to(below: Row, rest: Row) -> Row:
    r"""The function in `\min_x f(x)` or `\min f`, if nothing else is minimised; else an empty row."""
    name = split(below, [r"\in"])[0]
    is_applied = len(rest) > 1 and rest[1].head == "("
    if is_applied and (rest[1] == Item("(", (name,)) or not below and len(rest[1].rows[0]) == 1 and not rest[1].sup):
        return rest[:2]
    return rest[:1] if not is_applied and not below else ()


def least_value(cursor: "Cursor", item: Item) -> Term | None:
    """The least value of a function is known where a minimizer is declared."""
    name, *within = split(item.sub, [r"\in"])
    taken = applied_to(item.sub, cursor.rest)
    if (
        not taken
        or not is_name(taken[0])
        or item.sup
        or within
        and not is_everywhere(within[0], cursor.scope)
        and not cursor.scope.knows(within[0])
    ):
        return None
    after = cursor.rest[len(taken) :]
    if letters_in(name) & letters_in(after) and after[0].head not in "+-":
        return None
    if name and reach(after, name[0].head) and not cursor.scope.knows(name):
        return None
    region = within[0] if within and cursor.scope.knows(within[0]) else ()
    if not (found := cursor.scope.find((Item(r"\min", (taken[:1], region)),))):
        if cursor.scope.find((taken[0], Item("(", (taken[:1],)))) and not cursor.scope.knows(taken[:1]):
            arguments = ", ".join(filter(None, [spell(taken[:1]), spell(region)]))
            raise Unreadable(f"a least value is known only once `x^*: minimizer({arguments})` is declared")
        return None
    cursor.place += len(taken)
    return found.notation.build([], 0)


def envelope(cursor: "Cursor", item: Item) -> Term | None:
    r"""`\min_y h(y) + \|y - x\|^2` is the value at the least point. It reaches as far as a sum would."""
    name, *within = split(item.sub, [r"\in"])
    rest, scope = cursor.rest, cursor.scope
    if item.sup or len(name) != 1 or not is_name(name[0]) or name[0].head in subscripts_in(rest):
        return None
    if within and not (is_everywhere(within[0], scope) or scope.knows(within[0])):
        return None
    point, inner, region = _over_points(cursor, item.sub)
    length = 0 if is_closed(item, rest, scope) else reach(rest, point.label)
    cursor.scope, start, end = inner, cursor.place, cursor.place + length
    try:
        terms = [cursor.signed_product()]
        while cursor.place < end:
            terms.append(cursor.signed_product())
        cursor.scope, value = scope, build.add(*terms)
    except Undeclared:
        raise
    except Unreadable as error:
        cause = f"`{item.head}` runs over indices or vectors, and if `{point.label}` is a vector, {error.cause}"
        raise Unreadable(cause, error.position) from None
    least = (
        _least(value, point, region) if RANGED[item.head] == "least" else least_point(build.neg(value), point, region)
    )
    if least.args[1] is build.ZERO:
        raise Unreadable(f"`{item.head}` over vectors needs a squared distance among its terms")
    shown = spell((item, *cursor.row[start : cursor.place]))
    return Term("named", (substitute(value, {point: least}),), value.kind, f"({shown})")


def minimizer(cursor: "Cursor", below: Row) -> Term:
    r"""`\arg\min_y`, or `\arg\min_{y \in \Omega}`, reaches to the end of its side, or of the braces that follow it."""
    point, inner, region = _over_points(cursor, below)
    is_braced = is_closed(Item(r"\min", sub=below), cursor.rest)
    body = cursor.rest[:1] if is_braced else cursor.rest
    cursor.place += len(body)
    value = cursor.read(body, inner)
    shown = rf"\arg \min_{{{spell(below)}}} \left(#1\right)"
    return Term("named", (_least(value, point, region), value), point.kind, shown)


def _least(value: Term, point: Term, region: Term | None) -> Term:
    is_distance = value.op == "norm" and value.label == "2"  # it is least where its square is
    return least_point(build.power(value, build.TWO) if is_distance else value, point, region)


def _over_points(cursor: "Cursor", below: Row) -> tuple[Term, Scope, Term | None]:
    """The variable, the scope that has it, and the set that it runs over."""
    name, *within = split(below, [r"\in"])
    if len(name) != 1 or not is_name(name[0]) or len(within) > 1:
        raise Unreadable(r"`\arg\min` needs its variable below it")
    is_free = not within or is_everywhere(within[0], cursor.scope)
    region = None if is_free else cursor.read(within[0])
    point, inner = cursor.scope.binding(name, Kind("vector", (cursor.scope.dimension,)))
    if region:
        build.member(point, region)
    return point, inner, region
