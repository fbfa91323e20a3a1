"""Gradients and Hessians of defined functions, by the chain rule on the tree."""

from lemmata.errors import Unreadable
from lemmata.notation.arrays import fresh_index, unit
from lemmata.notation.build import ONE, TWO, ZERO, add, apply, div, inner, mul, neg, over, power, sub, transpose, zero
from lemmata.notation.tree import SCALAR, Kind, Term, substitute


def derivative(body: Term, point: Term, order: int) -> Term:
    if order == 0:
        return body
    if body.kind != SCALAR:
        raise Unreadable("only a function with numbers as values has a gradient")
    gradient = _pull_back(body, ONE, point)
    if order == 1:
        return gradient
    return _pull_back(gradient, ONE, point) if point.kind == SCALAR else _jacobian(gradient, point)


def least_point(body: Term, point: Term, region: Term | None) -> Term:
    """The minimiser of a f(y) + b |y|²/2 - <c, y>, as `argmin` of c, b, a, f and the region. Zero stands for none.

    That covers gradient, proximal and mirror steps. It is defined where the sum is strongly convex.
    """
    parts: dict[Term | None, list[Term]] = {}

    def collect(term: Term, factor: Term) -> None:
        match term:
            case _ if point not in term.free:
                parts.setdefault(None, []).append(neg(mul(factor, term)))
            case Term("variable") | Term("gradient", (_, Term("variable"))):
                parts.setdefault(term, []).append(factor)
            case Term("named", (inside, *_)):
                collect(inside, factor)
            case Term("add" | "neg", inside):
                for part in inside:
                    collect(part, neg(factor) if term.op == "neg" else factor)
            case Term("mul", (fixed, part)) | Term("mul", (part, fixed)) if SCALAR in (fixed.kind, part.kind):
                fixed, part = (fixed, part) if fixed.kind == SCALAR else (part, fixed)
                collect(part, mul(factor, fixed))
            case Term("div", (part, fixed)):
                collect(part, div(factor, fixed))
            case _:
                parts[term] = [point]

    collect(derivative(body, point, 1), ONE)
    pull, curvature = add(*parts.pop(None, [zero(point.kind)])), add(*parts.pop(point, []))
    if len(parts) > 1 or any(point in f.free or f.kind != SCALAR for f in [curvature, *sum(parts.values(), [])]):
        raise Unreadable("only one function, a squared distance and linear terms can be minimised together")
    weight, function = next(((add(*factors), term.args[0]) for term, factors in parts.items() if term), (ZERO, ZERO))
    return Term("argmin", (pull, curvature, weight, function, region or ZERO), point.kind)


def hessian_kind(point: Kind) -> Kind:
    return SCALAR if point == SCALAR else Kind("matrix", point.dims * 2)


def _pull_back(term: Term, weight: Term, point: Term) -> Term:
    """The gradient of <weight, term> with respect to `point`, with the weight held fixed."""

    def through(*pairs: tuple[Term, Term]) -> Term:
        return add(*(_pull_back(part, factor, point) for part, factor in pairs if point in part.free))

    if point not in term.free:
        return zero(point.kind)
    match term:
        case Term("variable"):
            return weight
        case Term("named", (body, *_)):
            return through((body, weight))
        case Term("add", parts):
            return through(*((part, weight) for part in parts))
        case Term("neg", (part,)):
            return through((part, neg(weight)))
        case Term("sum" | "mean", (index, first, last, body)) if point not in first.free | last.free:
            inside = fresh_index(weight, body) if index in weight.free else index
            body = substitute(body, {index: inside}) if inside is not index else body
            return over(term.op, inside, first, last, through((body, weight)))
        case Term("entry", (whole, index)) if whole.kind.name == "vector" and point not in index.free:
            return through((whole, mul(weight, unit(whole.kind, index))))
        case Term("mul", (matrix, vector)) if matrix.kind.name == "matrix" and point not in matrix.free:
            return through((vector, mul(transpose(matrix), weight)))
        case Term("mul", (scalar, other)) | Term("mul", (other, scalar)) if term.kind.name != "matrix":
            scalar, other = (scalar, other) if scalar.kind == SCALAR else (other, scalar)
            return through((other, mul(scalar, weight)), (scalar, inner(other, weight)))
        case Term("div", (top, bottom)):
            return through((top, div(weight, bottom)), (bottom, neg(div(inner(term, weight), bottom))))
        case Term("inner", (left, right)):
            return through((left, mul(weight, right)), (right, mul(weight, left)))
        case Term("pow", (Term("norm" | "abs", (part,)) as length, exponent)) if (
            exponent is TWO and length.label in (None, "2") and part.kind.name != "matrix"
        ):
            return through((part, mul(mul(TWO, weight), part)))
        case Term("pow", (base, exponent)) if point not in exponent.free:
            return through((base, mul(mul(weight, exponent), power(base, sub(exponent, ONE)))))
        case Term("norm", (part,)) if term.label == "2" and part.kind.name == "vector":
            return through((part, mul(div(weight, term), part)))
        case Term("sqrt", (part,)):
            return through((part, div(weight, mul(TWO, term))))
        case Term("exp", (part,)):
            return through((part, mul(weight, term)))
        case Term("log", (part,)):
            return through((part, div(weight, part)))
        case Term("sin", (part,)):
            return through((part, mul(weight, apply("cos", part))))
        case Term("cos", (part,)):
            return through((part, neg(mul(weight, apply("sin", part)))))
        case Term("call", (_, part)):
            return through((part, mul(weight, Term("gradient", term.args, part.kind))))
        case Term("gradient", (_, part)):
            return through((part, mul(Term("hessian", term.args, hessian_kind(part.kind)), weight)))
    raise Unreadable(f"the derivative of a function with `{term.op}` in it is not known")


def _jacobian(term: Term, point: Term) -> Term:
    kind = Kind("matrix", term.kind.dims + point.kind.dims)
    if point not in term.free:
        return zero(kind)
    match term:
        case Term("variable"):
            return Term("identity", (), kind)
        case Term("named", (body, *_)):
            return _jacobian(body, point)
        case Term("add", parts):
            return add(*(_jacobian(part, point) for part in parts))
        case Term("neg", (part,)):
            return neg(_jacobian(part, point))
        case Term("sum" | "mean", (index, first, last, body)):
            return over(term.op, index, first, last, _jacobian(body, point))
        case Term("mul", (fixed, part)) if point not in fixed.free and part.kind.name == "vector":
            return mul(fixed, _jacobian(part, point))
        case Term("mul" | "div", (part, fixed)) if point not in fixed.free and part.kind.name == "vector":
            return (mul if term.op == "mul" else div)(_jacobian(part, point), fixed)
        case Term("mul", (scalar, part)) | Term("mul", (part, scalar)) if SCALAR in (scalar.kind, part.kind):
            scalar, part = (scalar, part) if scalar.kind == SCALAR else (part, scalar)
            return add(mul(scalar, _jacobian(part, point)), mul(part, transpose(_pull_back(scalar, ONE, point))))
        case Term("div", (part, scalar)):
            return _jacobian(mul(div(ONE, scalar), part), point)
        case Term("gradient", (_, part)):
            return mul(Term("hessian", term.args, hessian_kind(part.kind)), _jacobian(part, point))
    raise Unreadable("the Hessian of this function is not known")
