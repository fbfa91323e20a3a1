"""Vectors and matrices that are given entry by entry, as sums over the rows of the identity; traces and their kin."""

from lemmata.errors import Unreadable
from lemmata.notation import build
from lemmata.notation.scope import Scope
from lemmata.notation.tree import SCALAR, Kind, Term, meaning, variable


def fresh_index(*terms: Term) -> Term:
    index = variable("j")
    while any(free.label == index.label for term in terms for free in term.free):
        index = variable(index.label + "'")
    return index


def unit(kind: Kind, index: Term) -> Term:
    return build.part(Term("identity", (), Kind("matrix", kind.dims[:1] * 2)), index)


def from_entries(index: Term, kind: Kind, entry: Term) -> Term:
    return build.over("sum", index, build.ONE, kind.dims[0], build.mul(entry, unit(kind, index)))


def ones(size: Term, shown: str = r"\mathbf{1}") -> Term:
    kind = Kind("vector", (size,))
    return Term("named", (from_entries(fresh_index(size), kind, build.ONE),), kind, shown)


def check_sized(scope: Scope, *arrays: Term) -> None:
    r"""Refuses a number that depends on the size of a plain `I` or `\mathbf{1}`, where nothing settles that size."""
    if len(scope.sizes) > 1 and all(map(_is_unsized, arrays)):
        raise Unreadable(r"the setting has several sizes, so say which is meant, as in `I_n` or `\mathbf{1}_n`")


def _is_unsized(term: Term) -> bool:
    if term.op == "identity" or term.op == "named" and term.label.startswith(("I_", r"\mathbf{1}")):
        return bool(term.kind.dims) and "_" not in (term.label or "")
    parts = [arg for arg in term.args if arg.kind.dims]
    return bool(term.kind.dims and parts) and all(map(_is_unsized, parts))


def norm(vector: Term, exponent: Term) -> Term:
    index = fresh_index(vector, exponent)
    size = build.power(build.magnitude(build.part(vector, index)), exponent)
    return build.power(build.over("sum", index, build.ONE, vector.kind.dims[0], size), build.div(build.ONE, exponent))


def trace(matrix: Term) -> Term:
    if matrix.kind == SCALAR:
        return matrix
    index = fresh_index(matrix)
    return build.over("sum", index, build.ONE, _size(matrix), build.part(build.part(matrix, index), index))


def determinant(matrix: Term) -> Term:
    index, size = fresh_index(matrix), _size(matrix)
    if not _is_symmetric(matrix):
        raise Unreadable("a determinant is known only for a matrix that is symmetric by its form or its sort")
    return build.over("product", index, build.ONE, size, build.eigenvalue(matrix, index))


def diagonal(vector: Term) -> Term:
    if vector.kind.name != "vector":
        raise Unreadable(f"`diag` takes a vector, not {build.describe(vector.kind)}")
    index = fresh_index(vector)
    place = build.mul(unit(vector.kind, index), build.transpose(unit(vector.kind, index)))
    return build.over("sum", index, build.ONE, vector.kind.dims[0], build.mul(build.part(vector, index), place))


def _size(matrix: Term) -> Term:
    if matrix.kind.name != "matrix" or matrix.kind.dims[0] != matrix.kind.dims[1]:
        raise Unreadable(f"a square matrix is needed here, not {build.describe(matrix.kind)}")
    return matrix.kind.dims[0]


def _is_symmetric(matrix: Term) -> bool:
    match meaning(matrix):
        case Term("identity" | "zero" | "hessian"):
            return True
        case Term("add", parts):
            return all(_is_symmetric(part) or parts.count(build.transpose(part)) == parts.count(part) for part in parts)
        case Term("neg" | "div" | "transpose" | "matrix_power", (part, *_)) | Term("sum" | "mean", (_, _, _, part)):
            return _is_symmetric(part)
        case Term("mul" | "outer"):
            factors = _factors(meaning(matrix))
            mirrored = zip(factors, reversed(factors), strict=True)
            return all(a is build.transpose(b) or a is b and _is_symmetric(a) for a, b in mirrored)
    return False


def _factors(term: Term) -> list[Term]:
    """Those of a product that are not numbers."""
    if term.kind == SCALAR:
        return []
    if term.op == "outer":
        return [*_factors(term.args[0]), *map(build.transpose, reversed(_factors(term.args[1])))]
    return [factor for part in term.args for factor in _factors(part)] if term.op == "mul" else [term]
