"""The notation that needs no declaration. Numerals, brackets and named functions are read here, the rest nearby."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from lemmata.errors import Undeclared, Unreadable
from lemmata.notation import arrays, build, cases, derivatives, optima, sums
from lemmata.notation.ellipses import undotted_list
from lemmata.notation.layout import ACCENTS, BAR, GROUPS, SPENT, Item, Row, is_name, spell, split
from lemmata.notation.ranges import SIGNS
from lemmata.notation.scope import Read
from lemmata.notation.sums import EXPECTATIONS, RANGED
from lemmata.notation.tokens import CASES
from lemmata.notation.tree import ORDER, SCALAR, Kind, Term, variable
from lemmata.notation.varying import has_a_sum, variables_below

if TYPE_CHECKING:
    from lemmata.notation.terms import Cursor

Function = Callable[[Term], Term]
EACH_EIGENVALUE = variable("#")
_ORDERS = {"O": "O", r"\mathcal{O}": "O", r"\Omega": r"\Omega", r"\Theta": r"\Theta"}


def _spelled_out(name: str, meaning: Function) -> Function:
    return lambda argument: Term("named", (value := meaning(argument), argument), value.kind, f"{name}(#1)")


def _hyperbolic(join: Callable[[Term, Term], Term], number: Term) -> Term:
    return build.div(join(build.apply("exp", number), build.apply("exp", build.neg(number))), build.TWO)


_COMPOSED: dict[str, Function] = {
    r"\mathrm{tr} \mathrm{Tr} \mathrm{trace}": arrays.trace,
    r"\mathrm{diag} \mathrm{Diag}": arrays.diagonal,
    r"\mathrm{sign} \mathrm{sgn}": cases.sign,
    r"\det": arrays.determinant,
    r"\sinh": partial(_hyperbolic, build.sub),
    r"\cosh": partial(_hyperbolic, build.add),
    r"\tanh": lambda number: build.div(_hyperbolic(build.sub, number), _hyperbolic(build.add, number)),
}
_OF_MATRICES = (r"\mathrm{tr}", r"\mathrm{Tr}", r"\mathrm{trace}", r"\det")
FUNCTIONS = {name: _spelled_out(name, meaning) for names, meaning in _COMPOSED.items() for name in names.split()}
FUNCTIONS |= {rf"\{name}": partial(build.apply, name) for name in ("exp", "log", "sin", "cos")}


def built_in(cursor: "Cursor", item: Item) -> Read:
    head, scope, following = item.head, cursor.scope, cursor.peek() or SPENT
    if re.fullmatch(r"\d*\.?\d+", head, re.ASCII) and len(head) <= 1000:
        if item.is_bare and _goes_on_with_a_numeral(cursor.rest):
            raise Unreadable(r"this may be one number or a product; write it as `10^{-3}` or `\frac32`, or add `\cdot`")
        if cursor.place > 1 and _is_cut_short(cursor.row[cursor.place - 2], item):
            raise Unreadable("without braces, a script or a root takes only one digit; write `2^{10}`")
        return Term("number", label=Fraction(head)), item
    if head == r"\nabla" or head == r"\partial" and item.sub:
        return derivatives.nabla(cursor, item)
    if variables_below(item):
        return derivatives.leibniz(cursor, item)
    if head == BAR or head == "[" and _is_evaluation(cursor, item):
        return derivatives.evaluated(cursor, item), SPENT
    if head == CASES:
        return cases.by_cases(item, scope), item
    if head == r"\mathbf{1}" or head == r"\mathbb{I}" and _condition_of(item, following):
        return _bold_one(cursor, item)
    if head in EXPECTATIONS and scope.chance and not item.sup:
        return sums.expectation(cursor, item, *scope.chance)
    if head == r"\arg" and cursor.take().head == r"\min":
        return optima.minimizer(cursor, following.sub or item.sub), SPENT
    if head in _ORDERS and item.is_bare and following.head == "(":
        inside = build.apply("order", cursor.read(cursor.take().rows[0]))
        return Term("order", inside.args, ORDER, _ORDERS[head]), following
    if head in FUNCTIONS:
        return _elementary(cursor, item)
    if head == r"\int":
        return sums.integrated(cursor, item), SPENT
    if head in (r"\min", r"\inf") and (least := optima.least_value(cursor, item)):
        return least, SPENT
    if head in RANGED and item.sub:
        is_extreme = RANGED[head] in ("least", "greatest")
        return is_extreme and optima.envelope(cursor, item) or sums.ranged(cursor, item), SPENT
    if head in (r"\min", r"\max") and item.is_bare and cursor.take().head in GROUPS:
        return _extreme(cursor, head, following.rows[0]), following
    if head == r"\sigma" and spell(item.sub) == r"\max" and not item.sup and following.head == "(":
        return build.magnitude(cursor.read(cursor.take().rows[0]), "2"), following
    if head == r"\lambda" and item.sub:
        return _eigenvalue(cursor, item)
    if item.rows and head not in ACCENTS:
        return _bracketed(cursor, item)
    if head == "e" and not item.sub:
        return build.EULER, item
    if head == "I":
        size = cursor.read(item.sub) if item.sub else scope.dimension
        matrix = Term("identity", (), Kind("matrix", (size, size)))
        sized = Term("named", (matrix,), matrix.kind, spell([replace(item, sup=())]))
        return sized if item.sub else matrix, replace(item, sub=())
    raise _unknown(cursor, item)


def _is_evaluation(cursor: "Cursor", item: Item) -> bool:
    """`[F]_a^b`, unless it is the power of an entry or of a positive part."""
    if Item("=") in item.sub:
        return True
    is_plain = not item.sup or spell(item.sub) in ("", "+") or spell(item.sup) == "2" and spell(item.sub) != "0"
    return not is_plain and len(derivatives.undeclared_in(cursor, item.rows[0])) == 1


def _goes_on_with_a_numeral(rest: Row) -> bool:
    r"""What follows the first digits of `1e-3` and of `1\frac12`."""
    return bool(re.fullmatch(r"e - \d+", spell(rest[:3])) or re.fullmatch(r"\\frac\{\d\}\{\d\}", spell(rest[:1])))


def _is_cut_short(before: Item, numeral: Item) -> bool:
    r"""Whether this is the 0 of `2^10` or `\sqrt10`."""
    rows = (before.sub, before.sup, *before.rows * (before.head == r"\sqrt"))
    return any(len(row) == 1 and row[0].head.isdigit() and row[0].start + 1 == numeral.start for row in rows)


def _unknown(cursor: "Cursor", item: Item) -> Unreadable:
    head, is_marked = item.head, item.sup and all(mark.head in "*+-" for mark in item.sup)
    if head in EXPECTATIONS and head != "E":
        return Unreadable("nothing is random in this setting; declare `i: uniform(n)` or `g: random-vector`")
    if not is_marked and any(len(known.pattern) > 1 for known in cursor.scope.by_head.get(head, ())):
        return Unreadable(f"`{spell([item])}` is declared only with its arguments")
    if is_name(item):
        is_iterate = spell(item.sup).startswith("(") or head in "wxyz" and not item.sub and spell(item.sup)[:1] in "kt0"
        return Undeclared(spell([item if is_marked or is_iterate else replace(item, sup=())]))
    return Unreadable(f"`{head}` cannot be read here")


def _extreme(cursor: "Cursor", operator: str, row: Row) -> Term:
    while len(row) == 1 and row[0].head in GROUPS and not (row[0].sub or row[0].sup):
        row = row[0].rows[0]
    return build.apply(operator[1:], *map(cursor.read, undotted_list(split(row, [","]), operator, cursor.scope)))


def _elementary(cursor: "Cursor", item: Item) -> Read:
    if (following := cursor.peek()) is not None and following.head in GROUPS:
        argument, spare = cursor.read(cursor.take().rows[0]), following
    else:
        argument, spare = cursor.lone_factor("the argument"), SPENT
        if cursor.peek() == Item("/"):
            raise Unreadable("it is unclear where the argument ends; add brackets")
    if item.head in _OF_MATRICES:
        _check_matrix_ends(cursor, item, spare)
        arrays.check_sized(cursor.scope, argument)
    term = FUNCTIONS[item.head](argument)
    if item.sub and item.head != r"\log" or item.sup and not spell(item.sup).isdigit():
        raise Unreadable(f"this script on `{item.head}` cannot be read")
    if item.sub:
        term = build.div(term, build.apply("log", cursor.read(item.sub)))
    return (cursor.raised(term, item.sup) if item.sup else term), spare


def _check_matrix_ends(cursor: "Cursor", item: Item, group: Item) -> None:
    r"""`\mathrm{tr} AB` and `\mathrm{tr}(A + B) C` may or may not take in the next factor, and so with a power."""
    inside = group.rows[0] if group.rows else ()
    if item.head != r"\det" and len(inside) > 1 and spell(group.sup) not in ("", "T", r"\top"):
        raise Unreadable("it is unclear whether the power is of the matrix or of its trace; add brackets")
    if inside and not has_a_sum(inside):
        return
    place = cursor.place
    cursor.accept(r"\cdot")
    following = cursor.peek()
    doubtful = ("matrix",) if inside else ("matrix", "vector", "row")
    if following and following.head not in ("+", "-", "/", *_OF_MATRICES) and cursor.factor().kind.name in doubtful:
        advice = f"write `{item.head}(A B)`, or put the other factor first"
        raise Unreadable(f"it is unclear where the argument of `{item.head}` ends; {advice}", following.start)
    cursor.place = place


def _bracketed(cursor: "Cursor", item: Item) -> Read:
    separators = [",", r"\mid"] if item.head == r"\langle" else [","]
    parts = [cursor.read(part) for row in item.rows for part in split(row, separators)]
    if item.head == r"\langle" or item.head == r"\lvert":
        arrays.check_sized(cursor.scope, *parts)
    match item.head, parts:
        case "(" | "[", [term] if term.kind == SCALAR and item.sup == (Item("+"),):
            return build.apply("max", term, build.ZERO), replace(item, sup=())
        case "(" | "[" | r"\{" | "{", [term]:
            return term, item
        case r"\lvert", [term]:
            if term.op == "number" and (following := cursor.peek()) is not None and is_name(following):
                raise Unreadable(r"it is unclear which bars belong together; use `\left|` and `\right|`")
            return _norm(cursor, term, item.sub), replace(item, sub=())
        case r"\langle", [left, right] if left.kind == right.kind and left.kind.name == "matrix":
            value = arrays.trace(build.mul(build.transpose(left), right))
            return Term("named", (value, left, right), SCALAR, r"\langle #1, #2 \rangle"), item
        case r"\langle", [left, right]:
            return build.inner(left, right), item
        case "(", [left, right] if left.kind.name == right.kind.name == "vector":
            return build.inner(left, right), item
        case r"\frac", [top, bottom]:
            return build.div(top, bottom), item
        case r"\binom", [top, bottom]:
            return build.apply("binomial", top, bottom), item
        case r"\root", [degree, term]:
            return build.power(term, build.div(build.ONE, degree)), item
        case r"\sqrt" | r"\lceil" | r"\lfloor", [term]:
            return build.apply({r"\sqrt": "sqrt", r"\lceil": "ceil"}.get(item.head, "floor"), term), item
    raise Unreadable(f"this `{item.head}` cannot be read with {len(parts)} terms in it")


def _norm(cursor: "Cursor", term: Term, below: Row) -> Term:
    """A plain norm is Euclidean, and so it is its own dual. A matrix below the bars weighs it."""
    which = spell(below).replace(r"\infty", "inf").replace(r"\mathrm{op}", "2") or None
    if term.kind.name == "vector" and which == "*":
        return build.magnitude(term)
    is_term = below and (cursor.scope.find(below) or below[0].head == r"\nabla")
    if is_term and term.kind.name == "vector" and (weight := cursor.read(below)).kind.name == "matrix":
        return build.apply("sqrt", build.inner(term, build.mul(weight, term)))
    is_power = re.fullmatch(r"[3-9]|[1-9]\d|[1-9]\.\d", which or "") or which in ("p", "q") and is_term
    if is_power and term.kind.name == "vector" and (exponent := cursor.read(below)).kind == SCALAR:
        return Term("named", (arrays.norm(term, exponent), term), SCALAR, rf"\lVert #1 \rVert_{{{which}}}")
    return build.magnitude(term, which)


def _eigenvalue(cursor: "Cursor", item: Item) -> Read:
    which = spell(item.sub).replace(" ", "").lstrip("\\")
    if which in ("min", "max") and not item.sup and (group := cursor.peek()) and group.head == "(":
        arrays.check_sized(cursor.scope, matrix := cursor.read(cursor.take().rows[0]))
        return build.eigenvalue(matrix, build.ONE if which == "min" else None), group
    is_known = len(item.sub) > 1 or cursor.scope.knows(item.sub)
    if not is_known or (matrix := cursor.read(item.sub)).kind == SCALAR:
        raise Undeclared(spell([replace(item, sup=())]))
    return build.eigenvalue(matrix, EACH_EIGENVALUE), replace(item, sub=())


def _bold_one(cursor: "Cursor", item: Item) -> Read:
    """Before or above a condition it is an indicator, and otherwise the vector of ones."""
    if condition := _condition_of(item, cursor.peek() or SPENT):
        value = Term("named", (cases.indicator(condition, cursor.scope),), SCALAR, rf"\mathbf{{1}}[{spell(condition)}]")
        return value, replace(item, sub=()) if item.sub else cursor.take()
    size = cursor.read(item.sub) if item.sub else cursor.scope.dimension
    if item.sub and size not in cursor.scope.naturals and size.op != "number":
        raise Unreadable(r"below `\mathbf{1}` stands a size or a condition")
    return arrays.ones(size, spell([replace(item, sup=())])), replace(item, sub=())


def _condition_of(item: Item, following: Item) -> Row:
    row = item.sub or (following,)
    inside = row[0].rows[0] if len(row) == 1 and row[0].head in GROUPS else item.sub
    return inside if any(each.head in SIGNS or each.head == r"\notin" for each in inside) else ()
