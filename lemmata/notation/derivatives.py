"""The ways to write a derivative, and the bar that evaluates one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lemmata.errors import Undeclared, Unreadable
from lemmata.notation import arrays, build
from lemmata.notation.calculus import derivative
from lemmata.notation.layout import BAR, GROUPS, SPENT, Item, Row, is_name, letters_in, spell, split, subscripts_in
from lemmata.notation.ranges import is_whole
from lemmata.notation.scope import Read, Scope
from lemmata.notation.tree import SCALAR, Term, subterms
from lemmata.notation.varying import (
    check_ends,
    check_held,
    check_slot,
    has_a_sum,
    is_derivative,
    operand,
    variables_below,
    varied,
)

if TYPE_CHECKING:
    from lemmata.notation.terms import Cursor

_COUNTERS = ("i", "j", "k", "l", "m", "n", r"\ell")


def nabla(cursor: "Cursor", item: Item) -> Read:
    r"""`\nabla f(x)`, `\nabla^2 f(x)` and `\nabla^T f(x)`. Below it may stand the variable, or an entry's index."""
    raised, function, start = spell(item.sup), cursor.peek(), cursor.place
    match = cursor.scope.find(cursor.rest[:2]) if function else None
    is_expression = item.sub and match and not match.holes
    order = 2 if raised == "2" else 1
    if raised not in ("", "2", "T", r"\top") or is_expression or not (found := cursor.declared(order)):
        if item.sub and raised in ("", "2"):
            return _of_expression(cursor, item), SPENT
        if function and is_name(function) and function.head not in cursor.scope.by_head:
            raise Undeclared(spell([replace(function, sup=())]))
        raise Unreadable(
            r"`\nabla` must stand before a declared function and its argument, or have its variable below it"
        )
    term, spare = found
    argument = cursor.row[cursor.place - 1].rows[:1]
    *others, point = split(argument[0], [",", ";"]) if argument else [()]
    if others and (point != item.sub or letters_in(point[:1]) <= letters_in(sum(others, ()))):
        raise Unreadable(r"a gradient in one of several arguments must be in the last, and name it: `\nabla_y g(x, y)`")
    if item.sub and _names_the_argument(cursor, item.sub, point):
        if spell(spare.sup).isdigit():
            raise Unreadable("it is unclear whether the power is of the function or of its gradient; add brackets")
        if not (spare.sup or item.sup):
            check_ends(cursor, point)
    elif item.sub:
        below = cursor.read(item.sub)
        if _is_an_index(cursor, below, point):
            is_double = below.op == "mul" or below.op == "number" and below.label > 10
            if is_double or raised == "2" and item.head == r"\nabla":
                raise Unreadable(r"write an entry of the Hessian as `[\nabla^2 f(x)]_{ij}`")
            term = build.part(build.part(term, below) if raised == "2" else term, below)
        elif raised in ("", "2") and point and below.kind == SCALAR != cursor.read(point).kind:
            cursor.place = start
            return _of_expression(cursor, item), SPENT
        else:
            advice = r"write `\nabla_x [f(2x)]` for the derivative of the whole, or `\nabla f(2x)` for that of f"
            raise Unreadable(rf"below `\nabla` stands the function's own argument, or the index of an entry; {advice}")
    return (build.transpose(term) if raised in ("T", r"\top") else term), spare


def _names_the_argument(cursor: "Cursor", below: Row, point: Row) -> bool:
    r"""As in `\nabla_x f(x)` and `\nabla_x f(x_k)`, but not where the point is computed from x."""
    if point == below:
        return True
    if len(point) != 1 or below != (Item(point[0].head, point[0].rows),) or not _is_one_name(point, cursor.scope):
        return False
    return not cursor.scope.knows(below) or cursor.read(below) not in subterms(cursor.read(point))


def _is_one_name(row: Row, scope: Scope) -> bool:
    """Whether its scripts belong to the name, and are no power or entry."""
    return (found := scope.find(row)) is not None and not (found.spare.sub or found.spare.sup)


def _is_an_index(cursor: "Cursor", below: Term, point: Row) -> bool:
    """A bound letter may be a real number too, and is taken for one if the point is computed from it."""
    if below.op == "variable" and below.label not in _COUNTERS:
        return below.kind == SCALAR and (below.label in subscripts_in(point) or below not in cursor.read(point).free)
    return below.kind == SCALAR and is_whole(below, cursor.scope)


def _of_expression(cursor: "Cursor", item: Item) -> Term:
    r"""`\nabla_x` before anything but a function reaches to the end of its product."""
    point, start = cursor.read(item.sub), cursor.place
    if point.op == "number" or point.op == "variable" and point.label in _COUNTERS:
        raise Unreadable(r"an index stands only before a function; for anything else, write `\partial_{x_i}`")
    body, order = operand(cursor, [point]), 2 if item.sup else 1
    check_held(body, [point], cursor.scope)
    if point.kind.name not in ("number", "vector"):
        raise Unreadable(f"a gradient is taken in a number or a vector, not in {build.describe(point.kind)}")
    if order == 1 and point.op == "entry":
        value = _rate(body, point, cursor.scope)
    else:
        value = varied(body, point, cursor.scope, lambda freed, moving: derivative(freed, moving, order), point)
    return _shown(value, (item, *cursor.row[start : cursor.place]))


