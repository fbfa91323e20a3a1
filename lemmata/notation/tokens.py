"""Splits LaTeX into tokens, drops what only sizes or spaces them, and pairs the bars."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from lemmata.errors import Unreadable
from lemmata.notation.ornaments import argument_at, undressed
from lemmata.notation.spellings import respell

MAX_LENGTH = 10_000


class Token(NamedTuple):
    text: str
    start: int
    end: int


RELATIONS = frozenset({r"\leq", r"\geq", "<", ">", "=", r"\neq", r"\preceq", r"\succeq", r"\prec", r"\succ"})
ARROWS = frozenset({r"\implies", r"\impliedby", r"\iff"})
CASES, NEXT_COLUMN, NEXT_CASE = r"\begin{cases}", "&", r"\cr"
OPENING = {"(": ")", "[": "]", r"\{": r"\}", r"\langle": r"\rangle", r"\lvert": r"\rvert"}
OPENING |= {r"\lceil": r"\rceil", r"\lfloor": r"\rfloor", CASES: r"\end{cases}"}
CLOSING = frozenset(OPENING.values())
_INFIX = RELATIONS | ARROWS | {"+", "-", "/", r"\cdot", ",", ";", ":", r"\in", r"\\"}
_INFIX |= {r"\approx", NEXT_COLUMN, NEXT_CASE}

_SILENT = re.compile(
    r"[\s&~\u200b\u2061\u2062\ufeff]|\\[\s,;:!>&]?|\\(?:(?:display|text|script)style|(?:no)?limits|nonumber|notag"
    r"|(?:neg)?(?:thin|med|thick)space|enspace|space|bf|it|rm|sf|tiny|(?:script|footnote)size|small"
    r"|large|Large|normalsize|relax|mathstrut)"
)
_SIZE = re.compile(r"\\(?:(?P<l>m?left)|(?P<r>m?right)|middle|[bB]igg?(?:(?P<L>l)|(?P<R>r)|m)?)")
_PROSE = r"text(?:rm|bf|it|sf|tt|up|normal)?|mbox|hbox"
_FONTS = rf"{_PROSE}|math(?:rm|bf|it|sf|tt|bb|bbm|ds|cal|scr)|boldsymbol|bm|pmb|bold|Bbb|cal|operatorname\*?"
_TOKEN = re.compile(
    rf"""\\(?P<font>{_FONTS})(?![a-zA-Z]) | \{{\s*\\rm\s+(?P<roman>[a-zA-Z]+)\s*\}}
    | (?P<cases>\\begin\s*\{{d?cases\*?\}} | \\left\s*\\\{{\s*\\begin\s*\{{array\}}\s*\{{[\w ]*\}})
    | (?P<environment>\\begin\s*\{{array\}}\s*\{{[lcr |]*\}} | \\(?:begin|end)\s*\{{[^{{}}]*\}})
    | (?P<bare>(?:arg\s*)?(?:min|max)(?=\s*(?:[(_}}]|\\\{{|\\left|\\[bB]ig|\\limits))
        | (?:exp|log|det)(?=\s*(?:\(|\\left)) | det(?=\s*[A-Z]))
    | (?P<powers>[⁰¹²³⁴-⁹⁺⁻ⁿᵏᵗ]+|ᵀ) | (?P<indices>[₀-₉₊₋ᵢⱼₖₙₜ]+)
    | \\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{{2}}\s*\])? | \\not\s*(?:=|\\in\b) | \\[a-zA-Z]+ | \\.
    | \#\d | := | =: | <= | >= | \.\.\.? | .""",
    re.VERBOSE | re.DOTALL,
)
_OPERATORS = ("min", "max", "sup", "inf", "arg", "log", "ln", "exp", "sin", "cos", "det", "Pr", "part", "infin")
_WORDS = (*_OPERATORS, "prox", "proj", "dom", "argmin", "argmax")  # in bold, any other letters are a product
_DIGRAPHS = {":=": "=", "=:": "=", "<=": r"\leq", ">=": r"\geq", "...": r"\dots", r"\not=": r"\neq", "..": r"\dots"}
_DIGRAPHS |= {r"\not\in": r"\notin"}
_END_OF_CASES = re.compile(r"\\end\s*\{d?cases\*?\}|(?:\\end\s*\{array\}\s*)?\\right\s*\.")
_ALPHABETS = {"mathbb": "mathbb", "Bbb": "mathbb", "mathbbm": "mathbb", "mathds": "mathbb"}
_ALPHABETS |= {"mathcal": "mathcal", "cal": "mathcal", "mathscr": "mathscr"}


def tokenize(latex: str) -> list[Token]:
    r"""The tokens of a formula. Bars come out paired, as `\lvert` and `\rvert`; a lone one is `\mid`."""
    return _pair_bars(_settle_breaks(scan(latex)))


def scan(latex: str) -> list[Token]:
    """The tokens, with line breaks and bars still as they were written."""
    if len(latex) > MAX_LENGTH:
        raise Unreadable(f"the formula is longer than {MAX_LENGTH:,} characters", 0)
    return _mark_evaluations(_pair_angles(_drop_idle_braces(_drop_sizes(_scan(undressed(latex))))))


def _scan(latex: str) -> Iterator[Token]:
    position, open_cases = 0, 0
    while found := (closing := open_cases and _END_OF_CASES.match(latex, position)) or _TOKEN.match(latex, position):
        position = found.end()
        if closing or found["cases"]:
            texts, open_cases = ([OPENING[CASES]], open_cases - 1) if closing else ([CASES], open_cases + 1)
        elif open_cases and (found[0] in ("&", r"\quad", r"\qquad", r"\cr") or found[0].startswith("\\\\")):
            texts = [NEXT_COLUMN if found[0] == "&" or "quad" in found[0] else NEXT_CASE]
        elif _SILENT.fullmatch(found[0]):
            continue
        elif found["font"]:
            texts, position = _in_font(found["font"], latex, position)
        elif word := found["roman"] or found["bare"]:
            texts = _lettered("mathrm", word)
        elif script := found["powers"] or found["indices"]:
            texts = ["^" if found["powers"] else "_", "{", *map(respell, script), "}"]
        elif found[0].startswith("\\\\"):
            texts = ["\\\\"]
        else:
            texts = [_DIGRAPHS.get(text := "".join(found[0].split())) or respell(text)]
        yield from (Token(text, found.start(), position) for text in texts)


def _in_font(font: str, latex: str, position: int) -> tuple[list[str], int]:
    """The tokens of a font's argument, and where it ends. A bold or upright formula is left to be read as it is."""
    if not (span := argument_at(latex, position)):
        return ["\\" + font], position
    word = latex[span[0] : span[1]]
    word = " ".join(re.sub(r"\\[,;:! ]|~", " ", word[1:-1] if word[0] == "{" else word).split())
    is_word = re.fullmatch(r"[^{}\\^_+=-]*|\\[a-zA-Z]+", word)
    if is_word or font in _ALPHABETS or re.fullmatch(_PROSE, font):
        return _lettered(font, word), span[1]
    return [], position


def _lettered(font: str, word: str) -> list[str]:
    """Upright and bold letters are the plain ones; blackboard and calligraphic letters are symbols of their own."""
    if not word:
        return []
    if word == "1" and not re.fullmatch(f"{_PROSE}|mathrm", font):
        return [r"\mathbf{1}"]
    if font in _ALPHABETS:
        letter, *script = re.split(r"([_^])(\w)$", word)  # `\mathbb{R^n}`
        return [rf"\{_ALPHABETS[font]}{{{letter}}}", *script[:2]]
    if len(word) == 1 or re.fullmatch(r"\\[a-zA-Z]+", word):
        return [respell(word)]
    if font in ("mathbf", "boldsymbol", "bm", "pmb", "bold") and word not in _WORDS:
        return [respell(letter) for letter in word if not letter.isspace()]
    if extreme := re.fullmatch(r"[aA]rg ?(min|max)", word):
        return [r"\arg", "\\" + extreme[1]]
    if word in _OPERATORS:
        return [respell("\\" + word)]
    return [rf"\mathrm{{{word}}}" if word.isascii() and word.isalpha() else rf"\text{{{word}}}".replace("`", "‘")]


def _drop_sizes(tokens: Iterator[Token]) -> list[Token]:
    r"""`\left` and its kin only size a bracket, but on a bar they also tell which end it is."""
    size, lefts = None, list[int | None]()
    kept: list[Token] = []
    for token in tokens:
        if found := _SIZE.fullmatch(token.text):
            size = found
            continue
        text = {r"\lVert": r"\lvert", r"\rVert": r"\rvert"}.get(token.text, token.text)
        if size and size.lastgroup and text in ("|", r"\|"):
            text = rf"\{size.lastgroup.lower()}vert"
        if size and text in ("<", ">"):
            text = r"\langle" if text == "<" else r"\rangle"
        if size and size["l"]:
            lefts.append(len(kept) if text == "." else None)
        if size and size["r"] and lefts and (unseen := lefts.pop()) is not None and text == r"\rvert":
            start = kept[unseen - 1].end if unseen else 0  # `\left. F \right|` holds all of F before its bar
            kept[unseen:] = [Token("(", start, start), *kept[unseen:], Token(")", token.start, token.start)]
            text = r"\mid"
        if not (size and text == "."):
            kept.append(token._replace(text=text))
        size = None
    return kept


def _drop_idle_braces(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for token in tokens:
        if token.text == "}" and len(kept) > 1 and kept[-2].text == "{" and kept[-1].text not in "{}":
            kept[-2:] = [Token(kept[-1].text, kept[-2].start, token.end)]
        else:
            kept.append(token)
    return kept


def _pair_angles(tokens: list[Token]) -> list[Token]:
    """`<x, y>` is an inner product where one of its ends has no term to compare."""
    texts = [",", *(token.text for token in tokens), ","]
    opener, has_comma, depth = 0, False, 0
    for place, text in enumerate(texts[:-1]):
        depth += (text in OPENING or text == "{") - (text in CLOSING or text == "}")
        if text == ">" and opener and has_comma and not depth:
            before, after = texts[opener - 1], texts[place + 1]
            if before in _INFIX - {r"\\"} or before in OPENING or after in _INFIX - {"-"} | CLOSING | {"^", "}", "."}:
                texts[opener], texts[place] = r"\langle", r"\rangle"
        if text in RELATIONS or depth < 0:
            opener, has_comma, depth = place * (text == "<"), False, 0
        has_comma |= text == "," and not depth
    return [token._replace(text=text) for token, text in zip(tokens, texts[1:], strict=False)]


def _mark_evaluations(tokens: list[Token]) -> list[Token]:
    """A bar with an equation below it, as in `|_{t=0}`, belongs to no pair."""
    texts = [token.text for token in tokens]
    for place, text in enumerate(texts):
        if text in ("|", r"\rvert") and texts[place + 1 : place + 3] == ["_", "{"]:
            below = takewhile(lambda each: each != "}", texts[place + 3 : place + 8])
            texts[place] = r"\mid" if "=" in below else text
    return [token._replace(text=text) for token, text in zip(tokens, texts, strict=True)]


def is_script(before: str, text: str) -> bool:
    """Whether a sign is a mark, as in `x^+`, and no operator."""
    return before in ("^", "_") and text in ("+", "-")


def _ends_a_term(tokens: list[Token]) -> bool:
    before, last = ["", ",", *(token.text for token in tokens[-2:])][-2:]
    return is_script(before, last) or last not in _INFIX and last not in OPENING


def _settle_breaks(tokens: list[Token]) -> list[Token]:
    """A line break beside an operator only continues the formula. Anywhere else it parts two formulas."""
    kept: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.text != "\\\\":
            kept.append(token)
        elif following and _ends_a_term(kept) and kept[-1].text != "{":
            kept += [token._replace(text=",")] * (following.text not in _INFIX | CLOSING | {".", "}"})
    return kept


def _pair_bars(tokens: list[Token]) -> list[Token]:
    """A bar closes the innermost open bar of its own sort if a term stands before it, and opens one otherwise."""
    paired = list(tokens)
    pending: list[int] = []
    for place, token in enumerate(tokens):
        if token.text in ("|", r"\|"):
            follows_term = _ends_a_term(paired[max(0, place - 2) : place])
            if pending and tokens[pending[-1]].text == token.text and follows_term:
                paired[place] = token._replace(text=r"\rvert")
                pending.pop()
            else:
                paired[place] = token._replace(text=r"\lvert")
                pending.append(place)
        elif token.text in OPENING or token.text == "{":
            pending.append(place)
        elif token.text in CLOSING or token.text == "}":
            while pending and tokens[opener := pending.pop()].text in ("|", r"\|"):
                paired[opener] = tokens[opener]._replace(text=r"\mid")
    for opener in pending:
        if tokens[opener].text in ("|", r"\|"):
            paired[opener] = tokens[opener]._replace(text=r"\mid")
    return paired
