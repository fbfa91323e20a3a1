"""What a correction changes, as pairs of formulas in which the change can be marked."""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import NamedTuple

from lemmata.reports.finding import Finding, KnownErratum
from lemmata.verdicts.judgement import Judgement


class Pair(NamedTuple):
    """One that is not there is empty."""

    old: str
    new: str


def statement(judgement: Judgement) -> str:
    """The premises and the conclusion as one formula."""
    premises = r", \quad ".join(judgement.premises)
    return rf"{premises} \quad \implies \quad {judgement.formula}" if premises else judgement.formula


def of_statement(finding: Finding, can_show: Callable[[str], bool]) -> Pair:
    """As they were read. What could not be read, or cannot be shown so, is compared as it was written."""
    erratum = finding.erratum if finding.verdict.is_wrong else None
    if can_show(finding.judgement.formula) and (not erratum or can_show(erratum.correction.formula)):
        return Pair(statement(finding.judgement), statement(erratum.correction) if erratum else "")
    return Pair(
        finding.source or finding.judgement.formula, erratum.source or erratum.correction.formula if erratum else ""
    )


def of_setting(finding: Finding) -> list[Pair]:
    """The hypotheses and definitions that the correction changes, adds or drops, but for the statement's premises."""
    old, new = finding.given, finding.erratum.given if finding.erratum else []
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if new else []
    pairs = [
        Pair("; ".join(old[start:end]), "; ".join(new[new_start:new_end]))
        for action, start, end, new_start, new_end in changes
        if action != "equal"
    ]
    is_shown = finding.erratum and finding.judgement.premises != finding.erratum.correction.premises
    return [pair for pair in pairs if not (is_shown and finding.judgement.formula and r"\forall" in pair.old)]


def edits(erratum: KnownErratum) -> list[Pair]:
    """To the notes' LaTeX, each once."""
    return list(dict.fromkeys(Pair(*edit) for edit in erratum.edits))
