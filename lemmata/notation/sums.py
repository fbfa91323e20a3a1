"""What runs over an index: sums, products, extremes, expectations and integrals, and how far each reaches."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lemmata.errors import Unreadable
from lemmata.notation import build
from lemmata.notation.cases import chosen, indicator
from lemmata.notation.integrals import integral
from lemmata.notation.layout import GROUPS, SPENT, Item, Row, is_name, letters_in, spell, split, subscripts_in
from lemmata.notation.ranges import SIGNS, index_range
from lemmata.notation.scope import Read, Scope
from lemmata.notation.tree import SCALAR, Term, family, subterms

if TYPE_CHECKING:
    from lemmata.notation.terms import Cursor

RANGED = {
    r"\sum": "sum",
    r"\prod": "product",
    r"\min": "least",
    r"\max": "greatest",
    r"\inf": "least",
    r"\sup": "greatest",
}
_BELOW, _ABOVE = ("<", r"\leq"), (">", r"\geq")
EXPECTATIONS = (r"\mathbb{E}", "E", r"\mathrm{Var}", r"\mathrm{Cov}", r"\Pr", r"\mathbb{P}")


def ranged(cursor: "Cursor", item: Item, partners: tuple[str, ...] = ()) -> Term:
    """It reaches to the end of its product, and on through any later terms that use its index, or one of a pair."""
    item, second = _as_two(item) or _as_compared(cursor, item)
    outer, is_whole = cursor.scope, len(item.sub) == 1 and not item.sup
    is_filtered = _is_filtered(cursor, item)
    if is_whole or is_filtered:
        index, inner = outer.binding(item.sub[:1])
    else:
        index, first, last, inner = index_range(item.sub, item.sup, outer, cursor.read)
    cursor.scope, end = inner, cursor.place + gap_after(item, cursor.row[: cursor.place - 1], cursor.rest)
    start = cursor.place
    is_own = index.label not in outer.bound | letters_in(item.sup) | letters_in(item.sub[1:] if item.sup else ())
    letters = () if is_closed(item, cursor.rest, outer) else (*partners, *[index.label] * is_own)
    terms = [ranged(cursor, second, letters) if second else cursor.signed_product()]
    if item.head == r"\prod" and _has_fixed_end(terms[0], index, cursor.row[start : cursor.place]):
        raise Unreadable("it is unclear whether the last factor is inside the product; add brackets")
    end = max([end, *(cursor.place + reach(cursor.rest, letter) for letter in letters)])
    while cursor.place < end:
        terms.append(cursor.signed_product())
    cursor.scope, body = outer, build.add(*terms)
    _check_one_runs(item, body)
    if is_filtered:
        return _filtered(cursor, item, index, body, cursor.row[start : cursor.place])
    if is_whole:
        first, last = build.ONE, _extent(body, index, cursor)
    elif RANGED[item.head] in ("least", "greatest") and not _is_counter(item.sub, index, last, body, outer):
        raise Unreadable(f"`{item.head}` runs only over whole numbers; if `{index.label}` is one, declare it `natural`")
    if has_no_start(item) and any(term.op == "entry" and term.args[1] is index for term in subterms(body)):
        first = build.ONE
    return build.over(RANGED[item.head], index, first, last, body)


def has_no_start(item: Item) -> bool:
    """A range such as `i < n` starts at 0, or at 1 if it runs over entries."""
    return [each.head for each in item.sub if each.head in SIGNS] in (["<"], [r"\leq"])


def _as_two(item: Item) -> tuple[Item, Item] | None:
    r"""The outer and the inner operator of one over `i, j`, `i, j = 1`, `1 \le i, j \le n` or `1 \le i < j \le n`."""
    below = item.sub
    for place in (0, 2):
        before, (i, mark, j), after = below[:place], (*below[place:], SPENT, SPENT, SPENT)[:3], below[place + 3 :]
        if not (is_name(i) and is_name(j) and i.is_bare and j.is_bare) or before and before[1].head not in _BELOW:
            continue
        if mark.head == ",":
            return replace(item, sub=(*before, i, *after)), replace(item, sub=(*before, j, *after))
        if before and after and mark.head in _BELOW and after[0].head in _BELOW and item.head in (r"\sum", r"\prod"):
            return replace(item, sub=(*before, j, *after)), replace(item, sub=(*before, i, mark, j))
    return None


def _as_compared(cursor: "Cursor", item: Item) -> tuple[Item, Item | None]:
    r"""In `i \neq j` and `i < j`, both letters run if both are new. If only j is, and i is bound, then j runs."""
    if not _compares_letters(item) or cursor.scope.find(item.sub[2:]):
        return item, None
    (i, mark, j), scope = item.sub, cursor.scope
    if i.head in scope.bound and j.head in subscripts_in(cursor.rest):
        if mark.head != r"\neq":
            raise Unreadable(f"`{i.head}` is bound already; give `{j.head}` its first and its last value")
        return replace(item, sub=(j, mark, i)), None
    is_fixed = scope.find((i,)) and not (scope.chance and scope.chance[0].label == i.head)
    if is_fixed or not {i.head, j.head} <= subscripts_in(cursor.rest):
        return item, None
    if mark.head in _ABOVE:
        i, mark, j = j, Item(_BELOW[_ABOVE.index(mark.head)]), i
    least = (Item("1"), Item(r"\leq")) * (mark.head in _BELOW)
    return replace(item, sub=(j,)), replace(item, sub=(*least, i, mark, j))


def _compares_letters(item: Item) -> bool:
    if item.head not in (r"\sum", r"\prod") or item.sup or len(item.sub) != 3:
        return False
    return item.sub[1].head in (r"\neq", *_BELOW, *_ABOVE) and all(is_name(e) and e.is_bare for e in item.sub[::2])


def _check_one_runs(item: Item, body: Term) -> None:
    r"""A declared j in `\sum_{i < j} u_i u_j` may be meant to run all the same."""
    for term in subterms(body) if _compares_letters(item) else ():
        if term.op != "entry" and not (term.op == "at" and family(term).kind.name == "function"):
            continue
        which = term.args[1]
        if which.op == "symbol" and which.label == item.sub[2].head and which not in term.args[0].kind.dims:
            advice = rf"leave both undeclared for all pairs, or write `\forall {which.label} \in [n]` to fix that one"
            raise Unreadable(f"it is unclear whether one index runs here, or both; {advice}")


def running(item: Item) -> list[str]:
    """The letters that may run below an operator."""
    if pair := _as_two(item):
        return [letter for each in pair for letter in running(each)]
    sides = split(item.sub, SIGNS)
    return [spell(sides[len(sides) == 3])]


def is_closed(operator: Item, rest: Row, scope: Scope | None = None) -> bool:
    r"""Whether braces end it, as in `\min_y \{...\} + y`. Other brackets might, if the letter is declared."""
    if len(rest) < 2 or rest[0].head not in GROUPS or rest[0].sub or rest[0].sup or rest[1].head not in ("+", "-"):
        return False
    if scope and rest[0].head != r"\{" and RANGED[operator.head] in ("least", "greatest"):
        for letter in set(running(operator)) - scope.bound - letters_in(operator.sup):
            if scope.knows((Item(letter),)) and reach(rest[1:], letter):
                raise Unreadable(rf"it is unclear where `{operator.head}` ends; put all that it takes in `\{{ \}}`")
    return rest[0].head == r"\{"


def _is_filtered(cursor: "Cursor", item: Item) -> bool:
    r"""Whether it runs over `i \in S`, `i \notin S` or `i \neq j`."""
    sign, others = spell(item.sub[1:2]), item.sub[2:]
    if item.head not in (r"\sum", r"\prod") or item.sup or not others:
        return False
    return sign in (r"\notin", r"\neq") or sign == r"\in" and (others[0].head == "(" or is_name(others[0]))


def _filtered(cursor: "Cursor", item: Item, index: Term, body: Term, written: Row) -> Term:
    others = cursor.read(item.sub[2:])
    if index in others.free:
        raise Unreadable("the index cannot stand on both sides of its condition")
    if others.op == "symbol" and others.kind == SCALAR and cursor.scope.knows(item.sub[:1]):
        raise Unreadable("it is unclear whether one index runs here, or both; write one sum for each")
    last = others.kind.dims[0] if others.kind.name == "set" else _extent(body, index, cursor)
    if any(t.op == "entry" and t.args[1] is index and t.args[0].kind.dims[0] is not last for t in subterms(body)):
        raise Unreadable(f"{build.describe(others.kind)} cannot index an array of another size")
    is_in = indicator(item.sub, cursor.scope.binding(item.sub[:1])[1])
    part = chosen(is_in, body)
    part = build.add(part, build.sub(build.ONE, is_in)) if item.head == r"\prod" else part
    total = build.over(RANGED[item.head], index, build.ONE, last, part)
    return Term("named", (total,), total.kind, f"({spell((item, *written))})")


def _has_fixed_end(body: Term, index: Term, row: Row) -> bool:
    r"""Whether a factor without the index comes last, as in `\prod_k (1 - a_k) x_0`."""
    is_fixed = body.op in ("mul", "div") and index not in body.args[1].free
    return is_fixed and 0 < reach(row, index.label) < len(row)


def _is_counter(below: Row, index: Term, last: Term, body: Term, scope: Scope) -> bool:
    r"""In `\max_{0 \le t \le 1}`, t runs over an interval, unless something shows that it is whole."""
    return (
        len(split(below, ["<", r"\leq"])) == 1
        or index.label in ("i", "j", "k", "m", "n", *(name.label for name in scope.naturals))
        or last.op != "floor"
        and any(free.op == "variable" or free in scope.naturals for free in last.free)
        or any(term.op in ("at", "entry") and index in term.args[1].free for term in subterms(body))
    )


def reach(rest: Row, letter: str) -> int:
    """How many of the items after a sum's first term still use its index, and not that of another sum."""
    end = 0
    for place, item in enumerate(rest):
        if _rebinds(item, letter):
            break
        end = place + 1 if letter in letters_in((item,)) else end
    return end


