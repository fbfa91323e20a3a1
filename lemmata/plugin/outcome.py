"""The end of a run: the reports, the patch and the lock file, and what the terminal says of them."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from lemmata.plugin.options import is_wrong
from lemmata.reports import files, terminal
from lemmata.reports.finding import Excerpt, Finding
from lemmata.reports.markdown import as_markdown
from lemmata.suite.coverage import not_covered
from lemmata.suite.desk import shown

if TYPE_CHECKING:
    from lemmata.plugin.run import Run


class Outcome:
    def __init__(self, run: "Run") -> None:
        self.run, self.options, self.desk = run, run.options, run.desk
        self.findings = _ordered(run)
        self.not_covered: list[Excerpt] | None = None
        self.notices = list(self.options.warnings)

    def conclude(self) -> bool:
        """Writes what was asked for. False if the run fails for a reason that no single claim gives."""
        options, reports = self.options, list(self.options.reports)
        if options.notes or options.is_strict:
            self.not_covered = not_covered(self.desk, is_everywhere=options.is_strict)
        if not options.notes and len(self.findings) == len(self.run.suite.entries):
            reports.append((self.run.suite.report, lambda findings, _: as_markdown(findings)))
        for name in sorted(self.desk.claims.keys() - self.desk.pages.keys()) if options.notes else ():
            self.notices.append(f"No file was given for {name}, so its recorded formulas were used.")
        for path, as_text in dict(reports).items():
            self._write(path, as_text(self.findings, self.not_covered))
        if options.patch:
            self._write_patch(options.patch)
        is_accepted = options.accepts and self._accept()
        has_gaps = bool(self.not_covered) | (not is_accepted and self._has_unwatched())
        return is_accepted == options.accepts and not (options.is_strict and has_gaps)

    def _write(self, path: Path, text: str) -> None:
        files.write(path, text)
        self.notices.append(f"Wrote {shown(path)}.")

    def _has_unwatched(self) -> bool:
        unwatched = {name: lines for name in self.desk.pages if (lines := self.desk.unwatched(name))}
        for name, lines in unwatched.items():
            self.notices.append(
                f"The words on line {', '.join(map(str, lines))} of {name} have no fingerprint, so a change to them"
                " goes unnoticed. Take it with --record-notes or --accept-notes."
            )
        return bool(unwatched)

    def _write_patch(self, path: Path) -> None:
        from lemmata.suite.errata import errata_patch

        patch = errata_patch(self.run.referee, self.findings, self.options.notes)
        for finding, reason in patch.left:
            cause = finding.erratum.cause if finding.erratum else ""
            self.notices.append(f"{finding.place}  {finding.id}  is not in the patch, as {reason}: {cause}")
        self._write(path, patch.diff)
        self.notices.append(f"It mends {len(patch.mended)} of {len(patch.mended) + len(patch.left)} errata.")

    def _accept(self) -> bool:
        run = self.run
        if wrong := [finding.id for finding in self.findings if is_wrong(finding)]:
            self.notices.append(f"Nothing was accepted, because of what fails: {', '.join(wrong)}.")
        elif skipped := [e.id for e in run.suite.entries if e.id not in run.findings and run.is_touched(e)]:
            self.notices.append(f"Nothing was accepted, because the run left out what changed: {', '.join(skipped)}.")
        else:
            mended: dict[str, list[str]] = defaultdict(list)
            for finding in self.findings:
                mended[finding.doc] += [finding.id] * finding.was_erratum
            self.desk.accept(mended)
            self.notices.append(f"Accepted the notes as they stand, in {shown(self.desk.lock)}.")
            return True
        return False

    def show(self, reporter: pytest.TerminalReporter, verbosity: int) -> None:
        reporter.section("verdicts")
        for finding in self.findings:
            is_news = finding.change or finding.is_expected_failure and verbosity >= 0
            if is_news and not self.options.fails(finding):
                reporter.line(terminal.remark(finding))
        for formula in self.not_covered or ():
            reporter.line(terminal.not_covered(formula))
        reporter.line(terminal.summary(self.findings) if self.findings else "No edit touches a claim.", bold=True)
        if self.not_covered:
            reporter.line(f"Formulas that no claim covers: {len(self.not_covered)}.")
        for notice in self.notices:
            reporter.line(notice)
        for line in self._annotations() if os.environ.get("GITHUB_ACTIONS") == "true" else ():
            reporter.line(line)

    def _annotations(self) -> Iterator[str]:
        def in_workspace(file: str) -> str:
            return Path(os.path.relpath(file, os.environ.get("GITHUB_WORKSPACE") or ".")).as_posix()

        for finding in self.findings:
            if finding.file and self.options.fails(finding):
                line = finding.reread[0].line if finding.reread else finding.line
                yield terminal.annotation(
                    "error", in_workspace(finding.file), line, finding.id, terminal.remark(finding)
                )
        given = {shown(page.path) for page in self.desk.pages.values()}
        for formula in self.not_covered or ():
            if formula.file in given and self.options.is_strict:
                yield terminal.annotation(
                    "error", in_workspace(formula.file), formula.line, "not covered", formula.text
                )


def _ordered(run: "Run") -> list[Finding]:
    """By document, then by where each section starts, then as the claims are written."""
    entries = [entry for entry in run.suite.entries if entry.id in run.findings]
    starts: dict[str, int] = {}
    for entry in entries:
        starts[entry.claim.module] = min(entry.claim.line, starts.get(entry.claim.module, entry.claim.line))
    entries.sort(key=lambda entry: (entry.claim.given.notes.name, starts[entry.claim.module], entry.claim.module))
    return [run.findings[entry.id] for entry in entries]
