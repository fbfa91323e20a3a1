"""The typed tree that proof, search and printing all work from.

| Operators                                  | Arguments                                                  |
| ------------------------------------------ | ---------------------------------------------------------- |
| number, symbol, variable, zero, identity   | none; the label is the value or the name                   |
| named                                      | the meaning, then the terms shown in the label's holes     |
| kernel                                     | the inputs of the label, a `Binding`                       |
| at; call, gradient, hessian                | a sequence and an index; a function and a point            |
| add, neg, mul, div, pow, inner, transpose  | the operands                                               |
| norm (labelled 0, 1, 2, inf or F), abs     | the operand; also sqrt, exp, log, sin, cos, floor, ceil    |
| min, max, binomial; cap, cup, complement   | the operands                                               |
| entry, restrict, size, eigenvalue          | a vector, matrix or index set, then which part             |
| sum, product, least, greatest, all         | an index variable, its first and last value, and the body  |
| mean                                       | the same, for an expectation over the random index         |
| integral                                   | the same, where it has no closed form                      |
| outer; matrix_power                        | two vectors; a matrix and a whole number, perhaps -1       |
| argmin                                     | see `calculus.least_point`; a projection is one too        |
| order                                      | what stands in O(·), Ω(·) or Θ(·)                          |
| in; optimal                                | a point and a convex set; the same, with a gradient        |
| bounded                                    | a and b, where a = O(b)                                    |
| le, lt, ge, gt, eq, ne, and, implies       | the two sides, or the statements                           |
| forall                                     | the statement, then the symbols that range freely in it    |
"""

from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from lemmata.errors import Unreadable

MAX_DEPTH = 1000
BINDERS = ("sum", "product", "least", "greatest", "mean", "integral", "all")
COMPARISONS = ("le", "lt", "ge", "gt", "eq", "ne")


class Kind(NamedTuple):
    name: str
    dims: tuple["Term", ...] = ()


SCALAR, TRUTH, OBJECT = Kind("number"), Kind("statement"), Kind("object")
FUNCTION, SEQUENCE, ORDER = Kind("function"), Kind("sequence"), Kind("order of growth")


class Term:
    """Equal terms are one object, so that a long chain of definitions stays small and compares at once."""

    __slots__ = ("op", "args", "kind", "label", "free", "depth", "__weakref__")
    __match_args__ = ("op", "args")
    _known: WeakValueDictionary[Hashable, "Term"] = WeakValueDictionary()

    op: str
    args: tuple["Term", ...]
    kind: Kind
    label: Any
    free: frozenset["Term"]
    depth: int

    def __new__(cls, op: str, args: tuple["Term", ...] = (), kind: Kind = SCALAR, label: Hashable = None) -> "Term":
        if (term := cls._known.get(key := (op, args, kind, label))) is not None:
            return term
        term = super().__new__(cls)
        term.op, term.args, term.kind, term.label = key
        term.depth = 1 + max([arg.depth for arg in args], default=0)
        if term.depth > MAX_DEPTH:
            raise Unreadable(f"with its definitions written out, the formula is deeper than {MAX_DEPTH}")
        term.free = frozenset([term] if op in ("symbol", "variable") else ()).union(*[arg.free for arg in args])
        if op in BINDERS:
            term.free = term.free - {args[0]} | args[1].free | args[2].free
        elif op == "named":
            term.free = args[0].free
        elif op == "forall":
            term.free -= set(args[1:])
        cls._known[key] = term
        return term

    def __repr__(self) -> str:
        return f"{self.op}({', '.join(map(str, [self.label] * (self.label is not None) + list(self.args)))})"

    def with_args(self, *args: "Term") -> "Term":
        return Term(self.op, args, self.kind, self.label)


def symbol(name: str, kind: Kind = SCALAR) -> Term:
    """Something that a setting declares."""
    return Term("symbol", (), kind, name)


def variable(name: str, kind: Kind = SCALAR) -> Term:
    """The index of a sum or a recurrence, or the parameter of a defined function."""
    return Term("variable", (), kind, name)


ANY_DIMENSION = symbol(r"\dim")


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct subterm once, outermost and leftmost first."""
    seen, pending = set(), list(reversed(roots))
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            yield term
            pending += reversed(term.args)


def substitute(root: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replaces subterms all at once, and renames an index that would capture a replacement."""
    return _substituted(root, tuple(replacements.items())) if replacements else root


@lru_cache(maxsize=1 << 14)
def _substituted(root: Term, pairs: tuple[tuple[Term, Term], ...]) -> Term:
    replacements, done = dict(pairs), dict(pairs)
    involved = frozenset().union(*(term.free for pair in pairs for term in pair))

    def visit(term: Term) -> Term:
        if term not in done:
            if term.op in BINDERS and term.args[0] in involved:
                index, first, last, body = term.args
                fresh = index
                while fresh in involved or fresh in body.free:
                    fresh = variable(fresh.label + "'")
                done[term] = term.with_args(fresh, visit(first), visit(last), visit(substitute(body, {index: fresh})))
            elif term.op == "forall":
                outer = {old: new for old, new in replacements.items() if old.free.isdisjoint(term.args[1:])}
                if any(old in term.free and not new.free.isdisjoint(term.args[1:]) for old, new in outer.items()):
                    raise Unreadable("a quantifier would capture a symbol here; give one of the two another letter")
                done[term] = term.with_args(substitute(term.args[0], outer), *term.args[1:])
            else:
                args = tuple(map(visit, term.args))
                done[term] = term if args == term.args else Term(term.op, args, term.kind, term.label)
        return done[term]

    return visit(root)


def meaning(term: Term) -> Term:
    """What a defined name stands for."""
    while term.op == "named":
        term = term.args[0]
    return term


def family(function: Term) -> Term:
    """The declared symbol of f, or of f_i."""
    return function.args[0] if function.op == "at" else function


def sides(comparison: Term) -> tuple[Term, Term]:
    """The side that is said to be smaller, then the other."""
    left, right = comparison.args
    return (right, left) if comparison.op in ("ge", "gt") else (left, right)


def conjuncts(statement: Term) -> list[Term]:
    if statement.op != "and":
        return [statement]
    return [part for arg in statement.args for part in conjuncts(arg)]


def summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """The signed terms of a sum."""
    match meaning(term):
        case Term("add", parts):
            return [pair for part in parts for pair in summands(part, sign)]
        case Term("neg", (part,)):
            return summands(part, -sign)
    return [(sign, term)]
