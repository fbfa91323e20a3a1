"""Gives a row of items its meaning as a statement. It consumes every item, or refuses and says where."""

import re
from dataclasses import replace

from lemmata.errors import Unreadable
from lemmata.notation import build
from lemmata.notation.arrays import check_sized, fresh_index
from lemmata.notation.ellipses import DOTS, run_between
from lemmata.notation.layout import Item, Row, is_name, lay_out, letters_in, spell, split, subscripts_in
from lemmata.notation.operators import EACH_EIGENVALUE
from lemmata.notation.ranges import INTERVALS, SIGNS, box, fronted, index_range, is_fixed, number_set
from lemmata.notation.scope import Scope
from lemmata.notation.terms import expression, located
from lemmata.notation.tokens import RELATIONS
from lemmata.notation.tree import SCALAR, TRUTH, Kind, Term, conjuncts, meaning

_COMPARISONS = {r"\leq": "le", "<": "lt", r"\geq": "ge", ">": "gt", "=": "eq", r"\neq": "ne"}
_PARTIAL = Item(r"\partial")
_PRECEDENCES = {r"\preceq": "ge", r"\prec": "gt", r"\succeq": "ge", r"\succ": "gt"}


def read(latex: str, scope: Scope) -> Term:
    """A statement: comparisons, chained or listed, perhaps under an implication or a quantifier."""
    found = statement(without_punctuation(lay_out(latex)), scope)
    if scope.chance is None or scope.chance[0] not in found.free:
        return found
    index, count = scope.chance  # outside an expectation, a statement is about every outcome
    surely = [build.over("all", index, build.ONE, count, p) if index in p.free else p for p in conjuncts(found)]
    return Term("named", (build.both(*surely), found), TRUTH, "#1")


def read_term(latex: str, scope: Scope) -> Term:
    return expression(lay_out(latex), scope)


def without_punctuation(row: Row) -> Row:
    while row and row[-1].is_bare and row[-1].head[-1] in ".,;:":
        row = (*row[:-1], replace(row[-1], head=row[-1].head[:-1])) if row[-1].head[:-1] else row[:-1]
    return row


def statement(row: Row, scope: Scope) -> Term:
    if not row:
        raise Unreadable("a statement is missing")
    with located(row[0]):
        if (row := fronted(row))[0].head == r"\forall":
            return _quantified(row, scope)
        if len(parts := split(row, [r"\implies", r"\impliedby"])) > 2:
            raise Unreadable("a chain of implications is ambiguous; state them one by one")
        if len(parts) == 2:
            premise, conclusion = reversed(parts) if Item(r"\impliedby") in row else parts
            assumed = statement(premise, scope)
            return Term("implies", (assumed, statement(conclusion, scope.assuming(assumed))), TRUTH)
        return build.both(*(_relation(part, scope) for part in listed(row)))


def listed(row: Row) -> list[Row]:
    r"""The statements between commas. `a, b \in (0, 1)` and `a, b > 0` are about both a and b."""
    found: list[Row] = []
    for part in reversed(split(row, [",", ";"])):
        if found and re.match(r"\d+ (?:<|\\leq) \S+ , \S+ (?:<|\\leq) ", spell((*part, Item(","), *found[0]))):
            advice = r"write `a, b \in [0, 1]`, or give each its own bounds"
            raise Unreadable(f"it is unclear whether both bounds are on both symbols; {advice}", part[0].start)
        if found and not any(item.head in SIGNS for item in part):
            subject = split(found[0], SIGNS)[0]
            is_shared = len(part) == len(subject) == 1 and is_name(part[0]) and is_name(subject[0])
            part += found[0][len(subject) :] * (is_shared or Item(r"\in") in found[0])
        found.insert(0, part)
    return found


def _relation(row: Row, scope: Scope) -> Term:
    member, *containers = split(row, [r"\in"])
    if not containers:
        return _chain(row, scope)
    term, (container, *more) = expression(member, scope), containers
    if not more and (interval := box(container)):
        if term.kind != Kind("vector", (expression(interval.sup, scope),)):
            raise Unreadable(f"{build.describe(term.kind)} cannot be a member of `{spell(container)}`", member[0].start)
        index = fresh_index(term)
        each = _in_interval(build.part(term, index), interval, scope)
        return build.both(*(build.over("all", index, build.ONE, term.kind.dims[0], link) for link in each))
    if not more and len(container) == 1 and container[0].head in INTERVALS:
        is_plain = not (container[0].sub or container[0].sup)
        if is_plain and (links := _in_interval(term, container[0], scope)):
            return build.both(*links)
    if not more and container and scope.knows(container):
        return build.member(term, expression(container, scope))
    if not more and container.count(_PARTIAL) == 1:
        return _subdifferential(term, container, scope)
    raise Unreadable(r"`\in` must be followed by an interval, a convex set or a subdifferential", member[0].start)


