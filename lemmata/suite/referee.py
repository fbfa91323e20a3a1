"""Turns a suite's claim into questions for the judge, and the answers into a finding."""

from dataclasses import fields, replace

from lemmata.errors import TooMuchWork, Unreadable
from lemmata.reports.finding import Change, Finding, KnownErratum
from lemmata.search.batches import Origin
from lemmata.search.plans import Effort
from lemmata.settings.given import read_claim, split_clauses
from lemmata.suite.claims import Claim
from lemmata.suite.desk import Desk
from lemmata.suite.quotes import Quote, Spelling, as_recorded, written
from lemmata.suite.readings import Reading
from lemmata.suite.wiring import Entry, Suite
from lemmata.verdicts.exhibiting import exhibits_of
from lemmata.verdicts.exhibits import Exhibits
from lemmata.verdicts.judge import Judge, Question
from lemmata.verdicts.judgement import Judgement, Verdict
from lemmata.verdicts.sharpness import appraised


class Referee:
    """Without a `desk` that has notes on it, the recorded formulas are judged.

    One that `explains` adds proofs and pictures to a finding; one that `appraises`, how sharp a theorem is.
    """

    def __init__(
        self,
        suite: Suite,
        effort: Effort,
        desk: Desk | None = None,
        judge: Judge | None = None,
        *,
        explains: bool = False,
        appraises: bool = False,
    ) -> None:
        self.effort, self.desk, self.judge = effort, desk or Desk(suite), judge or Judge()
        self.explains, self.appraises = explains, appraises
        self.ids = {entry.claim: entry.id for entry in suite.entries}

    def question(self, claim: Claim, spelling: Spelling = as_recorded) -> Question:
        clauses = [written(clause, spelling) if isinstance(clause, tuple) else clause for clause in claim.given.clauses]
        # The first clause names the setting, so that those which grow from it share their draws.
        name = next((written(clause) for clause in claim.given.clauses if isinstance(clause, tuple)), "")
        lemmas = tuple((f"`{self.ids.get(used, used.title)}`", self.question(used, spelling)) for used in claim.uses)
        origin = Origin(name, claim.given.draws, self.effort)
        return Question(split_clauses(clauses), written(claim.formula, spelling), origin, lemmas, tuple(claim.points))

    def finding(self, entry: Entry) -> Finding:
        claim = entry.claim
        if not (reading := self.desk.reading(claim)):
            return self._finding(entry, self.question(claim), self.question(claim.corrected))
        is_mended = entry.id in reading.revision.accepted.mended
        change: Change | None = self.change(claim)
        if reading.is_missing():
            gone = Judgement(Verdict.UNCHECKED, reason="the notes no longer have this statement")
            finding = self._finding(entry, self.question(claim), None, gone)
        else:
            settled = self._without_respellings(reading)
            question = self._present(claim, settled)
            is_rewritten = not _says_the_same(question, self.question(claim))
            is_known = bool(claim.known) and not is_mended
            if is_known and is_rewritten:
                is_known = self.judge(question).verdict.is_wrong and settled.keeps_its_mistake()
            finding = self._finding(entry, question, self._present(claim.corrected, settled) if is_known else None)
            if claim.known and not is_known and not is_mended:
                finding = replace(finding, was_erratum=True)
                change = Change.FIXED if finding.verdict.passes and not reading.reread else change
        what = {"rewrites": reading.rewrites, "reread": reading.reread * (change != Change.MISSING)} if change else {}
        return replace(finding, line=reading.line, file=reading.file, change=change, **what)  # type: ignore[arg-type]

    def change(self, claim: Claim) -> Change | None:
        """What has happened to the claim since the notes were last accepted. Nothing is judged for this."""
        if not (reading := self.desk.reading(claim)):
            return None
        if reading.is_missing():
            return None if reading.is_missing(accepted=True) else Change.MISSING
        if reading.reread:
            return Change.HYPOTHESES_CHANGED
        return Change.EDITED if self._is_edited(reading) else None

    def _is_edited(self, reading: Reading) -> bool:
        claim = reading.claim
        if not reading.rewrites or not claim.formula or reading.is_missing(accepted=True):
            return bool(reading.rewrites)
        # A correction that only edits the claim's own quotes follows them.
        versions = [claim, claim.corrected] if claim.known and (claim.known.assumed or claim.known.instead) else [claim]
        return not all(
            any(
                _says_the_same(was, now)
                for was in self._questions(each, reading, True)
                for now in self._questions(each, reading)
            )
            for each in versions
        )

    def _questions(self, claim: Claim, reading: Reading, accepted: bool = False) -> list[Question]:
        standing = reading.standing(claim, accepted)
        return list(dict.fromkeys(self.question(standing, spelling) for spelling in reading.spellings(accepted)))

    def _without_respellings(self, reading: Reading) -> Reading:
        """A mere respelling is judged as it was recorded, so that it changes neither a verdict nor a correction."""
        claim = reading.claim
        for quote in claim.quotes:
            if (part := reading.parts[quote.unmended]).now not in (None, part.recorded):
                undone = reading.with_recorded(quote.unmended)
                recorded = self._questions(claim, undone)
                if any(_says_the_same(was, now) for was in recorded for now in self._questions(claim, reading)):
                    reading = undone
        return reading

    def _present(self, claim: Claim, reading: Reading) -> Question:
        """With our mends or without, whichever fares better."""
        first, *others = self._questions(claim, reading)
        if not others or not claim.formula or self.judge(first).verdict.passes:
            return first
        ranks = {Verdict.PROVED: 0, Verdict.TESTED: 0, Verdict.ILL_FORMED: 2}
        return min([first, *others], key=lambda question: ranks.get(self.judge(question).verdict, 1))

    def _judged(self, claim: Claim, question: Question) -> Judgement:
        if not claim.formula:
            return Judgement(Verdict.UNCHECKED, reason=claim.reason)
        return appraised(self.judge, question) if self.appraises and claim.kind == "theorem" else self.judge(question)

    def _finding(
        self, entry: Entry, question: Question, corrected: Question | None, judgement: Judgement | None = None
    ) -> Finding:
        claim, erratum, near_miss = entry.claim, None, None
        if claim.known and corrected:
            edits = [[edit.old, edit.new] for edit in claim.known.edits]
            defines = [c.notation for c in corrected.clauses if not isinstance(c, str) and c not in question.clauses]
            shown = corrected.formula, _given(corrected), defines, self._exhibits(corrected)
            erratum = KnownErratum(claim.known.fault, claim.known.cause, edits, self._judged(claim, corrected), *shown)
        if claim.near_miss and not judgement:  # it shows the strength of the search, whatever the notes now say
            near_miss = self.judge(replace(self.question(claim), formula=claim.near_miss))
        if not judgement:
            judgement = self._judged(claim, question)
        return Finding(
            id=entry.id,
            doc=claim.given.notes.name,
            line=claim.line,
            section=entry.section,
            title=claim.title,
            kind=claim.kind,
            source=question.formula,
            given=_given(question),
            judgement=judgement,
            erratum=erratum,
            near_miss=near_miss,
            supplied=claim.supplied,
            is_pinned=claim.pinned,
            of=self.ids.get(claim.of) if claim.of else None,
            uses=[self.ids[used] for used in claim.uses if used in self.ids],
            headline=claim.headline,
            exhibits=self._exhibits(question) if judgement.formula else Exhibits(),
            tacit=list(claim.given.tacit),
            is_our_formula=bool(claim.formula) and not any(isinstance(piece, Quote) for piece in claim.formula),
        )

    def _exhibits(self, question: Question) -> Exhibits:
        return exhibits_of(self.judge, question) if self.explains else Exhibits()


def _given(question: Question) -> list[str]:
    return [clause for clause in question.clauses if isinstance(clause, str)]


def _says_the_same(first: Question, second: Question) -> bool:
    """Whether both are read as the same tree in the same setting."""
    if (first.clauses, first.formula) == (second.clauses, second.formula):
        return True
    try:
        (one, statement), (other, restatement) = (read_claim(each.clauses, each.formula) for each in (first, second))
    except (Unreadable, TooMuchWork, RecursionError):
        return False
    names = [field.name for field in fields(one) if field.name != "scope"]
    return statement is restatement and all(getattr(one, name) == getattr(other, name) for name in names)
