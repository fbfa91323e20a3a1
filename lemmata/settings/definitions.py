"""Equations whose left side is new: they define a name, a function, a predicate or the terms of a sequence."""

import re
from collections import abc
from dataclasses import replace
from itertools import product

from lemmata.errors import Undeclared, Unreadable
from lemmata.notation import build
from lemmata.notation.arrays import from_entries
from lemmata.notation.calculus import derivative
from lemmata.notation.layout import SPENT, Item, Row, is_name, lay_out, letters_in, spell, split
from lemmata.notation.optima import applied_to
from lemmata.notation.ranges import fronted, index_range, is_everywhere
from lemmata.notation.reader import statement
from lemmata.notation.scope import Notation, Scope
from lemmata.notation.sums import RANGED
from lemmata.notation.terms import expression
from lemmata.notation.tokens import RELATIONS
from lemmata.notation.tree import SCALAR, Kind, Term, substitute, symbol, variable
from lemmata.settings.declarations import (
    index_in,
    indexed,
    is_mark,
    is_plain_name,
    sequence_of,
    with_name,
    with_sequence,
    with_terms,
)
from lemmata.settings.functions import with_minimizer
from lemmata.settings.setting import Setting

_PAUSES = (",", ";", r"\mid")


def defined(setting: Setting, clause: Row) -> Setting | None:
    """The setting with this definition, or None if the clause is not one."""
    left = split(clause, RELATIONS | {r"\in", r"\iff"})[0]
    sign, right = clause[len(left)].head if clause[len(left) :] else "", clause[len(left) + 1 :]
    if sign not in ("=", r"\in", r"\iff") or sign != r"\iff" and len(split(right, RELATIONS)) > 1:
        return None
    if sign == r"\in" and right[:1] == (Item(r"\partial"),) and is_plain_name(left) and not setting.scope.knows(left):
        return _subgradient(setting, left, right)
    if is_plain_name(left) and (sign == "=" or sign == r"\in" and right[:1] == (Item(r"\arg"),)):
        if extended := _recurrence(setting, left, right):
            return extended
        if is_new(setting, left):
            extended = _minimizer(setting, left, right) or _combination(setting, left, right)
            return extended or _named(setting, left, expression(right, setting.scope))
    if len(left) == 2 and is_name(left[0]) and left[1].head == "(" and _is_free(setting, left):
        return _function(setting, left, right, is_predicate=sign == r"\iff")
    return None


def defined_by_entries(setting: Setting, clause: Row) -> Setting | None:
    r"""`y_i = x_i^2, i = 1, \dots, n` defines a vector, if n is a size and i is nothing else."""
    heading, *rest = split(fronted(clause), [":"])
    if len(rest) != 1 or heading[:1] != (Item(r"\forall"),) or len(sides := split(rest[0], ["="])) != 2:
        return None
    try:
        index, first, last, inner = index_range(heading[1:], (), setting.scope, expression)
    except Unreadable:
        return None
    (left, right), letter = sides, lay_out(index.label)
    if setting.scope.knows(letter) or first is not build.ONE or last not in setting.dimensions:
        return None
    if index.label not in letters_in(left):
        return defined(setting, rest[0])  # it only stands in the same display
    if not is_plain_name(left) or left[-1].sub != letter:
        return None
    name = (*left[:-1], replace(left[-1], sub=()))
    if _reads(left, inner) or not is_new(setting, name) or (entry := expression(right, inner)).kind != SCALAR:
        return None
    return _named(setting, name, from_entries(index, Kind("vector", (last,)), entry))


def _combination(setting: Setting, left: Row, right: Row) -> Setting | None:
    """`F = f + h` is `F(x) = f(x) + h(x)`."""
    argument, applied = Item("(", ((Item(r"\mathrm{point}"),),)), list[Item]()
    for item, following in zip(right, (*right[1:], SPENT), strict=False):
        found = None if item.sup or following.head == "(" else setting.scope.find((item, argument))
        applied += [item, argument] if found and found.length == 2 else [item]
    if len(applied) == len(right) or len(left) > 1 or _reads(right, setting.scope) or letters_in(right) & RANGED.keys():
        return None
    return _function(setting, (*left, argument), tuple(applied), is_predicate=False)


def _is_free(setting: Setting, left: Row) -> bool:
    return not (found := setting.scope.find(left)) or found.notation.is_default


def _named(setting: Setting, name: Row, body: Term) -> Setting:
    is_power = body.kind == SCALAR and re.fullmatch("[2-9]", spell(name[-1].sup))  # `a^2 = b` is about a
    if is_power and sequence_of(name)[1] not in setting.sequences:
        raise Undeclared(spell([replace(name[-1], sup=())]))
    setting = replace(setting, scope=setting.scope.defining(name, body))
    return with_name(setting, name, Term("named", (body,), body.kind, spell(name)))