def _in_interval(term: Term, brackets: Item, scope: Scope) -> list[Term]:
    ends = split(brackets.rows[0], [","])
    ends = [(Item("1"),), *ends] if len(ends) == 1 and brackets.head == "[" else ends
    if len(ends) != 2:
        return []
    ops = ["lt" if bracket in "()" else "le" for bracket in (brackets.head[0], brackets.head[-1])]
    above = [] if spell(ends[1]) in (r"\infty", r"+ \infty") else [(ops[1], term, expression(ends[1], scope))]
    return [build.compare(*link) for link in [(ops[0], expression(ends[0], scope), term), *above]]


def _subdifferential(member: Term, container: Row, scope: Scope) -> Term:
    r"""`v \in w + c \partial f(x)`. A vector g is a subgradient at x just where the proximal step from x + g is x."""
    place = container.index(_PARTIAL)
    signs = [number for number, item in enumerate(container) if item in (Item("+"), Item("-"))]
    start = max((number for number in signs if number < place), default=0)
    end = min((number for number in signs if number > place), default=len(container))
    gradient = expression((replace(_PARTIAL, head=r"\nabla"), *container[place + 1 : end]), scope)
    if gradient.op != "gradient" or gradient.kind.name != "vector":
        raise Unreadable(r"`\partial` must stand before a declared function of a vector, and its argument")
    function, point = gradient.args
    member = build.zero(point.kind) if member is build.ZERO else member
    others = (*container[:start], *container[end:])
    scaled = build.sub(member, expression(others, scope)) if others else member
    slope = build.div(scaled, expression((*container[start:place], Item("(", ((Item("1"),),))), scope))
    step = Term("argmin", (build.add(point, slope), build.ONE, build.ONE, function, build.ZERO), point.kind)
    return Term("named", (build.compare("eq", step, point), member), TRUTH, rf"#1 \in {spell(container)}")


def _quantified(row: Row, scope: Scope) -> Term:
    r"""`\forall i \in [n]:` runs over an index. Any other quantifier is over declared symbols, under its conditions."""
    heading = split(row, [":"])[0]
    ranging, body = tuple(item for item in heading if item.head != r"\forall"), row[len(heading) + 1 :]
    if counted := _counted(ranging, body, scope):
        index, first, last, inner = counted
        return build.over("all", index, first, last, statement(body, inner))
    symbols, conditions = list[Term](), list[Term]()
    if ranging[-1:] == DOTS and len(sides := split(ranging, ["="])) == 2:  # k = 1, 2, ...
        values = [build.constant(expression(value, scope)) for value in split(sides[1][:-1], [","]) if value]
        if not values or values[0] is None or values != [values[0] + step for step in range(len(values))]:
            raise Unreadable("the listed indices must go up in steps of 1")
        if expression(sides[0], scope) not in scope.naturals:
            raise Unreadable(f"`{spell(sides[0])}` must be declared `natural`")
        ranging = (*sides[0], Item(r"\geq"), *split(sides[1], [","])[0])
    for part in listed(ranging):
        sides = split(part, SIGNS)
        term = expression(sides[len(sides) == 3 or len(sides) == 2 and spell(sides[0]).isdigit()], scope)
        symbols.append(term.args[0] if term.op == "at" else term)
        is_sorted = len(sides) == 2 and Item(r"\in") in part and not scope.knows(sides[1])
        implied = sort_conditions(term, sides[1], scope) if is_sorted else [] if len(sides) == 1 else None
        conditions += [_relation(part, scope)] if implied is None else implied
    if any(term.op != "symbol" for term in symbols):
        raise Unreadable(r"`\forall` takes declared symbols, or an index with its range")
    claimed = statement(body, scope.assuming(build.both(*conditions)))
    claimed = Term("implies", (build.both(*conditions), claimed), TRUTH) if conditions else claimed
    return Term("forall", (claimed, *dict.fromkeys(symbols)), TRUTH)


def _counted(ranging: Row, body: Row, scope: Scope) -> tuple[Term, Term, Term, Scope] | None:
    r"""The range of an index, if that is what this is. `0 \le t \le 1` is one only if something shows t is whole."""
    sides = split(ranging, SIGNS)
    name = sides[len(sides) == 3]
    is_list = DOTS[0] in ranging[:-1] or len(sides) == 2 and spell(sides[1]).startswith(("[", r"\{", "{"))
    if len(sides) == 1 or len(name) != 1 or not is_list and scope.knows(name) and _is_continuous(name, scope):
        return None
    try:
        found = index_range(ranging, (), scope, expression)
    except Unreadable:
        if len(sides) == 3 and not scope.knows(name) or spell(sides[1]).startswith("[") and "," not in spell(sides[1]):
            raise
        return None
    is_counted = any(free.op == "variable" or free in scope.naturals for free in found[2].free)
    return found if is_list or scope.knows(name) or is_counted or name[0].head in subscripts_in(body) else None


