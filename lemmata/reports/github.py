"""Text, code and formulas, written so that GitHub shows them as they are meant.

GitHub counts each formula of a page, and each opening brace in one. Past its allowance it shows errors in their place,
so the formulas that matter least are given as plain text.
"""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from math import inf

from lemmata.notation.plain import plain
from lemmata.reports.wording import CODE_OR_MATH

PAGE_ALLOWANCE = 2000
FORMULA_ALLOWANCE = 100
_SPECIAL = r"[\\`*_\[\]<>$&~#]"
_COMMANDS = {r"\|": r"\Vert ", "|": r"\vert ", "<": r"\lt ", ">": r"\gt ", "&": "& ", r"\operatorname": r"\mathrm"}
# Macros that GitHub refuses; what would end the formula or leave it open; signs in words, where no command can stand.
_UNSAFE = re.compile(
    r"\\(?:[hv]?phantom|f?colorbox|Declare|(?:re)?newtagform|Newextarrow|definecolor|mathchoice|unicode|mmlToken"
    r"|operatorname\*)|[`$]|(?<!\\)[#%]|\\(?:text\w*|mbox) ?\{[^}]*[|<>&]|\\begin(?!.*\\end)"
)


class Rank(IntEnum):
    """Where a formula stands. The first are the last to lose their typesetting."""

    HEADLINE = 0  # titles too
    ERRATUM = 1
    THEOREM = 2
    STEP = 3
    SENTENCE = 4


class Writer:
    """Typesets the formulas of each rank while its allowance lasts, and counts what they cost."""

    def __init__(self, allowances: Sequence[float] = (inf,) * len(Rank)) -> None:
        self.allowances, self.costs = allowances, [0] * len(Rank)

    def within_allowance(self) -> "Writer | None":
        """A writer with which the same page keeps within GitHub's allowance; None if it already does."""
        left = [PAGE_ALLOWANCE - sum(self.costs[:rank]) for rank in Rank]
        return Writer(left) if sum(self.costs) > PAGE_ALLOWANCE else None

    def math(self, latex: str, rank: Rank) -> str:
        """Backticks keep Markdown away from the formula. Bars would end the cell, and angle brackets start a tag."""
        cost = 1 + latex.count("{")
        if cost > min(FORMULA_ALLOWANCE, self.allowances[rank] - self.costs[rank]) or _UNSAFE.search(latex):
            return _as_text(latex)
        self.costs[rank] += cost
        safe = re.sub(r"\\operatorname|\\.|.", lambda found: _COMMANDS.get(found[0], found[0]), latex)
        return f"$`{' '.join(safe.split())}`$"

    def text(self, sentence: str, rank: Rank = Rank.SENTENCE) -> str:
        """Keeps `code` and $mathematics$, and makes everything else plain text."""

        def convert(found: re.Match[str]) -> str:
            if not found["math"]:
                return code(found["code"]) if found["code"] else "\\" + found[0]
            before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
            stands_apart = before in ("", " ", "(") and not re.match(r"[\w`$]", after)  # or GitHub sees no formula
            return self.math(found["math"], rank) if stands_apart else literal(plain(found["math"]))

        return re.sub(f"{CODE_OR_MATH}|{_SPECIAL}", convert, " ".join(sentence.split()))


@lru_cache(maxsize=4096)
def _as_text(latex: str) -> str:
    return code(plain(latex) or latex)


def literal(text: str) -> str:
    return re.sub(_SPECIAL, r"\\\g<0>", text)


def code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (len(fence) > 1)
    return fence + padding + " ".join(text.split()) + padding + fence


def row(cells: Iterable[str]) -> str:
    """A table takes the backslash off each bar before anything else is read, in code too."""
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
