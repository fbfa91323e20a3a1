"""The Markdown report, as GitHub renders it. The same findings always give the same bytes."""

import html
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from lemmata.notation.plain import plain_sentence
from lemmata.reports import corrections, wording
from lemmata.reports.evidence import evidence, sharpness
from lemmata.reports.finding import Excerpt, Finding, tally
from lemmata.reports.github import Rank, Writer, code, literal, row
from lemmata.reports.outline import Outline
from lemmata.verdicts.judgement import Judgement

_HEADER = ["| Result | Verdict | Claim | Statement | Evidence |", "| --- | --- | --- | --- | --- |"]
_PLAIN = "GitHub typesets only so many formulas on a page, so some are plain text here. `--report-html` typesets all."


def as_markdown(findings: Sequence[Finding], not_covered: Sequence[Excerpt] | None = None) -> str:
    outline, writer = Outline(findings), Writer()
    lines = list(_Report(outline, writer).lines())
    if thrifty := writer.within_allowance():
        lines = [_PLAIN, "", *_Report(outline, thrifty).lines()]
    return "\n".join(["# Report", "", *_totals(findings), *lines, *_not_covered(not_covered or ())]).rstrip() + "\n"


def _totals(findings: Sequence[Finding]) -> Iterator[str]:
    passed, failed = (sum(finding.result == result for finding in findings) for result in ("PASS", "FAIL"))
    counts = f"Of {len(findings)} claims, **{passed} pass** and **{failed} fail**."
    yield from [" ".join([counts, *wording.about_totals(findings)]), ""]
    yield from ["| Verdict | Claims | Meaning |", "| --- | --: | --- |"]
    yield from (f"| {verdict} | {count} | {wording.MEANINGS[verdict]} |" for verdict, count in tally(findings).items())
    yield ""


def _not_covered(formulas: Sequence[Excerpt]) -> Iterator[str]:
    if formulas:
        yield from ["## Not covered", "", "| Place | Formula |", "| --- | --- |"]
        yield from (row([literal(f"{each.file}:{each.line}"), code(each.text)]) for each in formulas)


class _Report:
    """The parts that hold formulas."""

    def __init__(self, outline: Outline, writer: Writer) -> None:
        self.outline, self.text, self.math = outline, writer.text, writer.math

    def lines(self) -> Iterator[str]:
        for part in (self.headlines, self.changes, self.errata, self.sections):
            yield from part()

    def headlines(self) -> Iterator[str]:
        if not (headlines := self.outline.headlines()):
            return
        yield from ["## Headline results", "", "| Headline | Result | Claim | Statement |", "| --- | --- | --- | --- |"]
        for headline, findings in headlines.items():
            for number, finding in enumerate(findings):
                result = f"{finding.result} ({wording.standing(finding, self.outline)})"
                first = "" if number else self.text(headline, Rank.HEADLINE)
                yield row([first, result, self.name(finding), self.formula(finding, Rank.HEADLINE)])
        yield ""

    def changes(self) -> Iterator[str]:
        if not (changed := [finding for finding in self.outline.findings if finding.change]):
            return
        yield from ["## Changes in the notes", ""]
        yield from ["| Result | Change | Claim | What changed |", "| --- | --- | --- | --- |"]
        for finding in changed:
            notes = [
                f"Was {code(r.old) if r.old else 'absent'}, now {code(r.new) if r.new else 'gone'}."
                for r in finding.rewrites
            ]
            notes += [f"Reread line {passage.line}." for passage in finding.reread]
            yield row([finding.result, str(finding.change), self.name(finding), "<br>".join(notes)])
        yield ""

    def errata(self) -> Iterator[str]:
        if not (errata := self.outline.errata()):
            return
        yield from ["## Errata", ""]
        for fault, findings in errata.items():
            yield from [f"### {self.text(fault.capitalize())} ({len(findings)})", ""]
            for finding in findings:
                yield from [f'<a name="{_anchor(finding)}"></a>', ""]
                yield from [row([finding.verdict.capitalize(), self.name(finding)]), "| --- | :-- |"]
                yield from (row([label, cell]) for label, cell in self.erratum(finding) if cell)
                yield ""

    def erratum(self, finding: Finding) -> Iterator[tuple[str, str]]:
        yield "As written", self.formula(finding, Rank.ERRATUM)
        yield "Counterexample" if finding.judgement.counterexample else "Why", self.text(evidence(finding.judgement))
        if erratum := finding.erratum:
            edits = [f"{code(old)} → {code(new) if new else 'nothing'}" for old, new in corrections.edits(erratum)]
            added = [code(pair.new) for pair in corrections.of_setting(finding) if pair.new and not pair.old]
            yield from [("Correction", self.text(erratum.cause)), ("Edit", "<br>".join(edits))]
            yield "Also assume", "<br>".join(added)
            yield f"Corrected ({erratum.correction.verdict})", self.statement(erratum.correction, Rank.ERRATUM)
            yield "Sharpness", "<br>".join(map(self.text, sharpness(erratum.correction)))

    def sections(self) -> Iterator[str]:
        for heading, theorems in self.outline.sections():
            yield from [
                "## " + self.text(heading, Rank.HEADLINE),
                "",
                *_HEADER,
                *(self.claim(t, Rank.THEOREM) for t in theorems),
                "",
            ]
            for theorem in filter(self.outline.steps, theorems):
                title = html.escape(" ".join(plain_sentence(theorem.title or theorem.id).split()))  # no Markdown here
                yield from ["<details>", f"<summary>{title}: {wording.step_count(theorem, self.outline)}</summary>", ""]
                steps = [self.claim(step, Rank.STEP, depth) for depth, step in self.outline.all_steps(theorem)]
                yield from [*_HEADER, *steps, "", "</details>", ""]

    def claim(self, finding: Finding, rank: Rank, depth: int = 0) -> str:
        if finding.verdict.is_wrong:
            label = f"Known erratum: {finding.erratum.fault}" if finding.erratum else "See the errata"
            lead = f"[{literal(label)}](#{_anchor(finding)})."
            rank = Rank.SENTENCE  # the link leads to its typeset formula
        else:
            lead = "<br>".join(map(self.text, [evidence(finding.judgement), *sharpness(finding.judgement)]))
        notes = "<br>".join([lead, *map(self.text, wording.caveats(finding, self.outline))])
        name = "↳ " * depth + self.name(finding)
        return row([finding.result, finding.verdict, name, self.formula(finding, rank), notes])

    def name(self, finding: Finding) -> str:
        title = [self.text(finding.title, Rank.HEADLINE)] * bool(finding.title)
        return "<br>".join([*title, f"{code(finding.id)}, {literal(finding.place)}"])

    def formula(self, finding: Finding, rank: Rank) -> str:
        return self.statement(finding.judgement, rank) or (code(finding.source) if finding.source else "")

    def statement(self, judgement: Judgement, rank: Rank) -> str:
        if not judgement.formula:
            return ""
        premises = "".join(f"If {self.math(premise, rank)}<br>then " for premise in judgement.premises)
        return premises + self.math(judgement.formula, rank)


def _anchor(finding: Finding) -> str:
    return "erratum-" + quote(finding.id, safe="")
