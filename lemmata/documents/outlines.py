"""The outline of a formula, well-formed or not: its tokens, and the sides between its relations."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from lemmata.errors import Unreadable
from lemmata.notation.layout import lay_out, spell
from lemmata.notation.tokens import ARROWS, CLOSING, OPENING, RELATIONS, Token, tokenize

Key = tuple[str, ...]

COMPARISONS = RELATIONS | {r"\approx", r"\subset", r"\subseteq", r"\supset", r"\supseteq", r"\equiv", r"\ll", r"\gg"}
LINKS = COMPARISONS | {r"\in", r"\notin", r"\prec", r"\succ", r"\leftarrow"}
OPERATORS = frozenset({"+", "-", r"\cdot"})
NEW_LINE = ""  # between two statements; scraping loses it, so it is no part of a key
_PUNCTUATION = frozenset({",", ";", ":", NEW_LINE})
_ENDINGS = _PUNCTUATION | {".", r"\blacksquare", r"\square", r"\qed", r"\Box", "∎"}
# Signs that the reader keeps apart, but between which an author changes without meaning anything else.
_ALIKE = dict.fromkeys((r"\lvert", r"\rvert", r"\mid"), "|")
_ALIKE |= {r"\top": "T", r"\mathcal{O}": "O", r"\mathbb{E}": "E", r"\mathbb{P}": r"\Pr"}
_LEAD_IN = re.compile(r"(?:(?:\{|\\left|\\[bB]igg?l?|\\math[a-z]+)\s*)*$")
_LEAD_OUT = re.compile(r"(?:\s*\})*")


class Side(NamedTuple):
    """Token numbers: the mark before it, if any, is `start:body`, and the side itself is `body:end`."""

    start: int
    body: int
    end: int
    is_linked: bool  # the mark is a relation, so this side continues a statement


class Outline:
    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.tokens = _tokens(latex)
        self.key = self.key_of(0, len(self.tokens))

    def key_of(self, start: int, end: int) -> Key:
        """The same for all ordinary spellings of these tokens."""
        texts = (token.text for token in self.tokens[start:end] if token.text != NEW_LINE)
        return tuple(_ALIKE.get(text, text) for text in texts)

    @cached_property
    def sides(self) -> list[Side]:
        marks = [n for n in _outermost(self.tokens) if self.tokens[n].text in LINKS or is_break(self.tokens[n].text)]
        ends = [*marks, len(self.tokens)]
        head = [Side(0, 0, ends[0], False)] if ends[0] else []
        return head + [Side(n, n + 1, ends[k + 1], self.tokens[n].text in LINKS) for k, n in enumerate(marks)]

    @property
    def relations(self) -> list[Token]:
        return [self.tokens[side.start] for side in self.sides if side.is_linked]

    @property
    def starts_with_link(self) -> bool:
        return len(self.key) > 1 and self.key[0] in LINKS

    def statements(self) -> list[list[int]]:
        """The numbers of the sides of each statement."""
        found: list[list[int]] = []
        for number, side in enumerate(self.sides):
            if not (side.is_linked and found):
                found.append([])
            found[-1].append(number)
        return found

    def links(self) -> Iterator[str]:
        """Each relation with its two sides, and each statement that has no relation."""
        for statement in self.statements():
            sides = [self.sides[number] for number in statement]
            for left, right in list(zip(sides, sides[1:], strict=False)) or [(sides[0], sides[0])]:
                yield self.latex[slice(*self.offsets(left.body, right.end))]

    def within(self, start: int, end: int) -> tuple[int, int]:
        """The tokens between two offsets of the text."""
        inside = [n for n, token in enumerate(self.tokens) if token.end > start and token.start < end]
        while inside and self.tokens[inside[-1]].text == NEW_LINE:
            inside.pop()
        return (inside[0], inside[-1] + 1) if inside else (0, 0)

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        """The text of some tokens, with the braces and sizes that belong to them."""
        if start >= end:
            return 0, 0
        previous = self.tokens[start - 1].end if start else 0
        following = self.tokens[end].start if end < len(self.tokens) else len(self.latex)
        first, last = self.tokens[start].start, self.tokens[end - 1].end
        lead_in = _LEAD_IN.search(self.latex, max(previous, first - 100), first)
        lead_out = _LEAD_OUT.match(self.latex, last, following)
        return lead_in.start() if lead_in else first, lead_out.end() if lead_out else last


@lru_cache(maxsize=65536)
def outline(latex: str) -> Outline:
    return Outline(latex)


def is_break(text: str) -> bool:
    return text in _PUNCTUATION or text in ARROWS or text.startswith(r"\text{") or text in _CONNECTIVES


_CONNECTIVES = frozenset(rf"\mathrm{{{word}}}" for word in ("if", "for", "and", "where", "otherwise", "steps"))


def is_respelling(old: str, new: str) -> bool:
    """Whether TeX would set the same symbols in the same places."""
    if old == new or outline(old).key == outline(new).key:
        return True
    with suppress(Unreadable):
        old, new = (
            without_set_braces(text[: outline(text).offsets(0, len(outline(text).tokens))[1]]) for text in (old, new)
        )
        return outline(spell(lay_out(old))).key == outline(spell(lay_out(new))).key
    return False


def without_set_braces(latex: str) -> str:
    """As scraping leaves them: as plain braces. Offsets are kept."""
    return re.sub(r"\\\\|\\([{}])", lambda found: " " + found[1] if found[1] else found[0], latex)


def _tokens(latex: str) -> list[Token]:
    try:
        tokens = tokenize(without_set_braces(latex))
    except Unreadable:
        return [Token(" ".join(latex.split()), 0, len(latex))]
    tokens = [t._replace(text=NEW_LINE) if t.text == "," and latex[t.start] == "\\" else t for t in tokens]
    following = [*(token.text for token in tokens[1:]), None]
    tokens = [t for t, after in zip(tokens, following, strict=False) if (t.text, after) != (":", "=")]  # as in `: =`
    while tokens and tokens[-1].text in _ENDINGS:
        tokens.pop()
    return _with_single_bars(_without_doubled_strays(tokens))


def _without_doubled_strays(tokens: list[Token]) -> list[Token]:
    r"""Bars around no term, as in `||\cdot||`, are not paired."""
    kept: list[Token] = []
    for token in tokens:
        if kept and kept[-1].text == token.text == r"\mid":
            kept[-1] = kept[-1]._replace(end=token.end)
        else:
            kept.append(token)
    return kept


def _with_single_bars(tokens: list[Token]) -> list[Token]:
    """`||x||` is one pair of bars."""
    if not any(a.text == b.text == r"\lvert" for a, b in zip(tokens, tokens[1:], strict=False)):
        return tokens
    closers = _closers(tokens)
    inner = set()
    for opener, closer in closers.items():
        if tokens[opener].text == tokens[opener + 1].text == r"\lvert" and closers.get(opener + 1) == closer - 1:
            inner |= {opener + 1, closer - 1}
    kept: list[Token] = []
    for number, token in enumerate(tokens):
        if number in inner and token.text == r"\lvert":
            kept[-1] = kept[-1]._replace(end=token.end)
        elif number not in inner:
            kept.append(
                token._replace(start=tokens[number - 1].start)
                if number - 1 in inner and token.text == r"\rvert"
                else token
            )
    return kept


def _closers(tokens: Sequence[Token]) -> dict[int, int]:
    """Where each bracket closes. A stray one is passed over, and never pairs across braces."""
    closers: dict[int, int] = {}
    groups: list[list[int]] = [[]]
    for number, token in enumerate(tokens):
        if token.text == "{":
            groups.append([number])
        elif token.text == "}" and groups[1:]:
            closers[groups.pop()[0]] = number
        elif token.text in OPENING:
            groups[-1].append(number)
        elif token.text in CLOSING and len(groups[-1]) > (len(groups) > 1):
            closers[groups[-1].pop()] = number
    return closers


def _outermost(tokens: Sequence[Token]) -> Iterator[int]:
    closers, number = _closers(tokens), 0
    while number < len(tokens):
        if not number or tokens[number - 1].text not in ("_", "^"):
            yield number
        number = closers.get(number, number) + 1
