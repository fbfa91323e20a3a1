"""Lets pytest collect annotated notes, with one item for each claim. It is a plugin only once notes are asked for."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from lemmata.errors import BadInput
from lemmata.lectures.files import LATEX, MARKDOWN
from lemmata.lectures.lecture import Step
from lemmata.lectures.library import Library, read_library
from lemmata.lectures.referee import finding_of
from lemmata.reports.terminal import remark
from lemmata.verdicts.judge import Judge
from lemmata.verdicts.judgement import Verdict


class Lectures:
    def __init__(self, config: pytest.Config) -> None:
        self.config, self.judge = config, Judge()

    @cached_property
    def library(self) -> Library:
        """The notes in and below what pytest was asked to collect. Those without a claim are passed over."""
        paths = [Path(argument.split("::")[0]) for argument in self.config.args]
        try:
            library = read_library([path for path in paths if path.is_dir() or path.suffix.lower() in MARKDOWN + LATEX])
        except BadInput as error:
            raise pytest.UsageError(str(error)) from None
        if library.refusals:
            raise pytest.UsageError(*library.refusals)
        return library

    @cached_property
    def by_file(self) -> dict[Path, dict[str, Step]]:
        found: dict[Path, dict[str, Step]] = {}
        for name, step in self.library.steps.items():
            found.setdefault(step.path.resolve(), {})[name] = step
        return found

    def pytest_sessionstart(self) -> None:
        self.by_file  # noqa: B018 (a file that cannot be used stops the run before it starts)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> "Notes | None":
        steps = self.by_file.get(file_path.resolve())
        return Notes.from_parent(parent, path=file_path, steps=steps, judge=self.judge) if steps else None


class Notes(pytest.File):
    def __init__(self, *, steps: dict[str, Step], judge: Judge, **options: Any) -> None:
        super().__init__(**options)
        self.steps, self.judge = steps, judge

    def collect(self) -> Iterator["StepItem"]:
        for name, step in self.steps.items():
            yield StepItem.from_parent(self, name=name, step=step, judge=self.judge)


class StepItem(pytest.Item):
    def __init__(self, *, step: Step, judge: Judge, **options: Any) -> None:
        super().__init__(**options)
        self.step, self.judge = step, judge

    def runtest(self) -> None:
        finding = finding_of(self.name, self.step, self.judge)
        if finding.is_alarming:
            pytest.fail(remark(finding), pytrace=False)
        if finding.verdict == Verdict.UNCHECKED:
            pytest.skip(finding.judgement.reason)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.step.line - 1, self.name
