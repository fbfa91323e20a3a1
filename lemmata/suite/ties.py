"""How the claims of a suite are tied to the recorded formulas of one document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property

from rapidfuzz import fuzz

from lemmata.documents.carrying import Span
from lemmata.documents.outlines import is_break, outline
from lemmata.documents.records import Record
from lemmata.errors import BadInput
from lemmata.notation.tokens import ARROWS
from lemmata.suite.claims import Claim
from lemmata.suite.quotes import Edit, Quote


def all_quotes(claim: Claim) -> list[Quote]:
    """With those of its place and of its correction."""
    place = [claim.place] if isinstance(claim.place, Quote) else []
    return list(dict.fromkeys(quote.unmended for quote in [*claim.quotes, *place, *claim.corrected.quotes]))


def leader(claim: Claim) -> Quote | None:
    """The side from which this link of a chain starts, if it is quoted by itself."""
    match claim.formula:
        case (Quote() as side, Quote() as link, *_) if outline(link.latex).starts_with_link:
            return side if claim.kind == "step" and not outline(side.latex).relations else None
    return None


class Ties:
    def __init__(self, name: str, record: Record, claims: Sequence[Claim]) -> None:
        self.name, self.record, self.claims = name, record, claims
        self.spans, self.loose = cache(self._spans), cache(self._loose)

    def _spans(self, quote: Quote) -> list[Span]:
        """Where the quote stands. A whole formula that its line repeats stands in all those places."""
        if quote.source:
            longer, offset = quote.source
            return [Span(s.formula, s.start + offset, s.start + offset + len(quote.latex)) for s in self.spans(longer)]
        found = self.record.occurrences(quote.line, quote.latex)
        if len(found) < max(quote.nth, 1):
            raise BadInput(self._not_found(quote))
        if quote.nth:
            return [found[quote.nth - 1]]
        return found if len(found) > 1 and self.record.is_whole(found[0]) else found[:1]

    def _not_found(self, quote: Quote) -> str:
        times = f" {quote.nth} times" if quote.nth > 1 else ""
        message = f"{self.name}:{quote.line}: no formula on this line has the quote `{quote.latex}`{times}"
        if lines := sorted({f.line for f in self.record.formulas if quote.latex in f.latex} - {quote.line}):
            return f"{message}; it stands on line {min(lines, key=lambda line: abs(line - quote.line))}"
        own = [self.record.formulas[number].latex for number in self.record.on_line.get(quote.line, ())]
        nearest = max(own, key=lambda latex: fuzz.ratio(latex, quote.latex), default=None)
        return f"{message}; the nearest is `{nearest.strip()}`" if nearest else message

    def check(self, claim: Claim) -> None:
        for quote in all_quotes(claim):
            self.spans(quote)

    @cached_property
    def quoted(self) -> dict[int, set[Span]]:
        """By formula. A quote that stands nowhere fails its own claims, and no others."""
        found = defaultdict(set)
        for quote in {quote for claim in self.claims for quote in all_quotes(claim)}:
            with suppress(BadInput):
                for span in self.spans(quote):
                    found[span.formula].add(span)
        return dict(found)

    @cached_property
    def unchecked(self) -> set[int]:
        return {claim.line for claim in self.claims if not claim.formula}

    @cached_property
    def watched(self) -> set[int]:
        return {line for claim in self.claims for line in claim.watched}

    @cached_property
    def stated(self) -> set[Quote]:
        """The quotes in conclusions, as against those that are only ever assumed."""
        return {piece.unmended for claim in self.claims for piece in claim.formula if isinstance(piece, Quote)}

    @cached_property
    def defining(self) -> dict[int, list[Span]]:
        """By line, what the checks of definitions quote, unless an erratum corrects it."""
        found: dict[int, list[Span]] = defaultdict(list)
        for piece in (piece for claim in self.claims if claim.kind == "definition" for piece in claim.formula):
            if isinstance(piece, Quote) and not any(
                piece.edited(edits).edits for edits in self.corrections.get(piece.line, ())
            ):
                with suppress(BadInput):
                    found[piece.line] += self.spans(piece)
        return dict(found)

    @cached_property
    def corrections(self) -> dict[int, list[tuple[Edit, ...]]]:
        """By line, the edits of each erratum that has any there."""
        found: dict[int, dict[tuple[Edit, ...], None]] = defaultdict(dict)
        for edits in (claim.known.edits for claim in self.claims if claim.known):
            for line in {edit.line for edit in edits}:
                found[line][tuple(edit for edit in edits if edit.line == line)] = None
        return {line: list(each) for line, each in found.items()}

    @cached_property
    def earlier(self) -> dict[Span, Quote]:
        """For a side of a chain, the side before it."""
        found = {}
        for claim in self.claims:
            first, last = (claim.formula[0], claim.formula[-1]) if claim.formula else (None, None)
            if isinstance(first, Quote) and isinstance(last, Quote) and claim.kind == "step":
                with suppress(BadInput):
                    if leader(claim) or first is last and not outline(first.latex).starts_with_link:
                        found[self.spans(last.right.unmended)[0]] = first.left
        return found

    def _loose(self, number: int) -> list[Span]:
        """The parts of a formula that no claim reads."""
        if number not in self.quoted:
            return [self.record.whole(number)]
        return list(self._unquoted_runs(number))

    def _unquoted_runs(self, number: int) -> Iterator[Span]:
        whole = outline(self.record.formulas[number].latex)
        read = sorted(whole.within(span.start, span.end) for span in self.quoted[number])
        done = 0
        for start, end in [*read, (len(whole.tokens), 0)]:
            texts = whole.key_of(done, start)
            if any(not is_break(text) or text in ARROWS and done for text in texts):
                while is_break(whole.tokens[start - 1].text) and whole.tokens[start - 1].text not in ARROWS:
                    start -= 1
                yield Span(number, *whole.offsets(done, start))
            done = max(done, end)
