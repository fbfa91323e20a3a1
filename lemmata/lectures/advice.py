"""Helps with a setting that does not fit its formula: puts its clauses in order, and finds the clause that it lacks."""

import re
from collections.abc import Callable

from lemmata.errors import Undeclared, Unreadable
from lemmata.notation.layout import lay_out, spell
from lemmata.settings.given import read_claim

Clauses = tuple[str, ...]
_COUNTERS = re.compile(r"[^:=<>]+:\s*(?:natural|uniform\(.*\))|[^:=<>]+\\in\s*\\mathbb\{N\}")
_SIZED = re.compile(
    r"[^:=<>]+:\s*(?:vector|matrix|distribution|symmetric|positive-\w*definite)\s*\(.*\)"
    r"|[^:=<>]+\\in\s*\\mathbb\{R\}\^.*"
)
_INDEX = re.compile(r"[_^](?:([a-z])|\{\(?\s*([a-z])\s*(?:[+-]\s*\d\s*)?\)?\})")
_NAMES = r"(?<![\w\\])((?:\\?[a-zA-Z]+\s*,\s*){0,9}\\?[a-zA-Z]+)\s*"
_IN_INTERVAL = re.compile(_NAMES + r"\\in\s*[(\[][^,;\]]*,")
_SIGNED = re.compile(_NAMES + r"(?:>|\\geq)\s*0")
_BETWEEN = re.compile(r"0\s*(?:<|\\leq)\s*" + _NAMES + r"(?:<|\\leq)(?!\s*[dijkmnKNT]\b).+")
_MIXING = re.compile(r"\(\s*1\s*-\s*([a-z])\s*(?:\\right)?\)")  # the t of (1 - t) x + t y is no counter
_WHOLE = frozenset("dijkmnKNT")
_POSITIVE = re.compile(r"(?:[LGRDMBm]|\\(?:eta|mu|alpha|beta|gamma|epsilon|sigma|rho|kappa|lambda))(?:_.*)?")


def error_in(clauses: Clauses, formula: str) -> Unreadable | None:
    try:
        read_claim(clauses, formula)
    except Unreadable as error:
        return error
    return None


def arranged(clauses: Clauses, formula: str) -> tuple[Clauses, list[str]]:
    """The clauses in an order in which they can be read, with a sentence on anything that had to be added.

    An index must be declared before its sequence, and a dimension before its functions; an author need not know that.
    """
    counters = [clause for clause in clauses if _COUNTERS.fullmatch(clause)]
    clauses = _first(sorted(counters, key=lambda clause: "uniform" in clause), clauses)
    if not error_in(clauses, formula):
        return clauses, []
    headings = " ".join(re.findall(r"\\forall([^:]*):", " ".join(map(_respelled, [*clauses, formula]))))
    if found := _completed(clauses, formula, lambda name: _as_quantified(name, headings), [30]):
        return found[0], [f"`{clause}` is taken from its quantifier." for clause in found[1]]
    sized = _first([*counters, *filter(_SIZED.fullmatch, clauses)], clauses)
    heads = [re.split("[:=]", clause)[0] for clause in clauses if re.search("[:=]", clause)]
    letters = list(dict.fromkeys(a or b for head in heads for a, b in _INDEX.findall(head)))
    ranged = _IN_INTERVAL.findall("; ".join(map(_respelled, [*clauses, formula])))
    continuous = {name for names in ranged for name in _listed(names)}
    continuous |= {letter for clause in clauses for letter in _MIXING.findall(clause)}
    letters = [letter for letter in letters if letter in _WHOLE or letter not in continuous]
    for added in ([], *([letter] for letter in letters), letters):
        for order in (clauses, sized):
            declared = (*(f"{letter}: natural" for letter in added), *order)
            if found := _completed(declared, formula, lambda name: _as_bounded(name, clauses), [30]):
                readings = [f"The index `{letter}` is read as a natural number." for letter in added]
                return found[0], [*readings, *(f"`{clause}` is taken from its bounds." for clause in found[1])]
    return _as_far_as_it_reads(clauses, formula), []


def _as_far_as_it_reads(clauses: Clauses, formula: str) -> Clauses:
    """With the declarations that need no saying, so that the error is about what is really wrong."""
    while isinstance(error := error_in(clauses, formula), Undeclared) and error.clause is not None:
        if not (evident := [clause for clause in _as_bounded(error.name, clauses) if clause not in clauses]):
            break
        clauses = (*clauses[: error.clause], evident[0], *clauses[error.clause :])
    return clauses


