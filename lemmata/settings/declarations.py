"""Clauses that introduce symbols: `x, y: vector`, and a kernel's notation."""

import difflib
import re
from collections import abc
from dataclasses import replace

from lemmata.errors import Unreadable
from lemmata.notation import build
from lemmata.notation.layout import Item, Row, is_name, lay_out, spell, split
from lemmata.notation.reader import read_term
from lemmata.notation.scope import Notation, underived
from lemmata.notation.terms import expression
from lemmata.notation.tree import (
    ANY_DIMENSION,
    OBJECT,
    SCALAR,
    SEQUENCE,
    TRUTH,
    Kind,
    Term,
    substitute,
    symbol,
    variable,
)
from lemmata.settings.binding import Binding
from lemmata.settings.classes import PROPERTIES
from lemmata.settings.setting import OUTCOME, Sequence, Setting

SORTS: tuple[str, ...] = (
    "real",
    "positive",
    "natural",
    "vector",
    "distribution",
    "matrix",
    "indices",
    "object",
    "minimizer",
)
_SQUARES = ("symmetric", "positive-semidefinite", "positive-definite")
SORTS += ("nonnegative", *_SQUARES, "convex-set", "uniform", "random-real", "random-vector")
_ARRAYS = {"vector": ("vector", 1), "distribution": ("vector", 1), "indices": ("set", 1), "matrix": ("matrix", 2)}
_ARRAYS |= {"convex-set": ("convex set", 1), "random-vector": ("vector", 1)}
_PROJECTIONS = (r"\Pi", r"\prod", "P", r"\mathcal{P}", r"\mathrm{proj}", r"\mathrm{Proj}", r"\pi")
_SPELLINGS = {"minimiser": "minimizer", "non-negative": "nonnegative", "psd": "positive-semidefinite"}
MAX_DIMENSION = 1000

Property = tuple[str, list[Row]]


def properties_of(text: str) -> list[Property]:
    """`convex smooth(L)` as names with their arguments."""
    found, rest = [], re.sub(r"\b(strongly|twice) +", r"\1-", text.strip().rstrip("."))
    while rest:
        if not (word := re.match(r"[A-Za-z]+(?:-[A-Za-z]+)*\s*", rest)):
            raise Unreadable(f"`{rest[:20]}` is not a sort or a property")
        name, rest, end = word[0].strip().lower(), rest[word.end() :], 0
        name = _SPELLINGS.get(name, name)
        if name not in (known := [*SORTS, *PROPERTIES, "statement"]):
            close = difflib.get_close_matches(name, known, n=1)
            advice = f"did you mean `{close[0]}`?" if close else f"the known ones are {', '.join(known[:-1])}"
            raise Unreadable(f"`{name}` is not a sort or a property; {advice}")
        if rest.startswith("("):
            closings = (n for n in range(1, len(rest) + 1) if rest.count("(", 0, n) == rest.count(")", 0, n))
            if not (end := next(closings, 0)):
                raise Unreadable(f"the bracket after `{name}` is never closed")
        found.append((name, split(lay_out(rest[1 : end - 1]), [","]) if end else []))
        rest = rest[end:].lstrip(", \t\r\n")
    return found


def declared(setting: Setting, name: Row, sort: str, arguments: list[Row]) -> Setting:
    if sort == "uniform":
        return _random_index(setting, name, arguments)
    if sort in _SQUARES:
        return _square(setting, name, sort, arguments)
    setting, kind = kind_of_sort(setting, sort, arguments)
    if sort == "nonnegative":
        setting = _symbol(setting, name, kind, "real")
        sign = build.compare("ge", expression(name, setting.scope), build.ZERO)
        if sign.args[0].op == "at":
            sign = Term("forall", (sign, sign.args[0].args[1]), TRUTH)
        return replace(setting, stated=(*setting.stated, sign))
    if sort.startswith("random"):
        return _random_symbol(setting, name, kind, sort.removeprefix("random-"))
    return _region(setting, name, kind) if sort == "convex-set" else _symbol(setting, name, kind, sort)


def bound(setting: Setting, binding: Binding) -> Setting:
    if isinstance(binding.kernel, str):
        return _abbreviated(setting, binding.notation, binding.kernel)
    holes, _, result = binding.signature.rpartition("->")
    setting, kind = kind_of_sort(setting, *properties_of(result)[0])
    wanted = [_ARRAYS.get(sort, (kind_of_sort(setting, sort, [])[1].name,))[0] for sort, _ in properties_of(holes)]
    inputs = [read_term(text, setting.scope) for text in binding.inputs]

    def applied(arguments: abc.Sequence[Term]) -> Term:
        for name, argument in zip(wanted, arguments, strict=True):
            if argument.kind.name != name:
                raise Unreadable(
                    f"this notation takes {build.describe(Kind(name))}, not {build.describe(argument.kind)}"
                )
        return Term("kernel", (*arguments, *inputs), kind, binding)

    scope = setting.scope.with_(Notation(lay_out(binding.notation), underived(applied)))
    return replace(setting, scope=scope, facts=setting.facts + binding.facts)


