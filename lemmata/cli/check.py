"""`lemmata check`: a verdict on each step of annotated notes."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from lemmata.cli import UNUSABLE_INPUT
from lemmata.documents.files import is_a_report, read_text
from lemmata.errors import BadInput
from lemmata.lectures.lecture import Lecture, Step
from lemmata.lectures.library import read_library
from lemmata.reports import files, terminal
from lemmata.reports.finding import Excerpt, Finding
from lemmata.reports.formats import FORMATS


def run(options: Namespace) -> int:
    library = read_library(options.paths)
    lectures, steps = list(library.lectures.values()), library.steps
    reports = [(path, as_text) for option, as_text in FORMATS.items() if (path := getattr(options, option))]
    for path, _ in reports:
        if path.resolve() in library.files and not (path == options.report_md and _may_replace(path, options)):
            raise BadInput(f"{path}: is one of the notes, so no report is written there")
        files.check_writable(path)
    for notice in (notice for lecture in lectures for notice in lecture.notices):
        print(f"{notice.place}: {notice.text}", file=sys.stderr)
    findings = _findings(steps, options.verbose, explains=bool(options.report_html)) if steps else []
    uncovered = [
        Excerpt(display.path.as_posix(), display.line, display.text.strip())
        for lecture in lectures
        for display in lecture.uncovered
    ]
    for display in uncovered if options.verbose else ():
        print(terminal.not_covered(display))
    if findings:
        print(terminal.summary(findings) + _other_displays(lectures))
    if library.refusals or library.empty:
        unwritten = ["No report was written."] * bool(reports)
        print(*library.refusals, *library.empty, *unwritten, sep="\n", file=sys.stderr)
        return UNUSABLE_INPUT
    for path, as_text in reports:
        files.write(path, as_text(findings, uncovered))
    return int(any(finding.is_alarming for finding in findings))


def _may_replace(path: Path, options: Namespace) -> bool:
    is_named = path.resolve() in [other.resolve() for other in options.paths]
    return not is_named and is_a_report(read_text(path))


def _findings(steps: dict[str, Step], is_verbose: bool, *, explains: bool) -> list[Finding]:
    from lemmata.lectures.referee import finding_of  # the engine loads only when there is work for it
    from lemmata.verdicts.judge import Judge

    judge, findings = Judge(), []
    with tqdm(steps.items(), unit="claim", leave=False, disable=None) as progress:
        for name, step in progress:
            progress.set_description_str(f"{step.path.name}:{step.line}")
            findings.append(finding := finding_of(name, step, judge, explains=explains))
            if is_verbose or finding.result != "PASS":
                progress.write(terminal.remark(finding))
    return findings


def _other_displays(lectures: Sequence[Lecture]) -> str:
    counts = {
        "assumed": sum(lecture.assumed for lecture in lectures),
        "skipped": sum(lecture.skipped for lecture in lectures),
        "not covered": sum(len(lecture.uncovered) for lecture in lectures),
    }
    listed = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return f". Other displays: {listed}" if listed else ""