def _minimizer(setting: Setting, left: Row, right: Row) -> Setting | None:
    r"""`x^* = \arg\min_x f(x)` says what `x^*: minimizer(f)` does."""
    if [item.head for item in right[:2]] != [r"\arg", r"\min"] or applied_to(right[1].sub, right[2:]) != right[2:]:
        return None
    regions = [row for row in split(right[1].sub, [r"\in"])[1:] if not is_everywhere(row, setting.scope)]
    found = setting.scope.find(right[2:]) if right[3:] else None
    if found and len(found.holes) > 1:  # `V_x(y)` is a function of x too
        return None
    return with_minimizer(setting, left, [right[2:3], *regions])


def _subgradient(setting: Setting, left: Row, right: Row) -> Setting:
    r"""`g \in \partial f(x)` names any one subgradient, and `g_t \in \partial f(x_t)` one for each t."""

    def chosen(gradient: Term) -> Term:
        if gradient.op != "gradient":
            raise Unreadable(r"`\partial` must stand before a declared function and its argument")
        return setting.subgradient(gradient, spell(left))

    as_gradient = (replace(right[0], head=r"\nabla"), *right[1:])
    if is_plain_name(left) and (extended := _recurrence(setting, left, as_gradient)):
        key = sequence_of(left)[1]
        ruled = replace(extended.sequences[key], body=chosen(extended.sequences[key].body or build.ZERO))
        return replace(extended, sequences=extended.sequences | {key: ruled})
    if not is_plain_name(left) or not is_new(setting, left):
        raise Unreadable("a subgradient needs a name that is not declared otherwise")
    return _named(setting, left, chosen(expression(as_gradient, setting.scope)))


def is_new(setting: Setting, name: Row) -> bool:
    """`x_3` is new while the sequence x stops short of it. `a^2` and an entry `u_1` are never new."""
    if setting.scope.knows(name) or spell(name[-1].sup) in ("T", r"\top", "- 1"):
        return False
    if not (found := setting.scope.find(name)) or found.notation.is_default:
        return True
    if not is_mark(name[-1].sup) and found.spare.sup and not spell(name[-1].sup).startswith("("):
        return not found.holes and not _reads(name, setting.scope)
    if sequence := setting.sequences.get(key := sequence_of(name)[1]):
        numbered = spell(index_in(name)).isdigit()
        return numbered and not sequence.body and key not in setting.symbols or not _reads(name, setting.scope)
    whole = found.notation.build([], 0) if not found.holes else None
    is_entry = whole and whole.kind.dims and whole.kind.dims[0].label != r"\dim" and spell(name[-1].sub).isdigit()
    return not is_entry


def _reads(row: Row, scope: Scope) -> bool:
    try:
        expression(row, scope)
    except Unreadable:
        return False
    return True


def _recurrence(setting: Setting, left: Row, right: Row) -> Setting | None:
    found = re.fullmatch(r"(\S+)(?: ([+-]) ([0-9]{1,3}))?", spell(index_in(left)))
    if not found or setting.symbols.get(symbol(found[1])) != "natural":
        return None
    key = sequence_of(left)[1]
    sequence = setting.sequences.get(key)
    if sequence.body if sequence else _reads(left, setting.scope):
        return None
    index, offset = variable(found[1]), int(found[2] + found[3]) if found[2] else 0
    if not sequence and _has_a_term(right, sequence_of(left)[0]):
        first = spell(indexed(left, "0"))
        raise Undeclared(first, f"the recurrence has no first term, such as `{first}`, declared before it")
    body = expression(right, setting.scope.with_(Notation.of(index_in(left)[:1], index)))
    if symbol(found[1]) in body.free:
        advice = f"give that name the index `{found[1]}` if it changes at each step, or else use another letter in it"
        raise Unreadable(f"the recurrence uses a name that is defined from `{found[1]}`; {advice}")
    if setting.scope.chance and setting.scope.chance[0] in body.free:
        advice = f"state one step, with `{found[1]}` left undeclared; the expectation is then conditional on its start"
        raise Unreadable(f"a recurrence cannot be random; {advice}")
    if key in setting.symbols:
        if key not in body.free:
            return None
        setting = _with_free_start(setting, left, key, offset)
    setting, key = with_sequence(setting, left, body.kind)
    if setting.sequences[key].kind != body.kind:
        kinds = build.describe(setting.sequences[key].kind), build.describe(body.kind)
        raise Unreadable("the sequence starts with {}, but goes on with {}".format(*kinds))
    ruled = replace(setting.sequences[key], index=index, offset=offset, body=body)
    return with_terms(setting, key, ruled)