def _as_bounded(name: str, clauses: Clauses) -> list[str]:
    r"""`t \in [0, 1]` and `\eta > 0` introduce real numbers, but `n > 0` may well be about a whole one."""
    texts = map(_respelled, clauses)
    found = [_IN_INTERVAL.match(text) or _SIGNED.fullmatch(text) or _BETWEEN.fullmatch(text) for text in texts]
    is_whole = name in _WHOLE or re.search(rf"[_^]\{{\(?\s*{re.escape(name)}\s*[+-]\s*\d", " ".join(clauses))
    bounds = [match[0] for match in found if match and name in _listed(match[1])]
    is_positive = any(re.search(r">\s*0$|^0\s*<", bound) for bound in bounds)
    return [f"{name}: {'positive' if is_positive else 'real'}"] * bool(bounds and not is_whole)


def _respelled(latex: str) -> str:
    """With one spelling for each symbol and sign."""
    try:
        return spell(lay_out(latex))
    except Unreadable:
        return latex


def _listed(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]


def _as_quantified(name: str, headings: str) -> list[str]:
    """A quantifier introduces its own symbols, so they need no clause."""
    if not re.search(rf"(?<![\w\\]){re.escape(name)}(?![\w^(])", headings):
        return []
    return [f"{name}: {sort}" for sort in ["natural"] * (name in "ijknNT") + ["vector", "real"]]


def _first(chosen: list[str], clauses: Clauses) -> Clauses:
    return (*chosen, *(clause for clause in clauses if clause not in chosen))


def suggestion(clauses: Clauses, formula: str) -> str:
    """What to add for the symbols that are not declared. Each clause is tried, so the advice fits how they are used."""
    added = (_completed(clauses, formula, lambda name: _guesses(name, clauses, formula), [100]) or ((), []))[1]
    if not added:
        error = error_in(clauses, formula)
        added = _guesses(error.name, clauses, formula)[:1] if isinstance(error, Undeclared) else []
    if not added:
        return ""
    name = added[0].split(":")[0]
    is_defined_here = re.match(rf"{re.escape(name.replace(' ', ''))}(?:\([^()]*\))?:?=", formula.replace(" ", ""))
    other_way = ", or put `assume` before this display if it is a definition" * bool(is_defined_here)
    return f"add `{'; '.join(added)}` to the `given`{other_way}"


def _completed(
    clauses: Clauses, formula: str, guesses: Callable[[str], list[str]], budget: list[int]
) -> tuple[Clauses, list[str]] | None:
    """A setting in which the formula reads, and the clauses added to it. `budget` holds the number of tries left."""
    budget[0] -= 1
    if not (error := error_in(clauses, formula)):
        return clauses, []
    for guess in guesses(error.name) if isinstance(error, Undeclared) and budget[0] > 0 else ():
        place = 0 if guess.endswith("natural") else getattr(error, "clause", None)
        grown = (*clauses, guess) if place is None else (*clauses[:place], guess, *clauses[place:])
        if guess not in clauses and (rest := _completed(grown, formula, guesses, budget)):
            return rest[0], [guess, *rest[1]]
    return None


def _guesses(name: str, clauses: Clauses, formula: str) -> list[str]:
    """The likeliest first, by the habits of the field."""
    text = " ".join([*clauses, formula])
    found = [
        re.fullmatch(r"([^:=]+):.*(?:convex(?!-set)|smooth|lipschitz|function|differentiable).*", c) for c in clauses
    ]
    functions = [each.strip() for match in found if match for each in match[1].split(",")]
    if name.startswith(r"\mathrm{"):  # more likely an operator that we do not know than a symbol
        return []
    if name.endswith("*"):
        if name[:-2] in functions:
            return [f"x^*: minimizer({name[:-2]})"]
        return [*(f"{name}: minimizer({function})" for function in functions), f"{name}: real", f"{name}: vector"]
    number = "positive" if _POSITIVE.fullmatch(name) else "natural" if name in "ijknNT" else "real"
    number = "natural" if any(name in pair for pair in _INDEX.findall(text.replace("^", ""))) else number
    number = "real" if name in _MIXING.findall(text) and name not in _WHOLE else number
    is_point = re.match(r"(?:\\[a-z]+\{)?[gu-z]|\\theta", name) and re.search(
        r"vector|\\nabla|\\\||\\langle|[vV]ert", text
    )
    sorts = ["vector", number] if is_point else [number, "vector"]
    is_applied = re.search(rf"(?<![a-zA-Z\\]){re.escape(name)}'*\s*(?:\\left|\\[bB]igl?)?\(", text)
    function = ["differentiable" if re.search(r"\\nabla|'", text) else "function"] * bool(is_applied)
    sorts = [*function, *sorts] if name[0] in "fghFH" or name in (r"\phi", r"\psi", r"\ell") else [*sorts, *function]
    return [f"{name}: {sort}" for sort in (*sorts, "matrix", "convex-set")]
