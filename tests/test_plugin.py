"""The suite behaves as users of pytest expect, and a report is only ever replaced by a complete one."""

import os
import subprocess
import sys
from pathlib import Path
from signal import SIG_DFL, SIGINT, SIGTERM, signal

import pytest

from lemmata.errors import InternalError
from lemmata.suite.referee import Referee
from tests.documents.project import edited, project

__all__ = ["project"]
WRONG = r'{} = numbers.theorem(quote(13, "2ab"), r"\leq {}", title="Wrong")'


@pytest.fixture
def report(project):
    (path := project.root / "REPORT.md").write_text("old")
    return path


def test_a_whole_run_writes_the_same_report_each_time(project, report):
    first = project.run("--report-md=copy.md")
    text = report.read_bytes()
    assert first.code == 0 and text.startswith(b"# Report") and (project.root / "copy.md").read_bytes() == text
    assert "20 claims: 14 proved, 4 refuted, 1 ill-formed, 1 unchecked (5 known errata)" in first.output
    assert "14 passed, 1 skipped, 5 xfailed" in first.output
    assert project.run().report == first.report and report.read_bytes() == text


def test_the_json_has_the_fixed_keys(project):
    result = project.run("-k", "shrink")
    wanted = {"id": "shrink", "doc": "steps", "line": 47, "verdict": "refuted", "known_erratum": True}
    assert result.report["format"] == 1
    assert result.claims["shrink"].items() >= (wanted | {"correction": "proved", "change": None}).items()
    assert result.claims["shrink"]["counterexample"]["values"].keys() >= {"a"}


@pytest.mark.parametrize("word", ["product-again", "product_again"])
def test_k_selects_by_id_and_v_shows_it(project, report, word):
    result = project.run("-v", "-k", word)
    assert list(result.claims) == ["product-again"] and "claims.py::product-again PASSED" in result.output
    assert report.read_text() == "old"


def test_a_run_with_notes_leaves_the_report_alone(project, report):
    assert project.check(options=[]).code == 0 and report.read_text() == "old"


def test_x_stops_at_a_failure_which_reads_as_a_remark(project, report):
    project.add(WRONG.format("first", "a") + "\n" + WRONG.format("second", "b"))
    result = project.run("-x")
    assert result.code == 1 and "first" in result.claims and "second" not in result.claims
    assert "steps:13  first  FAIL (refuted)" in result.output and "Traceback" not in result.output
    assert report.read_text() == "old"


def test_an_erratum_fails_if_it_holds_or_its_correction_does_not(project):
    project.add(WRONG.format("holds", "a^2 + b^2") + '.erratum(Fault.WRONG_STEP, "no.", ("2ab", "ab"))')
    project.add(WRONG.format("uncured", "a") + '.erratum(Fault.WRONG_STEP, "no.", ("2ab", "ab"))')
    assert "2 failed" in project.run("-k", "holds or uncured").output


def test_an_imported_claim_is_collected_once_and_a_repeated_id_is_refused(project):
    other = project.root / "small" / "other.py"
    other.write_text("from small.claims import numbers, product, quote\n")
    assert "1 passed" in project.run("-k", "product and not again").output
    other.write_text(other.read_text() + WRONG.format("weighted", "a"))
    result = project.run()
    assert result.code == 4 and "two claims have the id weighted" in result.output


@pytest.mark.parametrize(("error", "code"), [(InternalError("both"), 3), (KeyboardInterrupt(), 2), (KeyError(), 1)])
def test_a_run_that_does_not_finish_keeps_the_old_report(project, report, monkeypatch, error, code):
    finding = Referee.finding

    def failing(self, entry):
        if entry.id == "expand":
            raise error
        return finding(self, entry)

    monkeypatch.setattr(Referee, "finding", failing)
    result = project.run(no_reraise_ctrlc=True)
    assert (result.code, result.report, report.read_text()) == (code, {}, "old")
    assert ("internal error at expand: both" in result.output) == (code == 3)


@pytest.mark.parametrize("options", [[], ["--notes", "notes", "--changed"]])
def test_a_module_that_cannot_be_imported_keeps_the_old_report(project, report, options):
    (project.root / "small" / "broken.py").write_text("import nothing_of_this_name")
    assert (project.run(*options).code, report.read_text()) == (2, "old")


def test_a_report_that_cannot_be_written_is_refused_before_the_work(project):
    result = project.run("--report-md=notes")
    assert result.code == 4 and "is a folder" in result.output and "passed" not in result.output


@pytest.fixture
def on_workers(project, monkeypatch):
    pytest.importorskip("xdist")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
    return lambda *options: project.pytester.runpytest_subprocess("small", "-n", "2", *options)


def test_workers_give_the_same_bytes(project, on_workers):
    project.write(edited(r"\frac{b^2}{4}", r"\frac{b^2}{3}", "is convex", "is a convex one"))
    options = [
        "--notes=notes",
        "--report-md=out.md",
        "--report-html=out.html",
        "--errata-patch=out.patch",
        "--accept-notes",
    ]
    paths = [project.root / name for name in ("out.json", "out.md", "out.html", "out.patch", "notes.lock")]
    assert project.run(*options).code == 0
    assert "<summary>Proof</summary>" in (project.root / "out.html").read_text("utf-8")
    alone = [path.read_bytes() for path in paths]
    for path in paths:
        path.unlink()
    assert on_workers(*options, "--report-json=out.json").ret == 0
    assert [path.read_bytes() for path in paths] == alone
    assert on_workers("--notes=notes", "--changed").ret == 0


def test_workers_write_the_same_report_of_a_whole_run(project, report, on_workers):
    project.run()
    alone = report.read_bytes()
    report.unlink()
    assert on_workers().ret == 0 and report.read_bytes() == alone


@pytest.mark.parametrize("options", [[], ["--max-worker-restart=0"]])
def test_a_worker_that_dies_keeps_the_old_report(project, report, on_workers, options):
    project.add("import os\nfrom lemmata import bind")
    project.add('fatal = numbers.also(bind("c", lambda a: os._exit(1), "a")).theorem("c > 0", place=13, title="Fatal")')
    result = on_workers(*options, "--report-json=out.json")
    assert result.ret == 1 and "The run did not finish, so nothing was written." in result.stdout.str()
    assert report.read_text() == "old" and not (project.root / "out.json").exists()


@pytest.mark.parametrize(("options", "sign", "code"), [([], SIGINT, 2), (["-n2"], SIGINT, 2), ([], SIGTERM, -SIGTERM)])
def test_a_run_that_is_stopped_keeps_the_old_report(project, report, on_workers, options, sign, code):
    """The last claim signals the run and its workers, as Ctrl-C in a terminal does."""
    project.add("import os\nfrom lemmata import bind")
    project.add(
        f'stop = numbers.also(bind("c", lambda a: os.killpg(0, {sign:d}), "a")).theorem("c > 0", place=13, title="S")'
    )
    command = [sys.executable, "-m", "pytest", "small", *options]
    result = subprocess.run(
        command, capture_output=True, timeout=120, start_new_session=True, preexec_fn=lambda: signal(SIGINT, SIG_DFL)
    )
    assert (result.returncode, report.read_text()) == (code, "old")
    assert not list(project.root.glob(".REPORT*"))


def test_the_audit_names_a_claim_that_no_mistake_would_fail(project):
    project.add(r'loose = numbers.theorem("|", quote(13, "2ab"), r"| \geq 0", title="Loose")')
    result = project.run("--mutate", "-k", "loose or product_again")
    assert result.code == 0 and "1 of 2 claims have a refuted mutant" in result.output
    assert "loose  has no refuted mutant" in result.output
