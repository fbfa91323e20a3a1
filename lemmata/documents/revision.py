"""A document as it now stands in a file, held against its record and against what its author has accepted."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from functools import cache, cached_property, partial
from typing import NamedTuple

from lemmata.documents import passages
from lemmata.documents.alignment import align
from lemmata.documents.carrying import Carrier, Span
from lemmata.documents.lock import Accepted
from lemmata.documents.outlines import is_respelling, outline
from lemmata.documents.pages import Page
from lemmata.documents.passages import Passage
from lemmata.documents.records import Record

_UNKNOWN = Passage("", 0, -(10**9), -(10**9))
_INSERTED = 10  # how many new formulas may come between those of one passage


class Part(NamedTuple):
    """A part of a recorded formula: its text when last accepted, and now. None is for a part that is not there."""

    name: str
    recorded: str
    was: str | None
    now: str | None
    line: int
    spans: list[Span]

    @property
    def has_changed(self) -> bool:
        return self.was != self.now and not (self.was and self.now and is_respelling(self.was, self.now))


class Words(NamedTuple):
    """What has become of a passage. `lines` are empty if it is gone."""

    lines: range
    has_changed: bool
    is_gone: bool = False


class Revision:
    """`quoted` has the numbers of the recorded formulas that claims read. The others count as words of their line."""

    def __init__(self, record: Record, page: Page, accepted: Accepted, quoted: Collection[int]) -> None:
        self.record, self.page, self.accepted, self.quoted = record, page, accepted, quoted
        self._known = [accepted.formulas.get(record.name_of(n), each) for n, each in enumerate(record.formulas)]
        self.groups = {old: group for group in align(self._known, page.formulas) for old in group.old}
        self.part, self.words, self._carrier = cache(self._part), cache(self._words), cache(self._carrier_of)
        self._starts = cache(partial(passages.starts_by_fingerprint, page))

    def _carrier_of(self, first: int) -> Carrier:
        old, new = self.groups[first]
        return Carrier({n: self.record.formulas[n].latex for n in old}, {n: self.page.formulas[n].latex for n in new})

    def _part(self, span: Span, leads: bool = False) -> Part:
        recorded, group = self.record.text_of(span), self.groups.get(span.formula)
        name = f"{self.record.name_of(span.formula)}[{span.start}:{span.end}]" + " leading" * leads
        was = self.accepted.parts.get(name, recorded)
        if not (carried := group and self._carrier(group.old[0]).carry(span, leads)):
            return Part(name, recorded, was, None, self.line(self.record.formulas[span.formula].line), [])
        assert group
        first = carried.spans[0] if carried.spans else Span(group.new[0], 0, 0)
        formula = self.page.formulas[first.formula]
        line = formula.line_at(len(formula.latex) - len(formula.latex[first.start :].lstrip()))
        return Part(name, recorded, was, carried.latex or recorded, line, carried.spans)

    def line(self, line: int) -> int:
        """Where a recorded line now is, as well as the formulas around it can tell."""
        previous, own, following = self._around(line)
        if own:
            return self.page.formulas[own[0]].line
        passage = self.record.passages.get(line, _UNKNOWN)
        if measured := passages.by_measure(self.page, passage, previous, following):
            return measured
        place = bisect_left(self._paired, line, key=lambda n: self.record.formulas[n].line)
        guesses = [
            self.page.formulas[new].line + line - self.record.formulas[self._paired[old]].line
            for new, old in ((previous, place - 1), (following, place))
            if new is not None
        ]
        low = self.page.formulas[previous].lines[-1] if previous is not None else 1
        high = self.page.formulas[following].line if following is not None else len(self.page.words)
        return max(1, min(max([*guesses, line][0], low), high if high >= low else len(self.page.words)))

    @cached_property
    def _paired(self) -> list[int]:
        return sorted(self.groups)

    @cached_property
    def _taken(self) -> list[int]:
        return sorted({new for group in self.groups.values() for new in group.new})

    def _around(self, line: int) -> tuple[int | None, list[int], int | None]:
        """The present numbers of the last formula before a recorded line, of those on it, and of the first after it."""
        first, stop = (
            cut(self._paired, line, key=lambda n: self.record.formulas[n].line) for cut in (bisect_left, bisect_right)
        )
        previous = self.partner(self._paired[first - 1]) if first else None
        following = self.partner(self._paired[stop]) if stop < len(self._paired) else None
        return previous, [self.partner(old) for old in self._paired[first:stop]], following

    def partner(self, old: int) -> int:
        group = self.groups[old]
        return group.new[min(group.old.index(old), len(group.new) - 1)]

    def has_strayed(self, old: int) -> bool:
        """Whether the formula now stands away from both its neighbours, and without its sentence."""
        if old not in self.groups or len(self._paired) < 2:
            return False
        group = self.groups[old]
        was, now = self._known[old], self.page.formulas[self.partner(old)]
        # A display has no sentence to go by.
        if was.beside == now.beside > 0 or not (now.beside or outline(was.latex).starts_with_link):
            return False
        first, last = bisect_left(self._paired, group.old[0]), bisect_right(self._paired, group.old[-1])
        before = self.groups[self._paired[first - 1]].new[-1] if first else None
        after = self.groups[self._paired[last]].new[0] if last < len(self._paired) else None
        return before != self._neighbour(group.new[0], -1) and after != self._neighbour(group.new[-1], 1)

    def knows(self, line: int) -> bool:
        """Whether there is a fingerprint of this line."""
        return line in self.accepted.passages or bool(self.record.passages.get(line, _UNKNOWN).fingerprint)

    def _words(self, line: int, anywhere: bool = False) -> Words:
        """A passage stays beside its formulas. One that states a claim by itself may have moved `anywhere`."""
        unquoted = [self.record.formulas[n].latex for n in self.record.on_line.get(line, ()) if n not in self.quoted]
        recorded = (self.record.passages.get(line, _UNKNOWN) if self.knows(line) else _UNKNOWN, unquoted)
        is_deleted = self.accepted.passages.get(line, recorded) is None
        passage, formulas = self.accepted.passages.get(line) or recorded
        previous, own, following = self._around(line)
        lines = self._found(passage, previous, own, following, anywhere)
        if lines is not None:
            nearby = passages.with_bare_formulas(self.page, lines) if lines else lines
            return Words(lines, is_deleted or self._is_reordered(line, lines) or not self._has(formulas, nearby))
        if own:
            own = self._together(own)
            previous, following = self._neighbour(min(own), -1), self._neighbour(max(own), 1)
        elif previous is not None:
            following = self._neighbour(previous, 1)
        elif following is not None:
            previous = self._neighbour(following, -1)
        lines = passages.rewritten(self.page, passage, previous, own, following)
        return Words(lines, self.knows(line) and not is_deleted, is_deleted or self.knows(line) and not lines)

    def _together(self, own: list[int]) -> list[int]:
        """Those near the longest. A short formula, such as `x`, may have been paired with its like far away."""
        longest = max(own, key=lambda number: len(self.page.formulas[number].latex))
        return [number for number in own if abs(number - longest) <= len(own) + _INSERTED]

    def _is_reordered(self, line: int, lines: range) -> bool:
        """Whether relations have changed places among its words, as when "if A then B" is turned round."""
        olds = [n for n in self.record.on_line.get(line, ()) if outline(self.record.formulas[n].latex).relations]
        inside = passages.formulas_on(self.page, lines)
        news = [new for old in olds if old in self.groups and (new := self.partner(old)) in inside]
        return news != sorted(news) and self.knows(line) and line not in self.accepted.passages

    def _found(
        self, passage: Passage, previous: int | None, own: list[int], following: int | None, anywhere: bool
    ) -> range | None:
        page = self.page
        if not passage.size:
            if not passage.fingerprint:
                return None
            return range(page.formulas[min(own)].line, page.formulas[max(own)].lines[-1] + 1) if own else range(0)
        start = page.positions[previous] if previous is not None else 0
        after = self._neighbour(-1 if previous is None else previous, 1)
        before = self._neighbour(len(page.formulas) if following is None else following, -1)
        windows = [passages.leading_to(page, passage, n) for n in own]
        windows += [passages.between(page, previous, after), passages.between(page, before, following)]
        windows += [passages.leading_to(page, passage, before)] if own and before is not None else []
        lines = passages.find(page, passage, windows, start + passage.lead)
        if not lines and anywhere and not own:
            return passages.find(
                page, passage, [self._starts(passage.size).get(passage.fingerprint, ())], start + passage.lead
            )
        return lines

    def _neighbour(self, new: int, step: int) -> int | None:
        """The nearest present formula in that direction which was recorded."""
        place = bisect_right(self._taken, new) if step > 0 else bisect_left(self._taken, new) - 1
        return self._taken[place] if 0 <= place < len(self._taken) else None

    def _has(self, formulas: list[str], lines: range) -> bool:
        present = (self.page.formulas[n].latex for n in passages.formulas_on(self.page, lines))
        return all(any(is_respelling(latex, other) for other in present) for latex in formulas)

    def text_on(self, lines: range) -> str:
        return "\n".join(self.page.lines[lines.start - 1 : lines.stop - 1])

    def accepting(self, parts: Iterable[Part], watched: dict[int, bool], mended: set[str]) -> Accepted:
        """The present state of these parts, and of the lines that are watched, each perhaps `anywhere`."""
        state = Accepted(parts={part.name: part.now for part in parts if part.now != part.recorded}, mended=mended)
        for old, group in self.groups.items():
            if len(group.old) == len(group.new) == 1 and not self._carrier(old).is_same:
                state.formulas[self.record.name_of(old)] = self.page.formulas[group.new[0]]
        read = {new for old, group in self.groups.items() if old in self.quoted for new in group.new}
        for line, anywhere in watched.items():
            words = self.words(line, anywhere)
            if words.is_gone or words.has_changed and not words.lines:
                state.passages[line] = None
            elif words.has_changed or words.lines and not self.knows(line):
                inside = passages.formulas_on(self.page, words.lines)
                formulas = [self.page.formulas[n].latex for n in inside if n not in read]
                state.passages[line] = (passages.passage_on(self.page, words.lines), formulas)
            elif line in self.accepted.passages:
                state.passages[line] = self.accepted.passages[line]
        return state