def gap_after(operator: Item, before: Row, rest: Row) -> int:
    r"""The length of `f(x_k) - f(x^*)` or `f(x_k) - f^*`, if that follows a sum. It is the sum of the gaps.

    After a fraction, the sum is a mean, from which the least value may as well be taken outside.
    """
    heads = [item.head for item in rest[:5]]
    if operator.head != r"\sum" or heads[1:4] != ["(", "-", *heads[:1]] or before and before[-1].head == r"\frac":
        return 0
    length = 4 + (heads[4:] == ["("])
    is_whole = not rest[length:] or rest[length].head in ("+", "-")
    return length * (is_whole and "*" in letters_in(rest[3:length]))


def _rebinds(item: Item, letter: str) -> bool:
    is_binder = item.head in (*RANGED, *EXPECTATIONS) and (letter in letters_in(item.sub) or item.head == r"\mathbb{E}")
    return is_binder or any(_rebinds(inner, letter) for row in (*item.rows, item.sub, item.sup) for inner in row)


def _extent(body: Term, index: Term, cursor: "Cursor") -> Term:
    r"""A bare `\sum_i` runs over the entries, or the functions of a family, that it indexes."""
    indexed = [term for term in subterms(body) if term.op in ("entry", "at") and term.args[1] is index]
    count = cursor.scope.chance[1] if cursor.scope.chance else None
    sizes = {
        term.args[0].kind.dims[0] if term.op == "entry" else count if family(term).kind.name == "function" else None
        for term in indexed
    }
    if len(sizes) != 1 or (size := sizes.pop()) is None or size.label == r"\dim":
        raise Unreadable(r"the index needs a finite range, such as `i=1` to `n`, or `i \in [n]`")
    return size


