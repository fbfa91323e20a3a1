"""`lemmata explain`: the proof of a claim, or else the referee's remark on it."""

import difflib
import re
import runpy
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from lemmata.errors import BadInput
from lemmata.lectures.files import LATEX, MARKDOWN
from lemmata.lectures.library import read_library
from lemmata.lectures.referee import finding_of, question_of
from lemmata.notation.plain import plain_sentence
from lemmata.reports import terminal
from lemmata.reports.evidence import sharpness
from lemmata.reports.finding import Finding
from lemmata.search.plans import Effort
from lemmata.suite.referee import Referee
from lemmata.suite.wiring import BUNDLED_HOME, Suite, wiring_above
from lemmata.verdicts.explanation import explain
from lemmata.verdicts.judge import Judge, Question
from lemmata.verdicts.judgement import Verdict

Case = tuple[Finding, Question, Judge]


def run(options: Namespace) -> int:
    place = re.fullmatch(r"(.+):([0-9]{1,9})", options.target)
    path = Path(place[1] if place else options.target)
    is_file = place or path.exists() or path.suffix.lower() in MARKDOWN + LATEX
    cases = _in_notes(path, int(place[2]) if place else None) if is_file else _in_suite(options.target)
    has_failed = False
    for number, (finding, question, judge) in enumerate(cases):
        print("\n" * (number > 0) + _account(finding, question, judge))
        has_failed |= finding.result == "FAIL"
    return int(has_failed)


def _account(finding: Finding, question: Question, judge: Judge) -> str:
    if finding.verdict != Verdict.PROVED or not (proof := judge.tidy_proof(question)):
        return terminal.remark(finding)
    heading = terminal.remark(finding).split("\n")[0]
    lines = [*map(plain_sentence, [*finding.readings, *sharpness(finding.judgement)]), explain(proof)]
    return heading + "\n" + textwrap.indent("\n".join(lines), "  ")


def _in_notes(path: Path, line: int | None) -> Iterator[Case]:
    """A line names the links whose sign stands on it, or else all those of its display."""
    library, judge = read_library([path]), Judge()
    if library.refusals or library.empty:
        raise BadInput("\n".join(library.refusals + library.empty))
    steps = library.steps
    if line is not None:
        own = {name: step for name, step in steps.items() if step.path == path}
        steps = {name: step for name, step in own.items() if step.line == line}
        steps = steps or {name: step for name, step in own.items() if line in step.display_lines}
        if not steps:
            nearest = min((step.line for step in own.values()), key=lambda other: abs(other - line), default=None)
            raise BadInput(f"{path}:{line}: no claim stands here" + f"; the nearest is on line {nearest}" * bool(own))
    for name, step in steps.items():
        yield finding_of(name, step, judge), question_of(step), judge


def _in_suite(name: str) -> Iterator[Case]:
    suite = _nearest_suite()
    entries = {entry.id: entry for entry in suite.entries}
    if not (entry := entries.get(name.replace("_", "-"))):
        close = difflib.get_close_matches(name, entries, n=3)
        advice = f"; did you mean {' or '.join(close)}?" * bool(close)
        raise BadInput(f"{name}: no such file, and no such claim in {suite.claims}{advice}")
    referee = Referee(suite, Effort(), appraises=True)
    yield referee.finding(entry), referee.question(entry.claim), referee.judge


def _nearest_suite() -> Suite:
    """Like pytest, this runs the `conftest.py` that it finds. Away from any suite, it is the bundled one."""
    wiring = wiring_above(Path.cwd()) or BUNDLED_HOME / "conftest.py"
    sys.path.insert(0, str(wiring.parent))
    if not isinstance(suite := runpy.run_path(str(wiring)).get("lemmata_suite"), Suite):
        raise BadInput(f"{wiring}: `lemmata_suite` is not a Suite")
    return suite
