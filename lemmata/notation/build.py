"""Constructors of terms. They hold the typing rules: what may be added, multiplied or compared."""

from fractions import Fraction
from typing import NoReturn

from lemmata.errors import Unreadable
from lemmata.notation.tree import ORDER, SCALAR, TRUTH, Kind, Term, meaning, sides, summands

_SUMMABLE = ("number", "vector", "matrix")
_ARRAYS = ("vector", "row", "matrix")


def number(value: Fraction | int) -> Term:
    """Only what can be written as a decimal is a `number`; signs and other fractions are operators."""
    value = Fraction(value)
    if value < 0:
        return neg(number(-value))
    if value.denominator == 1:
        return Term("number", label=value)
    return div(number(value.numerator), number(value.denominator))


def constant(term: Term) -> Fraction | None:
    """The value of a term that is built from numbers by the four operations, if it is."""
    term = meaning(term)
    if term.op == "number":
        return term.label
    if term.free or term.op not in ("add", "neg", "mul", "div"):
        return None
    values = [value for arg in term.args if (value := constant(arg)) is not None]
    if len(values) < len(term.args):
        return None
    if term.op in ("add", "neg"):
        return sum(values, Fraction()) * (-1 if term.op == "neg" else 1)
    return values[0] * values[1] if term.op == "mul" else values[0] / values[1] if values[1] else None


def add(*parts: Term) -> Term:
    if len(parts) < 2:
        return parts[0] if parts else ZERO
    if parts[0].kind.name == "matrix" and (sized := [part for part in parts if not _resized(part, ONE)]):
        parts = tuple(_fitted(part, sized[0].kind.dims[:1]) for part in parts)
    for part in parts:
        if part.kind != parts[0].kind or part.kind.name not in ("number", *_ARRAYS):
            _refuse("added to", part, parts[0])
    if parts[0].kind.name == "row":
        return transpose(add(*map(transpose, parts)))
    return Term("add", parts, parts[0].kind)


def neg(term: Term) -> Term:
    if term.kind.name == "row":
        return transpose(neg(transpose(term)))
    return Term("neg", (term,), _numeric(term).kind)


def sub(left: Term, right: Term) -> Term:
    return add(left, neg(right))


def mul(left: Term, right: Term) -> Term:
    left = _fitted(left, right.kind.dims[:1])
    right = _fitted(right, left.kind.dims[-1:])
    match _numeric(left).kind.name, _numeric(right).kind.name:
        case "number", "row":
            return transpose(mul(left, transpose(right)))
        case "row", "number":
            return transpose(mul(transpose(left), right))
        case "row", "vector":
            return inner(transpose(left), right)
        case "row", "matrix":
            return transpose(mul(transpose(right), transpose(left)))
        case "vector", "row":
            return Term("outer", (left, transpose(right)), Kind("matrix", left.kind.dims + right.kind.dims))
        case "number", _:
            return Term("mul", (left, right), right.kind)
        case _, "number":
            return Term("mul", (left, right), left.kind)
        case "matrix", "vector" | "matrix" if left.kind.dims[1] == right.kind.dims[0]:
            return Term("mul", (left, right), Kind(right.kind.name, (left.kind.dims[0], *right.kind.dims[1:])))
    _refuse("multiplied by", left, right)


def div(top: Term, bottom: Term) -> Term:
    if bottom.kind != SCALAR:
        _refuse("divided by", top, bottom)
    if top.kind.name == "row":
        return transpose(div(transpose(top), bottom))
    return Term("div", (top, bottom), _numeric(top).kind)


def power(base: Term, exponent: Term) -> Term:
    if base.kind.name == "vector" and exponent is TWO:
        base = magnitude(base)
    if base.kind.name == "matrix" and base.kind.dims[0] == base.kind.dims[1] and exponent.kind == SCALAR:
        if (constant(exponent) or Fraction()).denominator != 1:
            raise Unreadable("a matrix has only whole powers")
        return mul(base, base) if exponent is TWO else Term("matrix_power", (base, exponent), base.kind)
    if base.kind != SCALAR or exponent.kind != SCALAR:
        _refuse("raised to", base, exponent)
    return Term("exp", (exponent,)) if base is EULER else Term("pow", (base, exponent))