def _is_continuous(name: Row, scope: Scope) -> bool:
    term = expression(name, scope)
    return term.op != "variable" and term not in scope.naturals


def sort_conditions(term: Term, container: Row, scope: Scope) -> list[Term] | None:
    r"""What membership of `\mathbb{R}^n` or its kin asks of a term of the right sort. None if it is another set."""
    if container[:1] == (Item(r"\mathrm{dom}"),):
        return []  # every function is finite everywhere
    if not (numbers := number_set(container)):
        return None
    fits = {"natural": term in scope.naturals, "real": term.kind == SCALAR}.get(
        numbers.sort, term.kind.name == numbers.sort
    )
    for size, dimension in zip(numbers.sizes, term.kind.dims, strict=False):
        fits &= not is_fixed(size, scope) or expression(size, scope) is dimension
    if not fits:
        raise Unreadable(
            f"`{spell(container)}` does not fit the sort or the size that is declared here", container[0].start
        )
    return [build.compare(numbers.sign, term, build.ZERO)] if numbers.sign else []


def _chain(row: Row, scope: Scope) -> Term:
    marks = [item for item in row if item.head in RELATIONS and item.is_bare]
    sides = split(row, RELATIONS)
    if DOTS in sides[1:-1]:
        return _dotted_chain(sides, marks, scope)
    terms = []
    for side, mark in zip(sides, [*marks[:1], *marks] or row[:1] or [Item("")], strict=True):
        with located(mark):
            terms.append(expression(side, scope))
    if not marks and terms[0].kind != TRUTH:
        raise Unreadable("this is a term, not a statement: it has no relation", row[0].start)
    links = []
    for mark, left, right in zip(marks, terms, terms[1:], strict=False):
        with located(mark):
            if mark.head in _PRECEDENCES and r"\mathbf{1}" in letters_in(row):
                check_sized(scope, left, right)
            links.append(_link(mark.head, left, right))
    return build.both(*links or terms)


def _dotted_chain(sides: list[Row], marks: list[Item], scope: Scope) -> Term:
    r"""`a_1 \le a_2 \le \dots \le a_n` compares each term with the next."""
    place = sides.index(DOTS, 1)
    run = run_between(sides[:place], sides[place + 1], scope)
    if len({mark.head for mark in marks[place - run.listed : place + 1]}) > 1 or run.is_falling:
        raise Unreadable("a chain with dots has one sign throughout, and rising indices")
    index, first, last, inner = index_range(run.below, run.last, scope, expression)
    step = (*run.term(run.letter), marks[place], *run.term((*run.letter, Item("+"), Item("1"))))
    found = [build.over("all", index, first, build.sub(last, build.ONE), _chain(step, inner))]
    for number in (*range(place - run.listed), *range(place + 1, len(marks))):
        found.append(_chain((*sides[number], marks[number], *sides[number + 1]), scope))
    return build.both(*found)


def _precedes(op: str, small: Term, large: Term) -> Term:
    """A multiple of the identity bounds the eigenvalues, which is how the laws of a class speak of a Hessian."""
    if build.ZERO not in (small, large):
        build.sub(large, small)  # their sizes must agree
    if (floor := _multiple_of_identity(small)) is not None:
        return build.compare(op, build.eigenvalue(large, build.ONE), floor)
    if (ceiling := _multiple_of_identity(large)) is not None:
        return build.compare(op.replace("g", "l"), build.eigenvalue(small), ceiling)
    return build.compare(op, build.eigenvalue(build.sub(large, small), build.ONE), build.ZERO)


def _multiple_of_identity(term: Term) -> Term | None:
    match term:
        case build.ZERO:
            return term
        case Term("named", (Term("identity"),)):
            return build.ONE
        case Term("identity"):
            return build.ONE
        case Term("neg", (part,)) if part.kind != SCALAR and (factor := _multiple_of_identity(part)):
            return build.neg(factor)
        case Term("mul", (one, other)) if SCALAR in (one.kind, other.kind):
            factor, matrix = (one, other) if one.kind == SCALAR else (other, one)
            return factor if meaning(matrix).op == "identity" else None
    return None


def _link(relation: str, left: Term, right: Term) -> Term:
    if relation in _PRECEDENCES:
        small, large = (left, right) if relation.startswith(r"\prec") else (right, left)
        return _precedes(_PRECEDENCES[relation], small, large)
    link = build.compare(_COMPARISONS[relation], left, right)
    if EACH_EIGENVALUE not in link.free:
        return link
    ranked = link
    while EACH_EIGENVALUE not in ranked.args:
        ranked = next(arg for arg in ranked.args if EACH_EIGENVALUE in arg.free)
    return build.over("all", EACH_EIGENVALUE, build.ONE, ranked.args[0].kind.dims[0], link)
