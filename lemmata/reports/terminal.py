"""A referee's remarks, for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lemmata.notation.plain import plain_sentence
from lemmata.reports.evidence import evidence, sharpness
from lemmata.reports.finding import Excerpt, Finding, tally


def remark(finding: Finding) -> str:
    erratum = finding.erratum
    status = f"known erratum: {erratum.fault}" if erratum and finding.is_expected_failure else finding.verdict
    lines = [evidence(finding.judgement), *sharpness(finding.judgement), *finding.readings]
    if erratum and finding.verdict.passes:
        lines.append("It is recorded as an erratum, but no counterexample was found.")
    elif erratum:
        lines.append(f"Correction ({erratum.correction.verdict}): {erratum.cause}")
        lines += [] if erratum.correction.verdict.passes else [evidence(erratum.correction)]
    if finding.near_miss and not finding.near_miss.counterexample:
        lines.append(f"Its near miss should be refuted, but is {finding.near_miss.verdict}.")
    if finding.was_erratum and not finding.verdict.passes:
        lines.append("This is not the known erratum, so the failure is not expected.")
    status = f"{finding.change}: {status}" if finding.change and not finding.needs_review else finding.change or status
    written = [_one_line(finding.source)] if finding.is_alarming else []
    if finding.needs_review and finding.verdict.passes:
        lines = [f"It is {finding.verdict} under the hypotheses that the suite knows."]
    lines += ["If the change is right, run again with --accept-notes."] * finding.needs_review
    heading = f"{finding.place}  {finding.id}  {'FAIL' if finding.is_alarming else finding.result} ({status})"
    return "\n  ".join([heading, *written, *_changes(finding), *map(plain_sentence, lines)])


def _changes(finding: Finding) -> Iterator[str]:
    for rewrite in finding.rewrites:
        where = f" (line {rewrite.line})" * (rewrite.line != finding.line)
        yield f"Was{where}: {_one_line(rewrite.old) or '(not there)'}"
        yield f"Now{where}: {_one_line(rewrite.new) or '(gone)'}"
    for passage in finding.reread:
        yield f"Reread {passage.file}:{passage.line}: {_one_line(passage.text) or '(the passage is gone)'}"


def _one_line(text: str) -> str:
    return "".join(sign for sign in " ".join(text.split()) if sign.isprintable())


def not_covered(formula: Excerpt) -> str:
    return f"{formula.file}:{formula.line}  not covered: {_one_line(formula.text)}"


def annotation(level: str, file: str, line: int, title: str, message: str) -> str:
    """A line that GitHub Actions shows beside that line of the file."""
    escapes = {ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n"}
    in_property = escapes | {ord(sign): f"%{ord(sign):02X}" for sign in ":,"}
    properties = f"file={file.translate(in_property)},line={line},title={title.translate(in_property)}"
    return f"::{level} {properties}::{message.translate(escapes)}"


def summary(findings: Sequence[Finding]) -> str:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in tally(findings).items())
    known = sum(finding.is_expected_failure for finding in findings)
    errata = f" ({known} known errat{'um' if known == 1 else 'a'})" if known else ""
    changes = Counter(finding.change for finding in findings if finding.change)
    changed = "; " * bool(changes) + ", ".join(f"{count} {change}" for change, count in sorted(changes.items()))
    return f"{len(findings)} claim{'s' * (len(findings) != 1)}: {counts}{errata}{changed}"