def _has_a_term(row: Row, pattern: Row) -> bool:
    for place, item in enumerate(row):
        name = row[max(0, place + 1 - len(pattern)) : place + 1]
        if index_in(name) and indexed(name, "#1") == pattern or any(_has_a_term(inner, pattern) for inner in item.rows):
            return True
    return False


def _with_free_start(setting: Setting, name: Row, key: Term, offset: int) -> Setting:
    """A sequence that was declared free, and then gets a recurrence, keeps only its first terms free."""
    sequence, symbols = setting.sequences[key], dict(setting.symbols)
    sort = symbols.pop(key)
    if sort not in ("real", "vector"):
        raise Unreadable(f"a recurrence need not stay {sort}; declare only its first term")
    for place in range(0 if sequence.terms else max(offset, 1)):
        start = indexed(name, str(place))
        symbols[term := symbol(spell(start), sequence.kind)] = sort
        setting = with_name(setting, start, term)
    return replace(setting, symbols=symbols)


def _check_not_hidden(body: Term, parameters: list[Term], arguments: abc.Sequence[Term], order: int) -> None:
    """After `r = 2x; g(x) = r^2`, the x in r is the declared one, and would not follow the argument of g."""
    for parameter, argument in zip(parameters, arguments, strict=True):
        outer = symbol(parameter.label, parameter.kind)
        is_ignored = argument is not outer and parameter not in body.free
        if outer in body.free and (is_ignored or order and parameter is parameters[-1]):
            advice = "make that name a function too, or give the parameter another letter"
            raise Unreadable(f"the parameter `{outer.label}` hides in a name that the function is defined by; {advice}")


def _function(setting: Setting, left: Row, right: Row, is_predicate: bool) -> Setting | None:
    """The letters in the brackets are parameters, and so is a declared symbol in the subscript."""
    name, brackets = left
    listed = split(brackets.rows[0], _PAUSES)
    subscripted = [name.sub] if name.sub and setting.scope.knows(name.sub) else []
    letters = subscripted + listed
    if brackets.sub or brackets.sup or not all(map(is_plain_name, letters)) or len(set(letters)) < len(letters):
        return None
    holes = [Item(f"#{place + 1}") for place in range(len(letters))]
    pauses = [Item(","), *(item for item in brackets.rows[0] if item.head in _PAUSES)]
    inside = tuple(item for pair in zip(pauses, holes[len(subscripted) :], strict=False) for item in pair)[1:]
    pattern = (replace(name, sub=(holes[0],)) if subscripted else name, replace(brackets, rows=(inside,)))
    undeclared = [SCALAR, Kind("vector", (setting.scope.dimension,))]
    options = [[expression(row, setting.scope).kind] if setting.scope.knows(row) else undeclared for row in letters[:6]]
    readings, errors = {}, []
    for kinds in product(*options):
        parameters = [variable(spell(row), kind) for row, kind in zip(letters, kinds, strict=False)]
        scope = setting.scope.with_(*map(Notation.of, letters, parameters))
        try:
            readings[kinds] = parameters, (statement if is_predicate else expression)(right, scope)
        except Unreadable as error:
            errors.append(error)
    if not readings:
        raise errors[0]

    def applied(arguments: abc.Sequence[Term], order: int) -> Term:
        if len(readings) == 1:  # 0 may be the zero vector
            wanted = zip(arguments, next(iter(readings)), strict=False)
            arguments = [build.zero(kind) if argument is build.ZERO else argument for argument, kind in wanted]
        if (kinds := tuple(argument.kind for argument in arguments)) not in readings:
            raise Unreadable(f"`{spell(left)}` is not defined for {' and '.join(map(build.describe, kinds))}")
        if order > 2:
            raise Unreadable("only first and second derivatives can be read")
        parameters, body = readings[kinds]
        _check_not_hidden(body, parameters, arguments, order)
        value = substitute(derivative(body, parameters[-1], order), dict(zip(parameters, arguments, strict=True)))
        label = ("", r"\nabla ", r"\nabla^2 ")[order] + spell(pattern).replace(" (", "(").replace(" ,", ",")
        return Term("named", (value, *arguments), value.kind, label)

    def primed(primes: int) -> Notation:
        marked = replace(pattern[0], head=name.head + "'" * primes)
        return Notation((marked, pattern[1]), lambda arguments, order: applied(arguments, order + primes), primes > 0)

    parameters, body = next(iter(readings.values()))
    scope = setting.scope.defining(left[:1], body, *parameters)
    return replace(setting, scope=scope.with_(*map(primed, range(1 if is_predicate or len(listed) > 1 else 3))))
