"""What a derivative or a bar applies to, and what it holds fixed. Where a reader could doubt either, it is refused."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from lemmata.errors import Unreadable
from lemmata.notation.layout import GROUPS, SPENT, Item, Row, is_name, spell, split
from lemmata.notation.scope import Scope
from lemmata.notation.tree import FUNCTION, SCALAR, Term, substitute, subterms, variable

if TYPE_CHECKING:
    from lemmata.notation.terms import Cursor

_DOT = Item(r"\cdot")
_UNCLEAR = r"it is unclear whether the derivative takes in this factor; write `\frac{d}{dx}[u v]` or `v \frac{d}{dx} u`"


def variables_below(item: Item) -> list[Row]:
    r"""The variables of `\frac{d}{dt}` or `\frac{\partial^2 f}{\partial x_i \partial x_j}`; none in a mere fraction."""
    if item.head != r"\frac" or not all(item.rows) or (sign := item.rows[0][0]).head not in ("d", r"\partial"):
        return []
    before, *names = split(item.rows[1], [sign.head])
    if sign.sub or before or not all(len(name) == 1 and is_name(name[0]) for name in names):
        return []
    if spell(sign.sup) == "2" and len(names) == 1 and names[0][0].sup == sign.sup:
        return [(replace(names[0][0], sup=()),)] * 2
    return names if (spell(sign.sup) or "1") == str(len(names)) else []


def is_derivative(item: Item) -> bool:
    return item.head in (r"\nabla", r"\partial") or bool(variables_below(item))


def has_a_sum(row: Row) -> bool:
    return len(split(row, ["+", "-"])) > 1


def operand(cursor: "Cursor", names: list[Term]) -> Term:
    r"""The product after `\frac{d}{dx}`, unless it could as well end between two factors that vary."""
    if (first := cursor.peek()) and Item("=") in first.sub and first.head == "[":
        raise Unreadable(r"to evaluate a derivative, put a bar after it, as in `\frac{d}{dx} x^2 |_{x=1}`")
    if _is_enclosed(cursor.rest):
        return cursor.factor()
    factors: list[tuple[int, Term]] = []
    body, moving = cursor.product(factors), frozenset[Term]().union(*(_whole(name).free for name in names))
    varying = [place for place, (_, factor) in enumerate(factors) if not moving.isdisjoint(factor.free)]
    # A later term such as `u \frac{d}{dx} v` suggests the product rule, in which this one would end early.
    is_mixed = any(is_derivative(item) and before.head not in "+-" for before, item in pairwise(cursor.rest))
    for (end, _), _ in pairwise(factors[varying[0] : varying[-1] + 1] if varying else []):
        last, following = cursor.row[end - 1 : end + 1]
        if last.head in GROUPS and not last.sup or following == _DOT or is_derivative(following) or is_mixed:
            raise Unreadable(_UNCLEAR, following.start)
    return body


def check_ends(cursor: "Cursor", point: Row) -> None:
    r"""`\nabla_x f(x) g(x)` may be the gradient of the product."""
    place = cursor.place
    cursor.accept(r"\cdot")
    following = cursor.peek()
    if following and following.head not in ("+", "-", "/") and not is_derivative(following):
        factor = cursor.factor()
        if factor.kind == SCALAR and cursor.read(point) in subterms(factor):
            raise Unreadable(_UNCLEAR, following.start)
    cursor.place = place


def _is_enclosed(rest: Row) -> bool:
    r"""In `\frac{d}{dx}[x^2] \sin x`, the brackets have no other use than to end the derivative."""
    group, following, *_ = *(item for item in rest[:3] if item != _DOT), SPENT, SPENT
    if group.head not in GROUPS or group.sub or group.sup or has_a_sum(group.rows[0]):
        return False
    return is_derivative(following) or group.head == "[" and following.head not in (*GROUPS, "/")


def _whole(name: Term) -> Term:
    return name.args[0] if name.op == "entry" else name


def check_held(body: Term, names: list[Term], scope: Scope, *, is_total: bool = False) -> None:
    """Every other symbol is held fixed, which is wrong for one that is meant to depend on the variable."""
    held = {free.label for free in body.free if free.kind != FUNCTION and free not in scope.naturals}
    moving, advice = {_whole(name) for name in names}, "leave it undeclared, and define it by an equation"
    if held and moving.isdisjoint(subterms(body)):
        raise Unreadable(f"the variable does not occur in what follows it; if a symbol there depends on it, {advice}")
    labels = {name.label for name in moving if name.op != "variable"}
    reached, equations = set(labels), [tie for tie in scope.ties if not tie.is_definition]
    for tie in equations * len(equations):
        if not reached.isdisjoint(tie.labels):
            reached |= tie.labels if is_total else {tie.subject}
    if tied := sorted(reached & held - labels):
        raise Unreadable(f"a hypothesis ties `{tied[0]}` to the variable, so it may vary too; if it does, {advice}")


def check_slot(function: Item, name: Row, scope: Scope) -> None:
    r"""`\frac{df}{dt}` takes t for the argument of f, which is wrong if f is meant of something that depends on t."""
    label, letters = spell([function]), {spell(name), name[0].head}
    own = [tie for tie in scope.ties if tie.is_definition and tie.subject == label]
    between = [tie for tie in scope.ties if tie.subject not in ("", *letters) and label not in tie.labels]
    if letters.isdisjoint(own[-1].labels) if own else any(not letters.isdisjoint(tie.labels) for tie in between):
        advice = rf"write it above the line, as in `\frac{{d {label}(x)}}{{d {spell(name)}}}`"
        raise Unreadable(f"it is unclear what the argument of `{label}` is; {advice}")


def varied(body: Term, name: Term, scope: Scope, change: Callable[[Term, Term], Term], end: Term) -> Term:
    """Makes a variable of the name, also in what is defined from it; changes the body; and puts `end` in its place."""
    if name.op not in ("symbol", "variable", "named", "at") or name in scope.naturals and end is name:
        raise Unreadable("only a symbol that is not a natural can vary")
    moving = variable("#moving", name.kind)
    freed = substitute(body, {name: moving})
    is_hidden = not freed.free.isdisjoint(scope.defined_sequences) and name.op != "variable"
    if is_hidden or name.op == "at" and name.args[0] in freed.free:
        raise Unreadable("the terms of a sequence may depend on what varies here; state it for one step")
    if name.op == "named" and not name.free.isdisjoint(freed.free):
        raise Unreadable("it is unclear what is held fixed while a defined name varies")
    return substitute(change(freed, moving), {moving: end})
