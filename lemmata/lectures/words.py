"""A display as a list of words: tokens that keep their own spelling, their line and their depth in brackets."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lemmata.notation.operators import FUNCTIONS
from lemmata.notation.ornaments import argument_at, undressed
from lemmata.notation.sums import EXPECTATIONS
from lemmata.notation.tokens import CLOSING, OPENING, RELATIONS, is_script, scan

UPDATES = frozenset({r"\gets", r"\leftarrow"})
VAGUE = UPDATES | frozenset(
    {r"\approx", r"\sim", r"\propto", r"\ll", r"\gg", r"\lesssim", r"\gtrsim", r"\asymp", r"\cong"}
)
# The reader refuses these, which is better than no claim.
_NEGATED = {r"\nleq", r"\ngeq", r"\nless", r"\ngtr", r"\lneq", r"\gneq", r"\subsetneq"}
SIGNS = RELATIONS | VAGUE | _NEGATED | {r"\in", r"\notin", r"\subset", r"\subseteq"}
BREAK, GAP = "\n", " "  # the end of a row, and a wide space within one
_PROSE = re.compile(r"\\(?:text[a-z]*|mbox|hbox)(?=\s*\{)")
_SYSTEM = re.compile(
    r"""\s*(?:\\left\s*\\\{\s*(?:\\begin\{array\}\s*\{\w*\})?(?P<braced>.*)\\right\s*\.
    | \\begin\{d?cases\}(?P<cases>.*)\\end\{d?cases\} | (?P<group>\{(?P<inside>.*)\}))[\s.,]*""",
    re.VERBOSE | re.DOTALL,
)
_WIDE = re.compile(r"(\\\\|\\text\w*\{[^{}]*\})|(?:(?:\\[; ]|~) *){2,}|\\hspace\*?\{[\d.]+ *(?:em|cm|in)\}")
_SPACING = re.compile(r"^(?:[\s&~]|\\[\s,;:!&]|\\(?:nonumber|notag|displaystyle|textstyle)\b)*")


class Word(NamedTuple):
    """`tabs` counts the `&` before it. A bracket has the depth of what surrounds it."""

    text: str
    source: str = ""
    line: int = 0
    depth: int = 0
    tabs: int = 0

    def is_one_of(self, texts: Sequence[str] | frozenset[str]) -> bool:
        return not self.depth and self.text in texts

    @property
    def prose(self) -> str:
        """What it says, if it is written in words."""
        if self.text in FUNCTIONS or self.text in EXPECTATIONS:
            return ""
        found = re.fullmatch(r"\\(?:text|mathrm)\{(.*)\}", self.text)
        return found[1].lower() if found else {r"\because": "because", r"\therefore": "so"}.get(self.text, "")


Words = list[Word]


def words_of(latex: str, line: int) -> Words:
    latex = _without_inner_math(undressed(_WIDE.sub(lambda found: found[1] or r" \quad ", latex)))
    tokens = scan(latex := _without_brace(latex))
    steps = [_step(token.text) for token in tokens]
    words, depth, end = Words(), 0, 0
    for token, following, step in zip(tokens, [*tokens[1:], None], steps, strict=False):
        text, before = token.text, latex[end : token.start]
        if text == "\\\\":
            text = GAP if "quad" in latex[token.start : token.end] else BREAK
        if words and is_script(words[-1].text, text):
            text = f"{{{text}}}"
        if text == BREAK and following and following.text in SIGNS and sum(steps):
            depth = 0  # a bracket left open spoils only its own row
        source = (
            " " * bool(before) + _SPACING.sub("", before).replace("&", " ") + latex[max(end, token.start) : token.end]
        )
        depth = max(0, depth + min(step, 0))
        words.append(Word(text, source, line + latex.count("\n", 0, token.start), depth, before.count("&")))
        depth, end = depth + max(step, 0), token.end
    return words


def _without_brace(latex: str) -> str:
    """A brace beside a system of equations, or an invisible pair around it, only groups its rows."""
    found = _SYSTEM.fullmatch(latex)
    if not found or found["group"] and argument_at(latex, 0) != found.span("group"):
        return latex
    start, end = found.span(next(name for name in ("braced", "cases", "inside") if found[name] is not None))
    return "\n" * latex.count("\n", 0, start) + latex[start:end]


def _step(text: str) -> int:
    opens, closes = (
        text in OPENING or text.startswith(("{", r"\begin")),
        text in CLOSING or text.startswith(("}", r"\end")),
    )
    return opens - closes


def _without_inner_math(latex: str) -> str:
    r"""`\text{if $x > 0$}` becomes `\text{if } x > 0 \text{}`."""
    for found in reversed(list(_PROSE.finditer(latex))):
        start, end = argument_at(latex, found.end()) or (0, 0)
        inside = re.sub(r"\$([^$]*)\$|\\\((.*?)\\\)", r"} \1\2 \\text{", latex[start:end])
        latex = latex[:start] + inside + latex[end:]
    return re.sub(r"\\text\{[ ]*\}", " ", latex)


def written(words: Sequence[Word]) -> str:
    """The words in the author's spelling, on one line."""
    return " ".join("".join(" " if word.text in (BREAK, GAP) else word.source for word in words).split())


def has(words: Sequence[Word], texts: Sequence[str] | frozenset[str]) -> bool:
    return any(word.is_one_of(texts) for word in words)


def cut(words: Sequence[Word], is_mark: Callable[[Word], bool]) -> tuple[list[Words], Words]:
    """The parts between the marks, and the marks."""
    parts: list[Words] = [[]]
    for word in words:
        if is_mark(word):
            parts.append([])
        else:
            parts[-1].append(word)
    return parts, [word for word in words if is_mark(word)]


def trimmed(words: Sequence[Word]) -> Words:
    """Without the punctuation and the space around them."""
    kept = [place for place, word in enumerate(words) if word.text not in (",", ";", ".", ":", GAP, BREAK)]
    if not kept:
        return []
    is_decimal = kept[0] and words[kept[0] - 1].text == "." and words[kept[0]].text.isdigit()
    return list(words[kept[0] - bool(is_decimal) : kept[-1] + 1])