def expectation(cursor: "Cursor", item: Item, index: Term, count: Term) -> Read:
    """There is one source of chance, so to condition on anything else changes nothing."""
    below = split(item.sub, [r"\sim"])[0]
    if cursor.scope.knows(below) and (over := cursor.read(below)).kind != SCALAR and index not in over.free:
        raise Unreadable(f"`{spell(below)}` is not random")
    following = cursor.peek()
    if item.head in EXPECTATIONS[3:]:
        return _of_chance(cursor, item, index, count)
    if following is not None and following.head in GROUPS:
        inside, *conditions = split(cursor.take().rows[0], [r"\mid"])
        for condition in (part for row in conditions for part in split(row, [","])):
            if len(condition) != 1 or cursor.scope.find(condition) and index in cursor.read(condition).free:
                raise Unreadable("an expectation can be conditional only on symbols that are not random")
        body, spare = cursor.read(inside), following
        if following.sup or following.sub:
            raise Unreadable("it is unclear whether the power is inside the expectation; add brackets")
    else:
        body, spare = cursor.product(), SPENT
    mean = build.over("mean", index, build.ONE, count, body)
    if item.head != r"\mathrm{Var}":
        return mean, spare
    variance = build.over("mean", index, build.ONE, count, build.power(build.sub(body, mean), build.TWO))
    return Term("named", (variance, body), SCALAR, r"\mathrm{Var}[#1]"), spare


