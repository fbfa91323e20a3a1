"""Turns LaTeX into text for a terminal: η, ‖x‖², ⟨x, y⟩."""

import re

from lemmata.errors import Unreadable
from lemmata.notation.layout import BAR, Item, Row, lay_out
from lemmata.notation.spellings import GREEK
from lemmata.notation.tokens import CASES, NEXT_CASE, NEXT_COLUMN, RELATIONS

_SIGNS = GREEK | {r"\leq": "≤", r"\geq": "≥", r"\neq": "≠", r"\implies": "⇒", r"\cdot": "·", r"\nabla": "∇"}
_SIGNS |= {r"\sum": "Σ", r"\prod": "Π", r"\infty": "∞", r"\in": "∈", r"\forall": "∀", r"\top": "T", r"\dots": "…"}
_SIGNS |= {r"\approx": "≈", r"\mid": "|", r"\to": "→", r"\cap": "∩", r"\cup": "∪", r"\partial": "∂", r"\int": "∫"}
_SIGNS |= {r"\preceq": "⪯", r"\succeq": "⪰", r"\prec": "≺", r"\succ": "≻", r"\notin": "∉", r"\impliedby": "⇐"}
_SIGNS |= {r"\ell": "ℓ", NEXT_COLUMN: "", NEXT_CASE: ";"}
_FENCES = {"(": "()", "{": "()", "[": "[]", r"\{": "{}", r"\langle": "⟨⟩", r"\lvert": "||", r"\lceil": "⌈⌉"}
_FENCES |= {r"\lfloor": "⌊⌋", CASES: "{}", "‖": "‖‖"}
_DOUBLE_BAR = re.compile(r"\\l?Vert|\\\||\|\||‖")
_ACCENTS = {r"\bar": "\u0304", r"\tilde": "\u0303", r"\hat": "\u0302", r"\vec": "\u20d7", r"\dot": "\u0307"}
_ACCENTS |= {r"\check": "\u030c", r"\underline": "\u0332"}
_SPACED = RELATIONS | {"+", "-", r"\implies", r"\in", r"\approx"}
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def plain(latex: str) -> str:
    try:
        return _row(_with_norms(lay_out(latex), latex))
    except Unreadable:
        return latex


def plain_sentence(text: str) -> str:
    """A sentence with its `$...$` formulas turned into text. What stands in backticks is left as it is."""
    return re.sub(r"`[^`]*`|\$([^$]+)\$", lambda found: plain(found[1]) if found[1] else found[0], text)


def _with_norms(row: Row, latex: str) -> Row:
    """The layout knows one kind of bar, but also where each was written."""

    def marked(item: Item) -> Item:
        is_norm = item.head == r"\lvert" and _DOUBLE_BAR.match(latex, item.start)
        *rows, sub, sup = (tuple(map(marked, inner)) for inner in (*item.rows, item.sub, item.sup))
        return Item("‖" if is_norm else item.head, tuple(rows), sub, sup)

    return tuple(map(marked, row))


def _row(row: Row) -> str:
    text = ""
    for place, item in enumerate(row):
        word = _item(item)
        if item.head in _SPACED and place and row[place - 1].head not in _SPACED | {","}:
            word = f" {word} "
        elif item.head in (",", ":", ";"):
            word += " "
        elif place + 1 < len(row) and row[place + 1].head not in _SPACED | {",", ":", ";", "(", "/", r"\cdot"}:
            tight = (
                item.head in _SPACED | {r"\nabla", r"\cdot", r"\forall", "/"} or item.head.isdigit() and item.is_bare
            )
            word = (f"({word})" if item.head == r"\frac" else word) + ("" if tight else " ")
        elif item.head == r"\frac" and place + 1 < len(row) and row[place + 1].head == "(":
            word = f"({word})"
        is_after_digit = item.head == r"\frac" and text[-1:].isdigit() and not word.startswith("(")
        text += f"({word})" if is_after_digit else word  # or 2(1/2) would be 21/2
    return text


def _item(item: Item) -> str:
    if item.head in _FENCES:
        text = _FENCES[item.head][0] + _row(item.rows[0]) + _FENCES[item.head][1]
    elif item.head == r"\frac":
        top, bottom = item.rows
        text = (_grouped(top) if any(part.head in "+-" for part in top[1:]) else _row(top)) + "/" + _grouped(bottom)
    elif item.head == r"\sqrt":
        text = "√" + _grouped(item.rows[0])
    elif item.head == BAR:
        text = _row(item.rows[0]) + BAR
    elif item.head in _ACCENTS:
        text = _row(item.rows[0]) + _ACCENTS[item.head]
    else:
        name = re.sub(r"\\(?:math\w+|text)\{(.*)\}|\\", r"\1", _SIGNS.get(item.head, item.head))
        text = name + "".join(f"({_row(row)})" for row in item.rows)
    if item.sub:
        text += "_" + _grouped(item.sub)
    if raised := _row(item.sup):
        is_numeral = re.fullmatch(r"-?\d+", raised)
        text += raised if raised == "*" else raised.translate(_RAISED) if is_numeral else "^" + _grouped(item.sup)
    return text


def _grouped(row: Row) -> str:
    return _row(row) if len(row) == 1 and row[0].head != r"\frac" else f"({_row(row)})"