def leibniz(cursor: "Cursor", item: Item) -> Read:
    r"""`\frac{d}{dt}` reaches to the end of its product. In `\frac{df}{dx}(y)`, x only names the argument."""
    names, top, start, following = variables_below(item), item.rows[0][1:], cursor.place, cursor.peek()
    slot = Item("(", (_without_entry(names[0], cursor.scope),))
    is_function = len(top) == 1 and (found := cursor.scope.find((*top, slot))) is not None and found.length == 2
    if is_function:
        argument = cursor.take() if following and following.head == "(" else slot
        is_factor = has_a_sum(argument.rows[0]) and cursor.scope.find(slot.rows[0])
        if is_factor and cursor.read(argument.rows[0]).kind == SCALAR:
            raise Unreadable(r"this bracket may be the argument or a factor; write `f'(...)`, or add `\cdot`")
        value, spare = _in_slot(cursor, top[0], replace(argument, sub=(), sup=()), names), argument
    else:
        if item.sup and not top:
            raise Unreadable("it is unclear what this power applies to; add brackets")
        if top and following and following.head == "(" and not has_a_sum(following.rows[0][1:]):
            raise Unreadable(r"this bracket may be a point or a factor; write a bar, as in `|_{t=0}`, or add `\cdot`")
        along = list(map(cursor.read, names))
        value, spare = cursor.read(top) if top else operand(cursor, along), SPENT
        check_held(value, along, cursor.scope, is_total=item.rows[0][0].head == "d")
        for name in along:
            value = _rate(value, name, cursor.scope)
    written = [replace(each, sub=(), sup=()) if each is spare else each for each in cursor.row[start : cursor.place]]
    if item.sub or item.sup and (spare.sub or spare.sup):
        raise Unreadable("this script on a derivative cannot be read")
    return _shown(value, (replace(item, sup=()), *written)), item if item.sup else spare


def _without_entry(name: Row, scope: Scope) -> Row:
    return name if _is_one_name(name, scope) else (replace(name[0], sub=()),)


def _in_slot(cursor: "Cursor", function: Item, argument: Item, names: list[Row]) -> Term:
    wholes = {_without_entry(name, cursor.scope) for name in names}
    is_plain = len(split(argument.rows[0], [",", ";"])) == len(wholes) == 1
    if not is_plain or len(names) > 2 or _is_a_parameter(cursor, function, argument, names[0]):
        raise Unreadable(r"write the function with its arguments above the line: `\frac{\partial g(x, y)}{\partial x}`")
    check_slot(function, names[0], cursor.scope)
    value = cursor.read((Item(r"\nabla", sup=(Item("2"),) * (len(names) - 1)), function, argument))
    for name in names:
        if name not in wholes and value.kind == SCALAR:
            raise Undeclared(spell(name))
        value = value if name in wholes else build.part(value, cursor.read(name[0].sub))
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

    return varied(body, along, scope, differentiated, along)


def evaluated(cursor: "Cursor", item: Item) -> Term:
    r"""`F|_{t=a}` is F at a. `F|_a^b` and `[F]_a^b` are its value at b, less that at a."""
    (body,), scope = item.rows, cursor.scope
    *name, first = split(item.sub, ["="])
    *again, last = split(item.sup, ["="])
    letter = name[0] if name else (Item(undeclared_in(cursor, body)),)
    is_complete = first and len(name) < 2 and again in ([], name) and (name or last) and bool(last) == bool(item.sup)
    if not is_complete or len(letter) != 1 or not is_name(letter[0]):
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
    check_held(value, [moving], scope)
    if inner is scope and letter[0].head in letters_in(_in_doubt(item, cursor.row[: cursor.place - 1])):
        raise Unreadable(r"it is unclear where the bar's reach starts; mark that with `\left.` or with brackets")
    values = [varied(value, moving, scope, lambda freed, _: freed, end) for end in ends]
    return _shown(build.sub(values[1], values[0]) if last else values[0], (item,))


def _in_doubt(bar: Item, before: Row) -> Row:
    """What a bar may or may not be meant for: the factors before a derivative, and earlier terms that have no bar."""
    (body,) = bar.rows
    if bar.head != BAR or len(body) == 1 and body[0].head in GROUPS:
        return ()
    first_derivative = next((place for place, each in enumerate(body) if is_derivative(each)), 0)
    return (*(each for each in before if each.head != BAR), *body[:first_derivative])


def undeclared_in(cursor: "Cursor", row: Row) -> str:
    """The first letter that keeps the row from being read, if any."""
    try:
        cursor.read(row)
    except Undeclared as error:
        return error.name
    return ""


def _shown(value: Term, written: Row) -> Term:
    return Term("named", (value,), value.kind, f"({spell(written)})")
