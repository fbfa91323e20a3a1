"""Writes a tree as LaTeX that reads back as the same tree. It has no bare bars, so it can stand in a table."""

import re
from decimal import Decimal, localcontext
from fractions import Fraction

from lemmata.notation.build import EULER, ONE, ZERO
from lemmata.notation.tree import Term

_RELATIONS = {"le": r"\leq", "lt": "<", "ge": r"\geq", "gt": ">", "eq": "=", "ne": r"\neq", "implies": r"\implies"}
_RANGED = {"sum": r"\sum", "product": r"\prod", "least": r"\min", "greatest": r"\max"}
_FENCES = {"abs": r"\lvert \rvert", "size": r"\lvert \rvert", "norm": r"\lVert \rVert", "inner": r"\langle \rangle"}
_FENCES |= {"floor": r"\lfloor \rfloor", "ceil": r"\lceil \rceil"}
_DERIVATIVES = {"call": "", "gradient": r"\nabla ", "hessian": r"\nabla^2 "}
_SUMS = ("add", "neg")
_PRODUCTS = (*_SUMS, "mul", "outer", "integral", *_RANGED)


def latex(term: Term) -> str:
    match term:
        case Term("number"):
            return _decimal(term.label)
        case Term("symbol" | "variable"):
            return term.label
        case Term("zero" | "identity"):
            return "0" if term.op == "zero" else "I"
        case Term("named", (_, *shown)):
            return _filled(term.label, shown)
        case Term("kernel", inputs):
            return _filled(term.label.notation, list(inputs))
        case Term("at", (sequence, index)):
            return _filled(sequence.label, [index])
        case Term("call" | "gradient" | "hessian", (function, point)):
            return f"{_DERIVATIVES[term.op]}{latex(function)}({latex(point)})"
        case Term("add", (first, *rest)):
            later = [f"- {_inside(t.args[0], _SUMS)}" if t.op == "neg" else f"+ {_inside(t, _SUMS)}" for t in rest]
            return " ".join([_inside(first, ("add",)), *later])
        case Term("neg", (part,)):
            return "-" + _inside(part, _SUMS)
        case Term("mul", (left, right)):
            # A sum reaches to the end of its product, so it needs brackets only when a factor follows.
            front = _brackets(latex(left)) if _is_open_ended(left) else _inside(left, _SUMS)
            back = _inside(right, (*_SUMS, "mul", "outer"))
            is_mixed_number = front[-1].isdigit() and re.match(r"\\frac\{\d+\}\{\d+\}", back)
            return front + (r" \cdot " if back[0].isdigit() or is_mixed_number else " ") + back
        case Term("div", (top, bottom)):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"
        case Term("binomial", (top, bottom)):
            return rf"\binom{{{latex(top)}}}{{{latex(bottom)}}}"
        case Term("pow" | "matrix_power", (base, exponent)):
            return _base(base) + _script("^", latex(exponent))
        case Term("outer", (left, right)):
            return rf"{_inside(left, _SUMS)} {_base(right)}^\top"
        case Term("integral", (index, first, last, body)):
            return rf"\int_{{{latex(first)}}}^{{{latex(last)}}} {_inside(body, _SUMS)} \, d{index.label}"
        case Term("transpose", (part,)):
            return _base(part) + r"^\top"
        case Term("entry" | "restrict", (whole, which)):
            text = _base(whole)
            return (f"({text})" if "_" in text and text[-1] != ")" else text) + _script("_", latex(which))
        case Term("cap" | "cup", (left, right)):
            return rf"{_base(left)} \{term.op} {_base(right)}"
        case Term("complement", (part,)):
            return _base(part) + "^c"
        case Term("sqrt", (part,)):
            return rf"\sqrt{{{latex(part)}}}"
        case Term("exp", (part,)):
            return "e" if term is EULER else "e" + _script("^", latex(part))
        case Term("log" | "sin" | "cos" | "min" | "max", parts):
            return rf"\{term.op}({', '.join(map(latex, parts))})"
        case Term("eigenvalue", (matrix, rank)):
            if rank.op == "variable":
                return rf"\lambda_{{{latex(matrix)}}}"
            return (r"\lambda_{\min}" if rank is ONE else r"\lambda_{\max}") + f"({latex(matrix)})"
        case Term("mean", (_, _, _, body)):
            return rf"\mathbb{{E}}[{latex(body)}]"
        case Term("order", (inside,)):
            return term.label + _brackets(latex(inside))
        case Term("argmin", (point, _, weight, function, region)):
            step = rf"\mathrm{{prox}}_{{{_inside(weight, _SUMS)} {latex(function)}}}"
            return (rf"\Pi_{{{latex(region)}}}" if function is ZERO else step) + _brackets(latex(point))
        case Term("in", (point, region)):
            return rf"{latex(point)} \in {latex(region)}"
        case Term("all", (index, first, last, body)):
            heading = rf"\forall {latex(first)} \leq {index.label} \leq {latex(last)}: "
            return ("" if index.label == "#" else heading) + latex(body)
        case Term("sum" | "product", (index, first, last, body)):
            return f"{_RANGED[term.op]}_{{{index.label}={latex(first)}}}^{{{latex(last)}}} {_inside(body, _SUMS)}"
        case Term("least" | "greatest", (index, first, last, body)):
            below = rf"{latex(first)} \leq {index.label} \leq {latex(last)}"
            return f"{_RANGED[term.op]}_{{{below}}} {_inside(body, _SUMS)}"
        case Term("forall", (body, *symbols)):
            return rf"\forall {', '.join(name.label.replace('#1', 'i') for name in symbols)}: {latex(body)}"
        case Term("optimal", (point, region, gradient)):
            step = rf"{latex(point)} - ({latex(gradient)})"
            is_free = region.op == "number"
            return f"{latex(gradient)} = 0" if is_free else rf"{latex(point)} = \Pi_{{{latex(region)}}}({step})"
        case Term("bounded", (value, bound)):
            return f"{latex(value)} = O({latex(bound)})"
        case Term("and", parts):
            return _conjunction(parts)
        case Term(op, (left, right)) if op in _RELATIONS:
            return f"{latex(left)} {_RELATIONS[op]} {latex(right)}"
    opener, closer = _FENCES[term.op].split()
    below = "" if term.label in (None, "2") else _script("_", term.label.replace("inf", r"\infty"))
    return f"{opener} {', '.join(map(latex, term.args))} {closer}{below}"