def _of_chance(cursor: "Cursor", item: Item, index: Term, count: Term) -> Read:
    """A covariance or a probability."""

    def mean(term: Term) -> Term:
        return build.over("mean", index, build.ONE, count, term)

    if (group := cursor.take()).head not in GROUPS or Item(r"\mid") in group.rows[0]:
        raise Unreadable(f"`{item.head}` takes its argument in brackets, and without a condition")
    if item.head != r"\mathrm{Cov}":
        value = mean(indicator(group.rows[0], cursor.scope))
    else:
        pair = list(map(cursor.read, split(group.rows[0], [","])))
        if [part.kind for part in pair] != [SCALAR, SCALAR]:
            raise Unreadable("a covariance is of two numbers")
        value = mean(build.mul(*(build.sub(part, mean(part)) for part in pair)))
    return Term("named", (value,), SCALAR, spell((item, Item(group.head, group.rows)))), group


def integrated(cursor: "Cursor", item: Item) -> Term:
    """It reaches to its differential."""
    cursor.row = (*cursor.row[: cursor.place], *_with_differential_last(cursor.rest))
    rest = cursor.rest
    ends = [n for n in range(len(rest) - 1) if rest[n] == Item("d") and is_name(rest[n + 1]) and rest[n + 1].is_bare]
    ends = [
        n for n in ends if n + 2 == len(rest) or not is_name(rest[n + 2]) or not cursor.scope.knows(rest[n : n + 1])
    ]
    if not (item.sub and item.sup and ends) or any(other.head == r"\int" for other in rest[: ends[0]]):
        raise Unreadable(r"an integral needs two finite ends and one differential, as in `\int_0^1 g(t) \, dt`")
    index, inner = cursor.scope.binding(rest[ends[0] + 1 : ends[0] + 2])
    cursor.place += ends[0] + 2
    body = cursor.read(rest[: ends[0]], inner) if ends[0] else build.ONE
    return integral(index, cursor.read(item.sub), cursor.read(item.sup), body)


def _with_differential_last(rest: Row) -> Row:
    r"""`\frac{dt}{t}` is `\frac{1}{t} dt`."""
    for place, item in enumerate(rest):
        if item == Item("d"):
            break
        if item.head == r"\frac" and (top := item.rows[0])[-2:-1] == (Item("d"),) and item.rows[1][:1] != top[-2:-1]:
            fraction = replace(item, rows=(top[:-2] or (Item("1"),), item.rows[1]))
            return (*rest[:place], fraction, *top[-2:], *rest[place + 1 :])
        if item.head in ("+", "-", r"\int"):
            break
    return rest
