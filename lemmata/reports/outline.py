"""The order in which a report presents its findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from lemmata.reports.finding import Fault, Finding


class Outline:
    def __init__(self, findings: Sequence[Finding]) -> None:
        self.findings = findings
        ids = {finding.id for finding in findings}
        self._children: dict[str | None, list[Finding]] = defaultdict(list)
        for finding in findings:  # a step stands alone if its theorem was not run
            self._children[finding.of if finding.of in ids else None].append(finding)

    def headlines(self) -> dict[str, list[Finding]]:
        groups: dict[str, list[Finding]] = {}
        for finding in self.findings:
            if finding.headline:
                groups.setdefault(finding.headline, []).append(finding)
        return groups

    def errata(self) -> dict[str, list[Finding]]:
        """By class, gravest first. Mistakes that nobody has recorded lead, and a theorem comes before any step."""
        classes: dict[str, list[Finding]] = {name: [] for name in ("new", *Fault)}
        for finding in sorted(self.findings, key=lambda finding: finding.of is not None):
            if finding.verdict.is_wrong:
                classes.setdefault(finding.erratum.fault if finding.erratum else "new", []).append(finding)
        return {name: members for name, members in classes.items() if members}

    def sections(self) -> Iterator[tuple[str, list[Finding]]]:
        """Each heading, with the claims under it that are no step of another."""
        for (doc, section), group in groupby(self._children[None], key=lambda finding: (finding.doc, finding.section)):
            yield f"{doc}: {section}" if section else doc, list(group)

    def steps(self, theorem: Finding) -> list[Finding]:
        return self._children[theorem.id]

    def all_steps(self, theorem: Finding, depth: int = 0) -> Iterator[tuple[int, Finding]]:
        """With the steps of its steps, each with its depth."""
        for step in self.steps(theorem):
            yield depth, step
            yield from self.all_steps(step, depth + 1)

    def wrong_steps(self, theorem: Finding) -> int:
        return sum(step.verdict.is_wrong for _, step in self.all_steps(theorem))

    def failures(self, theorems: Sequence[Finding]) -> int:
        """Among them and their steps."""
        return sum((theorem.result == "FAIL") + self.failures(self.steps(theorem)) for theorem in theorems)
