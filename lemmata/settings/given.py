"""Reads the `given` language: clauses that declare, define or assume."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from lemmata.errors import Undeclared, Unreadable
from lemmata.notation import build
from lemmata.notation.layout import Row, lay_out, spell, split
from lemmata.notation.printer import latex
from lemmata.notation.ranges import box, is_fixed, number_set
from lemmata.notation.reader import read, sort_conditions, without_punctuation
from lemmata.notation.terms import expression
from lemmata.notation.tree import ANY_DIMENSION, SCALAR, Term, conjuncts, meaning, subterms
from lemmata.settings.binding import Binding
from lemmata.settings.classes import PROPERTIES
from lemmata.settings.declarations import SORTS, Property, bound, declared, is_plain_name, properties_of, sequence_of
from lemmata.settings.definitions import defined, defined_by_entries, is_new
from lemmata.settings.functions import with_function, with_minimizer
from lemmata.settings.quantifiers import defined_throughout, with_every_index
from lemmata.settings.setting import Setting

Clause = str | Binding
MAX_CLAUSES = 1000
_EMPTY = Setting()
_DECLARATION = re.compile(r"(?P<names>[^:=<>]+?)\s*(?<!\\)[:：]\s*(?P<sort>[A-Za-z][A-Za-z-]{2,}.*)", re.DOTALL)


def split_clauses(clauses: Iterable[Clause]) -> tuple[Clause, ...]:
    parts = [
        re.split(r"(?<!\\)[;；](?![^():=]*\))", clause) if isinstance(clause, str) else [clause] for clause in clauses
    ]
    stripped = [part.strip() if isinstance(part, str) else part for group in parts for part in group]
    return tuple(filter(None, stripped))


def read_claim(clauses: Iterable[Clause], formula: str) -> tuple[Setting, Term]:
    """A formula in its setting. Each function takes vectors, unless the text reads only if it takes numbers."""
    clauses = split_clauses(clauses)
    if len(clauses) > MAX_CLAUSES:
        raise Unreadable(f"the setting has more than {MAX_CLAUSES:,} clauses")
    errors: list[tuple[int, Unreadable]] = []
    for on_numbers in islice(_domains(clauses), 16):
        setting, done = _EMPTY, 0
        try:
            for clause in clauses:
                setting, done = _extended(setting, clause, on_numbers), done + 1
            statement = read(formula, setting.scope)
            _check_terms_exist(setting, statement)
        except Unreadable as error:
            errors.append((done, error))
        else:
            return with_every_index(setting, statement), statement
    done, furthest = max(errors, key=lambda pair: (pair[0], " takes a " not in pair[1].cause))
    if done == len(clauses):
        raise furthest
    text = clause if isinstance(clause := clauses[done], str) else clause.notation
    cause = f"in the clause `{text[:80]}` of the setting, {furthest.describe(text)}"
    raise Undeclared(furthest.name, cause, done) if isinstance(furthest, Undeclared) else Unreadable(cause)


def _domains(clauses: tuple[Clause, ...]) -> Iterator[frozenset[str]]:
    found = [_DECLARATION.fullmatch(clause) for clause in clauses if isinstance(clause, str)]
    functions = [match["names"] for match in found if match and not match["sort"].startswith(SORTS)]
    names = list(dict.fromkeys(name.strip() for listed in functions for name in listed.split(",")))
    choices = product((False, True), repeat=len(names))
    yield frozenset()
    if names:
        yield frozenset(names)
    for choice in choices:
        if any(choice) and not all(choice):
            yield frozenset(name for name, chosen in zip(names, choice, strict=True) if chosen)


@lru_cache(maxsize=4096)
def _extended(setting: Setting, clause: Clause, on_numbers: frozenset[str]) -> Setting:
    if isinstance(clause, Binding):
        return bound(setting, clause)
    if (found := _DECLARATION.fullmatch(clause)) and not clause.startswith(r"\forall"):
        properties, takes_numbers = properties_of(found["sort"]), {lay_out(name) for name in on_numbers}
        for name in split(lay_out(found["names"]), [","]):
            setting = _with_declared(setting, name, properties, name in takes_numbers)
        return setting
    if len(ends := split(lay_out(clause), [r"\to"])) == 2 and spell(ends[1]) in ("0", "0^+", r"\infty", r"+ \infty"):
        if (moving := expression(ends[0], setting.scope)) not in setting.symbols or moving.kind != SCALAR:
            raise Unreadable("only a declared number can go to a limit")
        return replace(setting, limits=setting.limits | {moving: spell(ends[1]).endswith("infty")})
    row = without_punctuation(lay_out(clause))
    for reading in (defined_by_entries, defined_throughout, _with_members, _with_subsets, defined):
        if extended := reading(setting, row):
            return extended
    setting = _with_points(setting, row)
    assumed = read(clause, setting.scope)
    stated = [part for term in conjuncts(assumed) for part in conjuncts(meaning(term))]
    return replace(setting, scope=setting.scope.assuming(assumed), stated=(*setting.stated, *stated))


def _with_members(setting: Setting, clause: Row) -> Setting | None:
    r"""`x, y \in \mathbb{R}^n` declares what is new, and agrees with what is not."""
    names, *sets = split(clause, [r"\in"])
    numbers = number_set(sets[0]) if len(sets) == 1 and not setting.scope.knows(sets[0]) else None
    if not numbers or not all(map(is_plain_name, split(names, [","]))):
        return None
    for name in split(names, [","]):
        if not setting.scope.knows(name) and not (
            sequence_of(name)[1] in setting.symbols
            or sequence_of(name)[1] in setting.sequences
            and setting.sequences[sequence_of(name)[1]].body
        ):
            is_loose = numbers.sort == "vector" and not is_fixed(numbers.sizes[0], setting.scope)
            sizes = [] if is_loose and ANY_DIMENSION in setting.dimensions else numbers.sizes
            setting = declared(setting, name, numbers.sort, sizes)
        implied = sort_conditions(expression(name, setting.scope), sets[0], setting.scope) or []
        setting = replace(setting, stated=(*setting.stated, *implied))
    return setting


def _with_subsets(setting: Setting, clause: Row) -> Setting | None:
    r"""`S \subseteq [n]` is `S: indices(n)`."""
    names, *sets = split(clause, [r"\subseteq"])
    found = re.fullmatch(r"\[(\S+)\]|\\\{1 , (?:2 , )?\\dots , (\S+)\\\}", spell(sets[0])) if len(sets) == 1 else None
    if not found:
        return None
    for name in split(names, [","]):
        setting = _with_declared(setting, name, [("indices", [lay_out(found[1] or found[2])])], takes_numbers=False)
    return setting


def _with_points(setting: Setting, clause: Row) -> Setting:
    r"""`x \in C` and `x \in [0, 1]^n` are hypotheses, which first declare x if it is new."""
    names, *sets = split(clause, [r"\in"])
    if len(sets) != 1 or not all(map(is_plain_name, split(names, [","]))):
        return setting
    if interval := box(sets[0]):
        sizes = [interval.sup]
    elif setting.scope.knows(sets[0]) and (kind := expression(sets[0], setting.scope).kind).name == "convex set":
        sizes = [lay_out(latex(dim)) for dim in kind.dims if dim is not ANY_DIMENSION]
    else:
        return setting
    for name in split(names, [","]):
        setting = declared(setting, name, "vector", sizes) if is_new(setting, name) else setting
    return setting


def _with_declared(setting: Setting, name: Row, properties: list[Property], takes_numbers: bool) -> Setting:
    if not is_plain_name(name):
        raise Unreadable(f"`{spell(name)}` cannot be the name of a symbol")
    if all(word in PROPERTIES for word, _ in properties):
        return with_function(setting, name, properties, takes_numbers)
    if len(properties) > 1 or properties[0][0] not in SORTS:
        raise Unreadable("a symbol has one sort, or else properties of a function")
    if setting.scope.knows(name):
        raise Unreadable(f"`{spell(name)}` is declared twice")
    sort, arguments = properties[0]
    return with_minimizer(setting, name, arguments) if sort == "minimizer" else declared(setting, name, sort, arguments)


def _check_terms_exist(setting: Setting, statement: Term) -> None:
    for term in subterms(*setting.reach(statement, *setting.stated)):
        if (
            term.op == "at"
            and term.args[0] in setting.sequences
            and (index := build.constant(term.args[1])) is not None
        ):
            name, sequence = term.args[0], setting.sequences[term.args[0]]
            continues = sequence.body or name in setting.symbols
            if index not in sequence.terms and not (continues and index >= (sequence.first if sequence.body else 0)):
                raise Undeclared(name.label.replace("#1", str(index)))
