"""What a report knows about one claim."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from lemmata.verdicts.exhibits import Exhibits
from lemmata.verdicts.judgement import Judgement, Verdict


class Fault(StrEnum):
    """The classes of errata, gravest first."""

    WRONG_RESULT = "wrong result"
    MISSING_HYPOTHESIS = "missing hypothesis"
    WRONG_STEP = "wrong step"
    INHERITED = "inherited from an earlier error"
    NOTATION = "notation slip"


class Change(StrEnum):
    """What an edit of the notes has done to a claim."""

    EDITED = "edited"
    FIXED = "fixed"
    HYPOTHESES_CHANGED = "hypotheses-changed"
    MISSING = "missing"


@dataclass(frozen=True)
class Excerpt:
    """Some text of the notes, and where it stands."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Rewrite:
    """A formula that a claim rests on, as it was and as it is. One that is not there is empty."""

    line: int
    old: str
    new: str


@dataclass(frozen=True)
class KnownErratum:
    """`edits` are pairs of old and new LaTeX. `correction` is the judgement on the corrected statement.

    `source`, `given` and `exhibits` are that statement's, and it `defines` the notation that the notes left undefined.
    """

    fault: str
    cause: str
    edits: list[list[str]]
    correction: Judgement
    source: str = ""
    given: list[str] = field(default_factory=list)
    defines: list[str] = field(default_factory=list)
    exhibits: Exhibits = Exhibits()


@dataclass(frozen=True)
class Finding:
    """`source` is the formula as it was written, and `given` its setting. `of` is the id of a step's theorem.

    `file` holds the notes that were checked, if any. `rewrites` and the passages to `reread` are what changed there.
    """

    id: str
    doc: str
    line: int
    section: str
    title: str
    kind: str
    source: str
    given: list[str]
    judgement: Judgement
    erratum: KnownErratum | None = None
    near_miss: Judgement | None = None
    supplied: str = ""
    is_pinned: bool = False
    of: str | None = None
    uses: list[str] = field(default_factory=list)
    headline: str = ""
    tacit: list[str] = field(default_factory=list)
    is_our_formula: bool = False
    change: str | None = None
    file: str = ""
    rewrites: list[Rewrite] = field(default_factory=list)
    reread: list[Excerpt] = field(default_factory=list)
    was_erratum: bool = False
    readings: list[str] = field(default_factory=list)  # each says how something open to doubt was read
    exhibits: Exhibits = Exhibits()  # made only if a page will show them

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def place(self) -> str:
        return f"{self.file or self.doc}:{self.line}"

    @property
    def needs_review(self) -> bool:
        """Whether the notes have changed in a way that only their author can judge."""
        return self.change in (Change.HYPOTHESES_CHANGED, Change.MISSING)

    @property
    def result(self) -> str:
        if self.needs_review:
            return "FAIL"
        return "PASS" if self.verdict.passes else "—" if self.verdict == Verdict.UNCHECKED else "FAIL"

    @property
    def is_expected_failure(self) -> bool:
        is_known = self.erratum and self.verdict.is_wrong and self.erratum.correction.verdict.passes
        return bool(is_known) and not self.needs_review

    @property
    def is_alarming(self) -> bool:
        """Whether it should fail the run: anything but a pass or a known erratum that behaves as recorded."""
        if self.needs_review or self.near_miss and self.near_miss.verdict != Verdict.REFUTED:
            return True
        return not self.is_expected_failure if self.erratum else self.result == "FAIL"


def tally(findings: Iterable[Finding]) -> dict[Verdict, int]:
    counts = Counter(finding.verdict for finding in findings)
    return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}
