"""Writes down a counterexample, so that a reader can put it into the formula."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from lemmata.errors import Undecided, Undefined
from lemmata.notation import build
from lemmata.notation.printer import latex
from lemmata.notation.reader import read_term
from lemmata.notation.tree import BINDERS, SCALAR, Term, subterms
from lemmata.settings import regions
from lemmata.settings.evaluation import Evaluator, Indices
from lemmata.settings.instances import Instances
from lemmata.settings.members import Shaped, Tabulated
from lemmata.settings.numbers import Array, Ball
from lemmata.settings.setting import OUTCOME, Setting
from lemmata.settings.truth import as_equation, each_index, holds
from lemmata.verdicts.judgement import Counterexample
from lemmata.verdicts.phrasing import with_slack

MAX_SHOWN_DIGITS = 14
MAX_SHOWN_LENGTH = 260
_PART_OF_A_MATRIX = r"\\mathrm\{(?:root|shift|half)\}\((.+)\)"  # from which a symmetric one is drawn
_HUBER = r"\mathrm{huber}(t) = \min(\lvert t \rvert, 1) (\lvert t \rvert - \min(\lvert t \rvert, 1)/2)"


def describe(declared: Setting, setting: Setting, instance: Instances, statement: Term) -> Counterexample:
    """`setting` is where the instance was drawn: the declared setting, or a narrower one."""
    evaluate = Evaluator(setting, instance)
    link, indices = failing_link(evaluate, statement, {})
    used = declared.depends(statement, *declared.premises)
    used |= declared.depends(*(h for h in declared.stated if declared.depends(h) & used))
    exact, short = {}, {}
    for name, member in instance.members.items():
        if member.of.function in used:
            label = (
                f"{name.label}(x)" if isinstance(member, Shaped) else rf"(x, {name.label}(x), \nabla {name.label}(x))"
            )
            exact[label] = short[label] = _formula(member, instance) if isinstance(member, Shaped) else _table(member)
    values: dict[str, Any] = {}
    naturals = [int(evaluate(n)[0]) for n, sort in setting.symbols.items() if sort == "natural" and n.kind == SCALAR]
    for name in setting.symbols:
        if name in used and name in (slacks := with_slack(setting)):
            values |= _later_terms(evaluate, slacks[name], max(naturals, default=0))
        elif name in used and (part := re.fullmatch(_PART_OF_A_MATRIX, name.label)):
            values[part[1]] = evaluate(read_term(part[1], setting.scope))[0]
        elif name in used and name in setting.sequences:
            indexed = [
                term.args[1].label for term in subterms(statement) if term.op == "at" and term.args[1].op == "number"
            ]
            terms = instance.values[name][0][: int(max([*naturals, *indexed], default=0)) + 2]
            listed = list(enumerate(instance.values[name][0]))[1:] if name.label.endswith(OUTCOME) else enumerate(terms)
            values |= {name.label.replace("#1", str(place)): term for place, term in listed}
        elif name in used and setting.symbols[name] == "convex-set":
            exact[name.label] = short[name.label] = _region(instance.values[name])
        elif name in used:
            values[name.label] = evaluate(name)[0]
    kinked = [m.of.function for m in instance.members.values() if isinstance(m, Shaped) and not m.shape.differentiable]
    chosen = [t for t in subterms(link) if t.op == "gradient" and t.args[0] in kinked and not t.label]
    for term in _defined_terms(link) + [t for t in chosen if all(name.op == "symbol" for name in t.free)][:3]:
        with suppress(Undefined, Undecided):
            values |= {} if _bare(latex(term)) in map(_bare, values) else {latex(term): evaluate(term)[0]}
    values |= {index.label: Fraction(place) for index, place in indices.items() if index.label != "#"}
    exact |= {name: shown(value, True) for name, value in values.items()}
    short |= {name: shown(value, False) for name, value in values.items()}
    both = [evaluate(side, indices)[0] for side in link.args] if link.op != "kernel" else []
    left, right = [shown(side, True) for side in both] or ["", ""]
    return Counterexample(exact, left, right, _sentence(short, both))


def _bare(name: str) -> str:
    return name.replace("{", "").replace("}", "")


def _later_terms(evaluate: Evaluator, name: Term, last: int) -> dict[str, Any]:
    """In place of the slack by which a sequence was drawn, of which the notes know nothing."""
    values, sequence = {}, evaluate.setting.sequences[name]
    for place in range(len(sequence.terms), last + 2):
        with suppress(Undefined, Undecided):
            term = Term("at", (name, build.number(place)), sequence.kind)
            values[latex(term)] = evaluate(term)[0]
    return values


def failing_link(evaluate: Evaluator, statement: Term, indices: Indices) -> tuple[Term, Indices]:
    match as_equation(statement):
        case Term("and", parts):
            options = [(part, indices) for part in parts]
        case Term("implies", (_, conclusion)):
            options = [(conclusion, indices)]
        case Term("all", (_, _, _, body)) as ranged:
            options = [(body, inner) for inner in each_index(evaluate, ranged, indices)]
        case link:
            return link, indices
    for part, inner in options:
        with suppress(Undecided):
            if not holds(evaluate, part, inner):
                return failing_link(evaluate, part, inner)
    raise AssertionError("a confirmed counterexample has a failing part")


def _defined_terms(link: Term) -> list[Term]:
    """The names in the formula whose values follow from the others."""
    found, pending = [], list(link.args)
    while pending:
        term = pending.pop(0)
        if term.op in ("at", "kernel") or term.op == "named" and len(term.args) == 1:
            found += [term] if term.kind.name in ("number", "vector") else []
        elif term.op not in (*BINDERS, "named"):
            pending += term.args
    return list(dict.fromkeys(term for term in found if all(name.op == "symbol" for name in term.free)))[:6]


def _sentence(values: dict[str, str], both: list[Any]) -> str:
    parts = []
    for name, text in values.items():
        if len(text) > MAX_SHOWN_LENGTH:
            parts.append(f"${name}$ as in the JSON report")
        elif name.startswith("(x, "):
            parts.append(rf"any function of its class with ${name} \in {text}$")
        else:
            parts.append(f"${name} {text}$" if text.startswith(r"\approx") else f"${name} = {text}$")
    listed = ", ".join(parts[:-1]) + " and " + parts[-1] if len(parts) > 1 else "".join(parts)
    texts = [shown(side, False) for side in both]
    for digits in (12, 25, 60):
        if both and texts[0] == texts[1] and r"\approx" in texts[0]:
            texts = [shown(side, False, digits) for side in both]
    outcome = "the left side is ${}$ and the right side is ${}$.".format(*texts) if both else "it does not hold."
    note = f" Here ${_HUBER}$." if "huber" in listed else ""
    return (f"With {listed}, {outcome}" if listed else outcome[0].upper() + outcome[1:]) + note


def shown(value: Any, is_exact: bool, digits: int = 5) -> str:
    """Unless `is_exact`, a long or irrational number is rounded, and marked so."""
    if isinstance(value, np.ndarray) and value.dtype == bool:
        return r"\{" + ", ".join(str(place + 1) for place in np.flatnonzero(value)) + r"\}"
    if isinstance(value, np.ndarray | tuple):
        entries = [shown(entry, is_exact, digits) for entry in value]
        text = (
            entries[0]
            if len(entries) == 1 and not isinstance(value[0], np.ndarray | tuple)
            else f"({', '.join(entries)})"
        )
        return r"\approx " + text.replace(r"\approx ", "") if r"\approx" in text else text
    if isinstance(value, Ball) and is_exact:
        return value.arb.str(40, more=True)
    if isinstance(value, Ball) or isinstance(value, Fraction) and not is_exact and _is_long(value):
        mantissa, _, exponent = Ball(value).arb.str(digits, radius=False).partition("e")
        return rf"\approx {mantissa}" + (rf" \cdot 10^{{{int(exponent)}}}" if exponent else "")
    if isinstance(value, Fraction) and value.numerator.bit_length() + value.denominator.bit_length() > 10_000:
        return shown(Ball(value), is_exact)
    return str(value) if isinstance(value, Fraction | int) else rf"\text{{{value}}}"


def _is_long(value: Fraction) -> bool:
    return abs(value.numerator) * value.denominator > 10**MAX_SHOWN_DIGITS


def _region(array: Array) -> str:
    centre, extent, kind = array[0, 0], array[0, 1], regions.kinds(array)[0]
    offset = f"x - {shown(centre, True)}".replace("- -", "+ ") if any(centre) else "x"
    if kind == regions.BOX:
        return r" \times ".join(f"[{c - abs(e)}, {c + abs(e)}]" for c, e in zip(centre, extent, strict=True))
    if kind == regions.BALL:
        return rf"\{{x : \lVert {offset} \rVert \leq {np.abs(extent).sum()}\}}"
    return rf"\{{x : \langle {shown(extent, True)}, {offset} \rangle \leq 0\}}"


def _table(member: Tabulated) -> str:
    rows = [shown(tuple(row), True) for row in member.table.values()]
    return r"\{" + ", ".join(rows) + r"\}"


def _formula(member: Shaped, instance: Instances) -> str:
    height, bend, weight, width, tilt, centre, stretch, _ = (array[0] for array in member.parameters(instance.values))
    size = len(centre)
    names = (
        ["x"] if size == 1 else [f"x_{{{n + 1}}}".replace("{", "", n < 9).replace("}", "", n < 9) for n in range(size)]
    )
    offsets = [_sum([(1, name), (-c, "")]) if c else name for name, c in zip(names, centre, strict=True)]
    offsets = [f"({offset})" if c else offset for offset, c in zip(offsets, centre, strict=True)]
    is_square = member.shape.name == "square"
    terms: list[tuple[Any, str]] = [
        ((bend + is_square * weight * s * s) / 2, f"{u}^2") for s, u in zip(stretch, offsets, strict=True)
    ]
    scaled = [_sum([(s / width, u)]) for s, u in zip(stretch, offsets, strict=True)]
    arguments = [t for t in scaled if t != "0"] if member.shape.separable else [f"({', '.join(scaled)})"]
    for argument in arguments if not is_square else ():
        argument = argument if argument in offsets or not member.shape.separable else f"({argument})"
        shape = member.shape.latex.replace("(#)", argument if argument[0] == "(" else "(#)").replace("#", argument)
        terms.append((weight * width * width, shape))
    return _sum([*terms, *zip(tilt, offsets, strict=True), (height, "")])


def _sum(terms: list[tuple[Any, str]]) -> str:
    text = ""
    for factor, name in terms:
        if not isinstance(factor, Fraction | int):
            text += f" + {shown(factor, True)} {name}"
        elif factor:
            top = name if abs(factor.numerator) == 1 and name else f"{abs(factor.numerator)} {name}".strip()
            text += (" - " if factor < 0 else " + ") + (
                top if factor.denominator == 1 else rf"\frac{{{top}}}{{{factor.denominator}}}"
            )
    return (text[3:] if text[:3] == " + " else "-" + text[3:]) if text else "0"