def _abbreviated(setting: Setting, notation: str, formula: str) -> Setting:
    def unfolded(arguments: abc.Sequence[Term]) -> Term:
        names = [rf"\mathrm{{hole{'x' * number}}}" for number in range(len(arguments))]
        holes = [variable(name, argument.kind) for name, argument in zip(names, arguments, strict=True)]
        scope = setting.scope.with_(*(Notation.of(lay_out(hole.label), hole) for hole in holes))
        body = read_term(re.sub(r"#(\d)", lambda hole: f" {names[int(hole[1]) - 1]} ", formula), scope)
        return Term(
            "named", (substitute(body, dict(zip(holes, arguments, strict=True))), *arguments), body.kind, notation
        )

    return replace(setting, scope=setting.scope.with_(Notation(lay_out(notation), underived(unfolded))))


def is_plain_name(name: Row) -> bool:
    return bool(name) and is_name(name[-1]) and name[:-1] in ((), (Item(r"\Delta"),))


def index_in(name: Row) -> Row:
    """The index of `x_k`, `x^k` or `x^{(k)}`."""
    last = name[-1]
    if len(last.sup) == 1 and last.sup[0].head == "(":
        return last.sup[0].rows[0]
    return last.sub or (() if is_mark(last.sup) else last.sup)


def is_mark(script: Row) -> bool:
    return all(item.head in ("*", "+", "-") for item in script)


def indexed(name: Row, index: str) -> Row:
    """The name with another index in the place of its own."""
    last, row = name[-1], (Item(index),)
    if len(last.sup) == 1 and last.sup[0].head == "(":
        return (*name[:-1], replace(last, sup=(Item("(", (row,)),)))
    return (*name[:-1], replace(last, sub=row) if last.sub or is_mark(last.sup) else replace(last, sup=row))


def with_name(setting: Setting, name: Row, term: Term) -> Setting:
    """Puts a name in scope. One with a number as its index is also a term of a sequence."""
    is_random = setting.scope.chance and setting.scope.chance[0] in term.free
    if (index := spell(index_in(name))).isascii() and index.isdigit() and not is_random:
        setting, key = with_sequence(setting, name, term.kind)
        sequence = setting.sequences[key]
        if sequence.kind == term.kind:
            grown = replace(sequence, terms=sequence.terms | {int(index): term})
            setting = with_terms(setting, key, grown)
    return replace(setting, scope=setting.scope.with_(Notation.of(name, term)))


def with_terms(setting: Setting, key: Term, sequence: Sequence) -> Setting:
    scope = replace(setting.scope, defined_sequences=setting.scope.defined_sequences | {key})
    return replace(setting, scope=scope, sequences=setting.sequences | {key: sequence})


def sequence_of(name: Row) -> tuple[Row, Term]:
    """The pattern and the symbol of the sequence that an indexed name belongs to."""
    pattern = indexed(name, "#1")
    return pattern, symbol(spell(pattern), SEQUENCE)


def with_sequence(setting: Setting, name: Row, kind: Kind) -> tuple[Setting, Term]:
    pattern, key = sequence_of(name)
    if key in setting.sequences:
        return setting, key

    def term(indices: abc.Sequence[Term]) -> Term:
        if indices[0].kind != SCALAR:
            raise Unreadable(f"the index of a sequence is a number, not {build.describe(indices[0].kind)}")
        return Term("at", (key, indices[0]), kind)

    scope = setting.scope.with_(Notation(pattern, underived(term)))
    return replace(setting, scope=scope, sequences=setting.sequences | {key: Sequence(kind)}), key


def _symbol(setting: Setting, name: Row, kind: Kind, sort: str) -> Setting:
    if setting.symbols.get(symbol(spell(index_in(name)))) == "natural":
        setting, key = with_sequence(setting, name, kind)
        if setting.sequences[key].kind != kind or setting.sequences[key].body or key in setting.symbols:
            raise Unreadable(f"the sequence `{spell(name)}` is already declared in another way")
        return replace(setting, symbols=setting.symbols | {key: sort})
    term = symbol(spell(name), kind)
    scope = replace(setting.scope, naturals=setting.scope.naturals + (term,) * (sort == "natural"))
    return with_name(replace(setting, scope=scope, symbols=setting.symbols | {term: sort}), name, term)