def _conjunction(parts: tuple[Term, ...]) -> str:
    linked = all(part.op in _RELATIONS for part in parts)
    if linked and all(first.args[1] is second.args[0] for first, second in zip(parts, parts[1:], strict=False)):
        return " ".join([latex(parts[0].args[0]), *(f"{_RELATIONS[p.op]} {latex(p.args[1])}" for p in parts)])
    return r", \quad ".join(map(latex, parts))


def _is_open_ended(term: Term) -> bool:
    return term.op in _RANGED or term.op == "mul" and term.args[1].op in _RANGED


def _inside(term: Term, bracketed: tuple[str, ...]) -> str:
    return _brackets(latex(term)) if term.op in bracketed else latex(term)


def _base(term: Term) -> str:
    text = latex(term)
    compound = term.op in (
        *_PRODUCTS,
        "div",
        "pow",
        "matrix_power",
        "exp",
        "transpose",
        "sqrt",
        "cap",
        "cup",
        "complement",
    )
    return _brackets(text) if compound or term.op in ("symbol", "named", "at", "kernel") and "^" in text else text


def _brackets(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text or r"\sum" in text else f"({text})"


def _script(mark: str, text: str) -> str:
    return mark + (text if len(text) == 1 else f"{{{text}}}")


def _filled(pattern: str, terms: list[Term]) -> str:
    filled = re.sub(r"#(\d)", lambda hole: latex(terms[int(hole[1]) - 1]), pattern)
    return re.sub(r"_\{(\w)\}", r"_\1", filled)


def _decimal(value: Fraction) -> str:
    with localcontext(prec=value.numerator.bit_length() + value.denominator.bit_length() + 1):
        return f"{Decimal(value.numerator) / value.denominator:f}"
