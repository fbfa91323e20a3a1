"""Passages whose words carry hypotheses. Only a fingerprint of the words is kept."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lemmata.documents.pages import Page


@dataclass(frozen=True)
class Passage:
    """It has `size` letters. `lead` more stand between it and the formula before, and `trail` before the next."""

    fingerprint: str
    size: int
    lead: int
    trail: int


def passage_on(page: Page, lines: range) -> Passage:
    start, end = page.letters[lines.start - 1], page.letters[lines.stop - 1]
    inside = formulas_on(page, lines)
    previous = page.positions[inside.start - 1] if inside.start else 0
    following = page.positions[inside.stop] if inside.stop < len(page.formulas) else page.letters[-1]
    return Passage(_fingerprint(page, lines), end - start, start - previous, following - end)


def formulas_on(page: Page, lines: range) -> range:
    first = bisect_left(page.formulas, lines.start, key=lambda formula: formula.line)
    return range(first, bisect_left(page.formulas, lines.stop, first, key=lambda formula: formula.line))


def leading_to(page: Page, passage: Passage, formula: int) -> range:
    """The lines on which a passage can start if it is to reach this formula."""
    position = page.positions[formula]
    return range(bisect_left(page.letters, position - passage.size) + 1, bisect_right(page.letters, position) + 1)


def between(page: Page, previous: int | None, following: int | None) -> range:
    first = page.formulas[previous].line if previous is not None else 1
    return range(first, (page.formulas[following].line if following is not None else len(page.words)) + 1)


def find(page: Page, passage: Passage, windows: Iterable[Iterable[int]], expected: int) -> range | None:
    """Whole lines with the passage's words, of which the first lies in one of the windows.

    Of several, those that start nearest to the `expected` number of letters.
    """
    starts = {line for window in windows for line in window}
    for start in sorted(starts, key=lambda line: (abs(page.letters[line - 1] - expected), line)):
        if (lines := _lines_of_size(page, start, passage.size)) and _fingerprint(page, lines) == passage.fingerprint:
            return lines
    return None


def starts_by_fingerprint(page: Page, size: int) -> dict[str, list[int]]:
    """Where each passage of so many letters starts."""
    found = defaultdict(list)
    for start in range(1, len(page.words) + 1):
        if lines := _lines_of_size(page, start, size):
            found[_fingerprint(page, lines)].append(start)
    return dict(found)


def _lines_of_size(page: Page, start: int, size: int) -> range | None:
    if start > len(page.words) or not page.words[start - 1]:
        return None
    stop = bisect_left(page.letters, end := page.letters[start - 1] + size)
    return range(start, stop + 1) if stop < len(page.letters) and page.letters[stop] == end else None


def _expected(page: Page, passage: Passage, previous: int | None, following: int | None) -> tuple[int, int]:
    """After how many letters it would start, going by the formula before it, and end, going by the one after."""
    start = page.positions[previous] if previous is not None else 0
    end = page.positions[following] if following is not None else page.letters[-1]
    return start + passage.lead, end - passage.trail


def by_measure(page: Page, passage: Passage, previous: int | None, following: int | None) -> int | None:
    """The first of some lines that are as long as the passage was, and as far from one of those formulas."""
    start, end = _expected(page, passage, previous, following)
    for first in (start, end - passage.size) if passage.size else ():
        if all(page.letters[max(bisect_right(page.letters, n) - 1, 0)] == n for n in (first, first + passage.size)):
            return bisect_right(page.letters, first)
    return None


def with_bare_formulas(page: Page, lines: range) -> range:
    """With the adjoining lines that have no words, as those of a displayed formula."""
    first = bisect_left(page.letters, page.letters[lines.start - 1]) + 1
    return range(first, bisect_right(page.letters, page.letters[lines.stop - 1]))


def rewritten(page: Page, passage: Passage, previous: int | None, own: Sequence[int], following: int | None) -> range:
    """The lines that stand where the passage stood, given the formulas that were before, in and after it."""
    formulas, letters = page.formulas, page.letters
    low = formulas[previous].lines[-1] + 1 if previous is not None else 1
    high = formulas[following].line if following is not None else len(letters)
    start, end = _expected(page, passage, previous, following)
    first, stop = bisect_right(letters, start), bisect_left(letters, end) + 1
    has_start = first >= low and letters[first - 1] == start
    has_end = stop <= min(high, len(letters)) and letters[stop - 1] == end
    if not own:
        if has_start and has_end and start == end:
            return range(low, low)
        if has_start and first < high and not (has_end and first < stop):
            return _trimmed(page, range(first, _paragraph(page, first, first, first, high).stop))
        return _trimmed(
            page, range(first if has_start and first < high else low, stop if has_end and low < stop else high)
        )
    inner_first, inner_last = formulas[min(own)].line, formulas[max(own)].lines[-1]
    around = _paragraph(page, inner_first, inner_last, low, high)
    return range(
        min(first, inner_first) if has_start else around.start, max(stop, inner_last + 1) if has_end else around.stop
    )


def _paragraph(page: Page, first: int, last: int, low: int, high: int) -> range:
    while first > low and page.lines[first - 2].strip():
        first -= 1
    while last + 1 < high and page.lines[last].strip():
        last += 1
    return range(first, last + 1)


def _trimmed(page: Page, lines: range) -> range:
    filled = [line for line in lines if page.lines[line - 1].strip()]
    return range(filled[0], filled[-1] + 1) if filled else range(lines.start, lines.start)


def _fingerprint(page: Page, lines: range) -> str:
    return hashlib.sha256("".join(page.words[lines.start - 1 : lines.stop - 1]).encode()).hexdigest()[:16]
