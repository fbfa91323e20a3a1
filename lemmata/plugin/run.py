"""One run of a suite: it collects the claims and gathers their findings."""

import pickle
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from lemmata.errors import BadInput, InternalError
from lemmata.garbage import collected_rarely
from lemmata.plugin import Declarations, asked
from lemmata.plugin.items import ClaimItem, Section
from lemmata.plugin.options import Options
from lemmata.plugin.outcome import Outcome
from lemmata.reports import files
from lemmata.reports.finding import Finding
from lemmata.suite.desk import Desk, record, shown
from lemmata.suite.wiring import Entry, Suite

if TYPE_CHECKING:
    from lemmata.suite.referee import Referee

EXAMPLES_PER_SEARCH = 100  # Hypothesis's own default


class Run:
    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self.findings: dict[str, Finding] = {}
        self.is_complete = True
        self.outcome: Outcome | None = None

    def pytest_configure(self, config: pytest.Config) -> None:
        config.add_cleanup((stack := ExitStack()).close)
        stack.enter_context(collected_rarely())
        if not config.pluginmanager.has_plugin(Declarations.NAME):  # the suite was only found during collection
            config.pluginmanager.register(Declarations(), Declarations.NAME)
        with _as_usage_error():
            self.options = options = Options.of(config)
            if report := config.getini("lemmata_report"):
                self.suite = replace(self.suite, report=config.rootpath / report)
            self.suite = replace(self.suite, lock=options.lock or self.suite.lock)
            self.desk = Desk.with_notes(self.suite, options.notes)
            taken = {page.path.resolve(): "holds the notes" for page in self.desk.pages.values()}
            for path in [*[self.desk.lock] * options.accepts, *options.outputs]:
                files.check_writable(path)
                if path.resolve() in taken and not path.is_char_device():
                    raise BadInput(f"{path}: {taken[path.resolve()]}, so it cannot be written to")
                taken[path.resolve()] = "is named for two things"
        if asked(config, "--mutate"):
            from lemmata.plugin.audit import Audit

            config.pluginmanager.register(Audit())

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        if source := asked(session.config, "--record-notes"):
            with _as_usage_error():
                written = record(self.suite, source, session.config.invocation_params.dir)
            pytest.exit(f"recorded the notes in {', '.join(map(shown, written))}", pytest.ExitCode.OK)

    @cached_property
    def referee(self) -> "Referee":
        """The Hypothesis profile sets the length of the search, and `--hypothesis-seed` its seed."""
        import hypothesis

        from lemmata.search.plans import Effort
        from lemmata.suite.referee import Referee

        repeats = max(1, hypothesis.settings().max_examples // EXAMPLES_PER_SEARCH)
        options, effort = self.options, Effort(repeats, self.options.seed)
        appraises = bool(options.reports) or not options.notes  # a check of edited notes has no use for it
        return Referee(self.suite, effort, self.desk, explains=options.shows_proofs, appraises=appraises)

    def is_touched(self, entry: Entry) -> bool:
        try:
            reading = self.desk.reading(entry.claim)
        except BadInput:
            return True
        if not reading or not (reading.rewrites or reading.reread):  # known without loading the engine
            return False
        return self.referee.change(entry.claim) is not None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Section | None:
        if file_path.resolve() in self.suite.files:
            return Section.from_parent(parent, path=file_path, run=self)
        return None

    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        claims = {item.entry.claim: item.name for item in items if isinstance(item, ClaimItem)}
        if twice := [name for name, count in Counter(claims.values()).items() if count > 1]:
            raise pytest.UsageError(f"two claims have the id {twice[0]}")
        if self.options.only_changed and self.is_complete:
            idle = {item for item in items if isinstance(item, ClaimItem) and not self.is_touched(item.entry)}
            config.hook.pytest_deselected(items=[item for item in items if item in idle])
            items[:] = [item for item in items if item not in idle]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, ClaimItem) and report.when == "call":
            # As bytes on the report, a finding also gets home from a worker of pytest-xdist.
            report.lemmata_finding = pickle.dumps(item.finding)  # type: ignore[attr-defined]
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if finding := pickle.loads(getattr(report, "lemmata_finding", pickle.dumps(None))):
            self.findings[finding.id] = finding
        elif report.failed:
            self.is_complete = False

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.is_complete &= not report.failed

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        config, codes = session.config, pytest.ExitCode
        is_idle = self.options.only_changed and exitstatus == codes.NO_TESTS_COLLECTED and self.is_complete
        if is_idle and not hasattr(config, "workerinput") and not any(map(self.is_touched, self.suite.entries)):
            session.exitstatus = exitstatus = codes.OK
        elif not self.findings or hasattr(config, "workerinput"):
            return
        self.outcome = outcome = Outcome(self)
        if not self.is_complete or exitstatus not in (codes.OK, codes.TESTS_FAILED):
            outcome.notices.append("The run did not finish, so nothing was written.")
            return
        try:
            if not outcome.conclude():
                session.exitstatus = codes.TESTS_FAILED
        except (BadInput, InternalError) as error:
            outcome.notices.append(str(error))
            session.exitstatus = codes.USAGE_ERROR if isinstance(error, BadInput) else codes.INTERNAL_ERROR

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter, config: pytest.Config) -> None:
        if self.outcome:
            self.outcome.show(terminalreporter, config.get_verbosity())


@contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise pytest.UsageError(str(error)) from None
