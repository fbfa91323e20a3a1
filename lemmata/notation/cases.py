"""Definitions by cases, signs and indicators, as arithmetic on a step that is exactly 0 or 1."""

from functools import cache, reduce

from lemmata.errors import Unreadable
from lemmata.notation import arrays, build
from lemmata.notation.build import ONE, ZERO
from lemmata.notation.layout import Item, Row, spell, split
from lemmata.notation.scope import Scope
from lemmata.notation.tokens import NEXT_CASE, NEXT_COLUMN
from lemmata.notation.tree import SCALAR, Term, meaning, substitute, variable

_PAUSES = (",", ".", ";", NEXT_COLUMN)
_IF = ("if", "for", "when")
_OTHERWISE = ("otherwise", "else", "elsewhere", "o.w", "o/w")


def by_cases(item: Item, scope: Scope) -> Term:
    """The first case that applies gives the value. Where none does, there is none."""
    from lemmata.notation.terms import expression  # which reads this notation in turn

    values, conditions = [], []
    for row in filter(None, map(_trimmed, split(item.rows[0], [NEXT_CASE]))):
        ends = [n for n, each in enumerate(row) if each.head == NEXT_COLUMN or _word(each) in _IF + _OTHERWISE]
        if not ends or not (condition := _trimmed(row[ends[0] :])):
            raise Unreadable("each case needs a value, then `&` and its condition", row[0].start)
        values.append(expression(_trimmed(row[: ends[0]]), scope))
        is_last = len(condition) == 1 and _word(condition[0]) in _OTHERWISE
        conditions.append(ONE if is_last else indicator(_trimmed(condition[_word(condition[0]) in _IF :]), scope))
    if not values:
        raise Unreadable("there is no case here")
    parts, is_open = [], ONE
    for value, holds in zip(values, conditions, strict=True):
        if value is not ZERO:
            parts.append(chosen(_both(is_open, holds), value))
        is_open = _both(is_open, build.sub(ONE, holds))
    total = build.add(*parts)
    total = total if ONE in conditions else build.div(total, build.sub(ONE, is_open))
    return Term("named", (total,), total.kind, spell([Item(item.head, item.rows)]))


def indicator(condition: Row, scope: Scope) -> Term:
    """1 where the condition holds, and 0 where it does not."""
    from lemmata.notation.reader import statement  # which reads this notation in turn
    from lemmata.notation.terms import expression

    row = tuple(Item(",") if _word(item) == "and" else item for item in condition if item.head != NEXT_COLUMN)
    if len(choices := split(row, [r"\mathrm{or}"])) > 1:
        return build.apply("max", *(indicator(choice, scope) for choice in choices))
    member, *within = split(row, [r"\in", r"\notin"])
    is_named = len(within) == 1 and within[0] and not any(item.head in ("[", "(]", "[)", ",") for item in within[0])
    if is_named and "," not in spell(within[0]) and (chosen_set := expression(within[0], scope)).kind.name == "set":
        is_in = build.part(build.part(arrays.ones(chosen_set.kind.dims[0]), chosen_set), expression(member, scope))
        return is_in if Item(r"\in") in row else build.sub(ONE, is_in)
    return _of_statement(statement(row, scope))


def sign(number: Term) -> Term:
    return build.sub(_step(number), _step(build.neg(number)))


def chosen(is_taken: Term, value: Term) -> Term:
    """The value times 0 or 1. Where it is not taken, 1 stands in each place that could leave it undefined."""
    switch = variable("#taken")

    @cache
    def guarded(term: Term) -> Term:
        if term.op == "named":
            return guarded(term.args[0]) if guarded(term.args[0]) is not term.args[0] else term
        parts = list(map(guarded, term.args))
        place = {"div": 1, "log": 0, "sqrt": 0, "pow": 0, "entry": 1, "at": 1}.get(term.op)
        is_safe = term.op == "pow" and term.args[1].op == "number" and term.args[1].label.denominator == 1
        is_safe |= term.op in ("entry", "at") and not term.args[1].args
        if place is not None and parts[place].free and not is_safe:
            parts[place] = build.add(build.mul(switch, parts[place]), build.sub(ONE, switch))
        return term.with_args(*parts)

    return build.mul(is_taken, substitute(guarded(value), {switch: is_taken}))


def _step(number: Term) -> Term:
    """1 if the number is positive, and else 0."""
    return build.apply("ceil", build.apply("min", build.apply("max", number, ZERO), ONE))


def _of_statement(statement: Term) -> Term:
    match statement := meaning(statement):
        case Term("and", parts):
            return reduce(_both, map(_of_statement, parts))
        case Term("lt" | "gt"):
            return _step(build.slack(statement))
        case Term("le" | "ge"):
            return build.sub(ONE, _step(build.neg(build.slack(statement))))
        case Term("eq" | "ne", (left, right)):
            gap = build.sub(left, right)
            differs = _step(build.magnitude(gap, None if gap.kind == SCALAR else "1"))
            return differs if statement.op == "ne" else build.sub(ONE, differs)
    raise Unreadable("a condition compares numbers, or puts an index in a set")


def _both(one: Term, other: Term) -> Term:
    return other if one is ONE else one if other is ONE else build.mul(one, other)


def _word(item: Item) -> str:
    return item.head.partition("{")[2].strip("} .,").lower() if item.head.startswith((r"\text", r"\mathrm")) else ""


def _trimmed(row: Row) -> Row:
    kept = [place for place, item in enumerate(row) if item.head not in _PAUSES]
    return row[kept[0] : kept[-1] + 1] if kept else ()