def _square(setting: Setting, name: Row, sort: str, arguments: list[Row]) -> Setting:
    """A symmetric matrix is built from a free one, so that every instance is one, and every one is an instance."""
    if len(arguments) > 1:
        raise Unreadable(f"`{sort}` takes one size")
    setting, kind = kind_of_sort(setting, "matrix", arguments * 2)
    free, floor = symbol(rf"\mathrm{{root}}({spell(name)})", kind), symbol(rf"\mathrm{{shift}}({spell(name)})")
    parts, sorts = [build.mul(build.transpose(free), free)], {free: "matrix"}
    if sort == "symmetric":
        free = symbol(rf"\mathrm{{half}}({spell(name)})", kind)
        parts, sorts = [free, build.transpose(free)], {free: "matrix"}
    elif sort == "positive-definite":
        parts, sorts = [*parts, build.mul(floor, Term("identity", (), kind))], sorts | {floor: "positive"}
    matrix = Term("named", (build.add(*parts),), kind, spell(name))
    return with_name(replace(setting, symbols=setting.symbols | sorts), name, matrix)


def _region(setting: Setting, name: Row, kind: Kind) -> Setting:
    setting, region = _symbol(setting, name, kind, "convex-set"), symbol(spell(name), kind)
    project = underived(lambda holes: build.projection(holes[0], region))
    notations = [Notation(lay_out(f"{operator}_{{{spell(name)}}}(#1)"), project) for operator in _PROJECTIONS]
    is_first = list(setting.symbols.values()).count("convex-set") == 1
    unnamed = project if is_first else underived(_which_set)
    notations += [Notation(lay_out(f"{operator}(#1)"), unnamed, True) for operator in (r"\Pi", *_PROJECTIONS[4:6])]
    distance = underived(lambda holes: build.magnitude(build.sub(holes[0], project(holes, 0))))
    notations.append(Notation(lay_out(rf"\mathrm{{dist}}(#1, {spell(name)})"), distance))
    return replace(setting, scope=setting.scope.with_(*notations))


def _which_set(_: abc.Sequence[Term]) -> Term:
    raise Unreadable("there are several sets, so a projection needs one below it")


def _random_index(setting: Setting, name: Row, arguments: list[Row]) -> Setting:
    if setting.scope.chance or len(arguments) != 1:
        raise Unreadable("a setting has one random index, as in `i: uniform(n)`, declared before all that is random")
    sized, kind = kind_of_sort(setting, "indices", arguments)
    index = variable(spell(name))
    scope = replace(
        sized.scope, dimension=setting.scope.dimension, sizes=setting.scope.sizes, chance=(index, kind.dims[0])
    )
    return replace(sized, scope=scope.with_(Notation.of(name, index)))


def _random_symbol(setting: Setting, name: Row, kind: Kind, sort: str) -> Setting:
    """A free sequence, with one term for each value of the random index."""
    if setting.scope.chance is None:
        sized = _random_index(setting, lay_out(r"\mathrm{outcome}"), [lay_out(r"\mathrm{outcomes}")])
        return _random_symbol(sized, name, kind, sort)
    key = symbol(spell(name) + OUTCOME, SEQUENCE)
    term = Term("named", (Term("at", (key, setting.scope.chance[0]), kind),), kind, spell(name))
    symbols, sequences = setting.symbols | {key: sort}, setting.sequences | {key: Sequence(kind)}
    return replace(setting, symbols=symbols, sequences=sequences, scope=setting.scope.with_(Notation.of(name, term)))


def kind_of_sort(setting: Setting, sort: str, arguments: list[Row]) -> tuple[Setting, Kind]:
    """A dimension that is not named is that of the first vector, or of the first matrix's rows' length."""
    name, rank = _ARRAYS.get(sort, ("", 0))
    if len(arguments) not in (0, rank):
        raise Unreadable(f"`{sort}` takes {rank or 'no'} size{'s' * (rank != 1)}")
    if not rank:
        return setting, {"object": OBJECT, "statement": TRUTH}.get(sort, SCALAR)
    dims = []
    for size in arguments:
        if is_plain_name(size) and not setting.scope.knows(size):
            setting = _symbol(setting, size, SCALAR, "natural")
        dims.append(dim := expression(size, setting.scope))
        is_count = dim.op == "number" and dim.label.denominator == 1 and 1 <= dim.label <= MAX_DIMENSION
        if setting.symbols.get(dim) != "natural" and not is_count:
            raise Unreadable(f"a size is a natural symbol, or a whole number from 1 to {MAX_DIMENSION:,}")
    if dims and setting.scope.dimension is ANY_DIMENSION and ANY_DIMENSION not in setting.dimensions:
        setting = replace(setting, scope=replace(setting.scope, dimension=dims[-1]))
    kind = Kind(name, tuple(dims) or (setting.scope.dimension,) * rank)
    return replace(setting, scope=replace(setting.scope, sizes=setting.scope.sizes | set(kind.dims))), kind