def inner(left: Term, right: Term) -> Term:
    if left.kind != right.kind or left.kind.name not in ("number", "vector"):
        _refuse("paired in an inner product with", left, right)
    return mul(left, right) if left.kind == SCALAR else Term("inner", (left, right))


def magnitude(term: Term, which: str | None = None) -> Term:
    """What a pair of bars means: an absolute value, a norm or the size of a set."""
    match term.kind.name, which:
        case "number", None | "1" | "2" | "inf":
            return term if term.op in ("abs", "norm", "size") else Term("abs", (term,))
        case "row", _:
            return magnitude(transpose(term), which)
        case ("vector", None | "0" | "1" | "2" | "inf") | ("matrix", None | "2" | "F"):
            return Term("norm", (term,), label=which or "2")
        case "set", None:
            return Term("size", (term,))
    raise Unreadable(f"{describe(term.kind)} has no such norm")


def transpose(term: Term) -> Term:
    if term.kind == SCALAR:
        return term
    if term.op == "transpose":
        return term.args[0]
    name = {"vector": "row", "row": "vector"}.get(_numeric(term).kind.name, "matrix")
    return Term("transpose", (term,), Kind(name, term.kind.dims[::-1]))


def part(whole: Term, which: Term) -> Term:
    """What a subscript means: an entry, a row, or a vector restricted to a set of indices."""
    if whole.kind.name == "matrix" and which.op == "mul":  # A_{ij}
        return part(part(whole, which.args[0]), which.args[1])
    if whole.kind.name == "matrix" and which.op == "number" and which.label in range(11, 100):
        return part(part(whole, number(which.label // 10)), number(which.label % 10))
    if which.kind == SCALAR and whole.kind.name in ("vector", "matrix"):
        return Term("entry", (whole, which), Kind("vector", whole.kind.dims[1:]) if whole.kind.dims[1:] else SCALAR)
    if whole.kind.name == "vector" and which.kind == Kind("set", whole.kind.dims):
        return Term("restrict", (whole, which), whole.kind)
    _refuse("indexed by", whole, which)


def combine(op: str, *sets: Term) -> Term:
    """The `cap`, `cup` or `complement` of sets of indices."""
    if sets[0].kind.name != "set" or sets[-1].kind != sets[0].kind:
        _refuse("combined as a set with", sets[0], sets[-1])
    return Term(op, sets, sets[0].kind)


def apply(op: str, *operands: Term) -> Term:
    """A function of numbers, such as `exp` or `max`."""
    for operand in operands:
        if operand.kind != SCALAR:
            raise Unreadable(f"{op} takes numbers, not {describe(operand.kind)}")
    return Term(op, operands)


def eigenvalue(matrix: Term, rank: Term | None = None) -> Term:
    """The eigenvalues of a symmetric matrix count from the least; without a rank, the greatest."""
    if matrix.kind == SCALAR:
        return matrix
    if matrix.kind.name != "matrix" or matrix.kind.dims[0] != matrix.kind.dims[1]:
        raise Unreadable(f"{describe(matrix.kind)} has no eigenvalues")
    return Term("eigenvalue", (matrix, rank or matrix.kind.dims[0]))


def over(op: str, index: Term, first: Term, last: Term, body: Term) -> Term:
    """A sum, product, extreme or statement over a range of indices."""
    allowed = {"sum": _SUMMABLE, "mean": _SUMMABLE, "integral": _SUMMABLE, "all": ("statement",)}.get(op, ("number",))
    if body.kind.name not in allowed or first.kind != SCALAR or last.kind != SCALAR:
        raise Unreadable(f"this operator cannot run over {describe(body.kind)}, or between such bounds")
    return Term(op, (index, first, last, body), body.kind)


def compare(op: str, left: Term, right: Term) -> Term:
    if right.kind == ORDER:
        return _of_order(op, left, right)
    if op in ("eq", "ne"):
        right = _fitted(right, left.kind.dims[:1])
        left = _fitted(left, right.kind.dims[:1])
        left, right = (zero(other.kind) if side is ZERO else side for side, other in ((left, right), (right, left)))
    if left.kind != right.kind or left.kind.name not in (("number", *_ARRAYS) if op in ("eq", "ne") else ("number",)):
        _refuse("compared in this way with", left, right)
    if left.kind.name == "row":
        left, right = transpose(left), transpose(right)
    return Term(op, (left, right), TRUTH)


def _of_order(op: str, left: Term, right: Term) -> Term:
    value, (bound,) = left.args[0] if left.kind == ORDER else left, right.args
    if value.kind != SCALAR or op not in {"O": ("eq", "le"), r"\Omega": ("eq", "ge")}.get(right.label, ("eq",)):
        _refuse("compared in this way with", left, right)
    pairs = {"O": [(value, bound)], r"\Omega": [(bound, value)]}.get(right.label, [(value, bound), (bound, value)])
    return Term("named", (both(*(Term("bounded", pair, TRUTH) for pair in pairs)), left, right), TRUTH, "#1 = #2")


def member(point: Term, region: Term) -> Term:
    if point.kind.name != "vector" or region.kind != Kind("convex set", point.kind.dims):
        _refuse("a member of", point, region)
    return Term("in", (point, region), TRUTH)


def projection(point: Term, region: Term) -> Term:
    member(point, region)
    return Term("argmin", (point, ONE, ZERO, ZERO, region), point.kind)


def both(*statements: Term) -> Term:
    return statements[0] if len(statements) == 1 else Term("and", statements, TRUTH)


def zero(kind: Kind) -> Term:
    return Term("zero", (), kind) if kind.name in _ARRAYS else ZERO


def slack(comparison: Term) -> Term:
    """What must be non-negative, positive or zero for the comparison to hold."""
    small, large = sides(comparison)
    return sub(large, small)


def rearranged(comparison: Term) -> tuple[Term, Term]:
    """The smaller and the larger side, once every subtracted term has moved across."""
    signed = [(sign, term) for sign, term in summands(slack(comparison)) if term is not ZERO]
    return add(*(term for sign, term in signed if sign < 0)), add(*(term for sign, term in signed if sign > 0))


def describe(kind: Kind) -> str:
    names = [str(dim.label) for dim in kind.dims if dim.label not in (None, r"\dim")]
    noun = {"row": "transposed vector", "set": "set of indices"}.get(kind.name, kind.name)
    return f"{'an' if noun[0] == 'o' else 'a'} {noun}" + (f" of size {' by '.join(names)}" if names else "")


def _fitted(term: Term, size: tuple[Term, ...]) -> Term:
    """A plain `I` takes its size from what stands beside it."""
    return size and term.kind.name == "matrix" and _resized(term, size[0]) or term


def _resized(term: Term, size: Term) -> Term | None:
    """None unless the term is a multiple of the identity."""
    if term.op not in ("identity", "neg", "mul", "div") or sum(arg.kind != SCALAR for arg in term.args) > 1:
        return None
    parts = [arg if arg.kind == SCALAR else _resized(arg, size) for arg in term.args]
    return None if None in parts else Term(term.op, tuple(filter(None, parts)), Kind("matrix", (size, size)))


def _numeric(term: Term) -> Term:
    if term.kind.name not in ("number", *_ARRAYS):
        raise Unreadable(f"{describe(term.kind)} stands where a number, a vector or a matrix should")
    return term


def _refuse(verb: str, left: Term, right: Term) -> NoReturn:
    raise Unreadable(f"{describe(left.kind)} cannot be {verb} {describe(right.kind)}")


ZERO, ONE, TWO = map(number, range(3))
EULER = Term("exp", (ONE,))
