"""The ways to write a derivative, and the bar that evaluates one."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from lemmata.errors import Undeclared, Unreadable
from lemmata.notation import arrays, build
from lemmata.notation.calculus import derivative
from lemmata.notation.layout import SPENT, Item, Row, is_name, spell, split
from lemmata.notation.scope import Read, Scope
from lemmata.notation.tree import SCALAR, Term, substitute, subterms, variable

if TYPE_CHECKING:
    from lemmata.notation.terms import Cursor

_PARTIAL = r"\partial"


def nabla(cursor: "Cursor", item: Item) -> Read:
    r"""`\nabla f(x)`, `\nabla^2 f(x)` and `\nabla^T f(x)`. Below it may stand the variable, or an entry's index."""
    raised, function = spell(item.sup), cursor.peek()
    match = cursor.scope.find(cursor.rest[:2]) if function else None
    is_expression = item.sub and match and not match.holes
    order = 2 if raised == "2" else 1
    if raised not in ("", "2", "T", r"\top") or is_expression or not (found := cursor.declared(order)):
        if function and is_name(function) and function.head not in cursor.scope.by_head:
            raise Undeclared(spell([replace(function, sup=())]))
        if item.sub and raised in ("", "2"):
            return _of_expression(cursor, item), SPENT
        raise Unreadable(
            r"`\nabla` must stand before a declared function and its argument, or have its variable below it"
        )
    term, spare = found
    argument = cursor.row[cursor.place - 1].rows[:1]
    *others, point = split(argument[0], [",", ";"]) if argument else [()]
    if others and (point != item.sub or point in others):
        raise Unreadable(r"a gradient in one of several arguments must be in the last, and name it: `\nabla_y g(x, y)`")
    if item.sub and not (len(point) == len(item.sub) == 1 and point[0].head == item.sub[0].head):
        if raised == "2" or not cursor.scope.knows(item.sub) or (index := cursor.read(item.sub)).kind != SCALAR:
            raise Unreadable(r"below `\nabla` stands the function's own argument, or the index of an entry")
        term = build.part(term, index)
    return (build.transpose(term) if raised in ("T", r"\top") else term), spare


def _of_expression(cursor: "Cursor", item: Item) -> Term:
    r"""`\nabla_x` before anything but a function reaches to the end of its product."""
    point, start = cursor.read(item.sub), cursor.place
    body, order = cursor.product(), 2 if item.sup else 1
    if point.kind.name not in ("number", "vector"):
        raise Unreadable(f"a gradient is taken in a number or a vector, not in {build.describe(point.kind)}")
    value = _varied(body, point, cursor.scope, lambda freed, moving: derivative(freed, moving, order), point)
    return _shown(value, (item, *cursor.row[start : cursor.place]))


def variables_below(item: Item) -> list[Row]:
    r"""The variables of `\frac{d}{dt}` or `\frac{\partial^2 f}{\partial x_i \partial x_j}`; none in a mere fraction."""
    if item.head != r"\frac" or not all(item.rows) or (sign := item.rows[0][0]).head not in ("d", _PARTIAL) or sign.sub:
        return []
    before, *names = split(item.rows[1], [sign.head])
    if before or not all(len(name) == 1 and is_name(name[0]) for name in names):
        return []
    if spell(sign.sup) == "2" and len(names) == 1 and names[0][0].sup == sign.sup:
        return [(replace(names[0][0], sup=()),)] * 2
    return names if (spell(sign.sup) or "1") == str(len(names)) else []


def leibniz(cursor: "Cursor", item: Item) -> Read:
    r"""`\frac{d}{dt}` reaches to the end of its product. In `\frac{df}{dx}(y)`, x only names the argument."""
    names, top, start, following = variables_below(item), item.rows[0][1:], cursor.place, cursor.peek()
    slot = Item("(", ((replace(names[0][0], sub=()),),))
    is_function = len(top) == 1 and (found := cursor.scope.find((*top, slot))) is not None and found.length == 2
    if is_function:
        argument = cursor.take() if following and following.head == "(" else slot
        value, spare = _in_slot(cursor, top[0], replace(argument, sub=(), sup=()), names), argument
    else:
        if item.sup and not top:
            raise Unreadable("it is unclear what this power applies to; add brackets")
        value, spare = cursor.read(top) if top else cursor.product(), SPENT
        for name in names:
            value = _rate(value, cursor.read(name), cursor.scope)
    written = [replace(each, sub=(), sup=()) if each is spare else each for each in cursor.row[start : cursor.place]]
    if item.sub or item.sup and (spare.sub or spare.sup):
        raise Unreadable("this script on a derivative cannot be read")
    return _shown(value, (replace(item, sup=()), *written)), item if item.sup else spare


def _in_slot(cursor: "Cursor", function: Item, argument: Item, names: list[Row]) -> Term:
    is_plain = len(split(argument.rows[0], [",", ";"])) == len({name[0].head for name in names}) == 1
    if not is_plain or len(names) > 2 or _is_a_parameter(cursor, function, argument, names[0]):
        raise Unreadable(r"write the function with its arguments above the line: `\frac{\partial g(x, y)}{\partial x}`")
    value = cursor.read((Item(r"\nabla", sup=(Item("2"),) * (len(names) - 1)), function, argument))
    for name in names if value.kind != SCALAR else ():
        value = build.part(value, cursor.read(name[0].sub)) if name[0].sub else value
    return value


def _is_a_parameter(cursor: "Cursor", function: Item, argument: Item, name: Row) -> bool:
    """Whether the function depends on this symbol other than through its argument."""
    other = (Item(r"\mathrm{point}"),)
    inner = cursor.scope.binding(other, cursor.read(argument.rows[0]).kind)[1]
    labels = {
        term.label for term in subterms(cursor.read((function, Item("(", (other,))), inner)) if term.op != "kernel"
    }
    return not labels.isdisjoint([spell(name), name[0].head])


def _rate(body: Term, along: Term, scope: Scope) -> Term:
    if along.op == "entry" and along.kind == SCALAR and along.args[0].kind.name == "vector":
        return build.part(_rate(body, along.args[0], scope), along.args[1])
    if along.kind.name not in ("number", "vector"):
        raise Unreadable(f"a derivative is taken in a number or a vector, not in {build.describe(along.kind)}")

    def differentiated(freed: Term, moving: Term) -> Term:
        if freed.kind.name == "vector" and moving.kind == SCALAR:
            index = arrays.fresh_index(freed)
            return arrays.from_entries(index, freed.kind, derivative(build.part(freed, index), moving, 1))
        return derivative(freed, moving, 1)

    return _varied(body, along, scope, differentiated, along)


def _varied(body: Term, name: Term, scope: Scope, change: Callable[[Term, Term], Term], end: Term) -> Term:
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


def evaluated(cursor: "Cursor", item: Item) -> Term:
    r"""`F|_{t=a}` is F at a. `F|_a^b` and `[F]_a^b` are its value at b, less that at a."""
    (body,), scope = item.rows, cursor.scope
    *name, first = split(item.sub, ["="])
    *again, last = split(item.sup, ["="])
    letter = name[0] if name else (Item(undeclared_in(cursor, body)),)
    is_whole = first and len(name) < 2 and again in ([], name) and (name or last) and bool(last) == bool(item.sup)
    if not is_whole or len(letter) != 1 or not is_name(letter[0]):
        raise Unreadable("an evaluation needs its variable below the bar, as in `|_{t=0}` or `|_{t=0}^{1}`")
    ends = [cursor.read(end) for end in (first, last) if end]
    if item.sup and not again and spell(item.sup) == "2" and name:
        raise Unreadable(f"this 2 may be an end or a square; write `{spell(letter)} = 2`, or add brackets")
    if scope.find(letter):
        moving, inner = cursor.read(letter), scope
    else:
        moving, inner = scope.binding(letter, ends[0].kind)
    ends = [build.zero(moving.kind) if end is build.ZERO else end for end in ends]
    if wrong := [end for end in ends if end.kind != moving.kind]:
        raise Unreadable(f"`{spell(letter)}` is {build.describe(moving.kind)}, not {build.describe(wrong[0].kind)}")
    value = cursor.read(body, inner)
    values = [_varied(value, moving, scope, lambda freed, _: freed, end) for end in ends]
    return _shown(build.sub(values[1], values[0]) if last else values[0], (item,))


def undeclared_in(cursor: "Cursor", row: Row) -> str:
    """The first letter that keeps the row from being read, if any."""
    try:
        cursor.read(row)
    except Undeclared as error:
        return error.name
    return ""


def _shown(value: Term, written: Row) -> Term:
    return Term("named", (value,), value.kind, f"({spell(written)})")
