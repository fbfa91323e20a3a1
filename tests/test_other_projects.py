"""The plugin takes nothing from other projects: no option, no setting and no path."""

import pytest

from lemmata.plugin import OPTIONS
from tests.documents.project import edited, project

__all__ = ["project"]
THEIR_OPTIONS = f"""
def pytest_addoption(parser):
    for name in {list(OPTIONS)}:
        parser.addoption(name, action="store_true", help="theirs")
    parser.addini("notes", "theirs", default="none")
"""
THEIR_TEST = f"""
def test_theirs(pytestconfig):
    assert pytestconfig.getini("notes") == "none"
    assert all(pytestconfig.getoption(name) == (name in pytestconfig.invocation_params.args) for name in {list(OPTIONS)})
"""
ONE_CLAIM = ["-k", "product_again or theirs"]


@pytest.mark.parametrize("home", ["conftest", "tests/conftest", "plugin"])
def test_a_project_keeps_options_of_the_same_names(pytester, home):
    pytester.makepyfile(**{home: THEIR_OPTIONS, "tests/test_it": THEIR_TEST})
    pytester.syspathinsert()
    plugins = ["-p", "plugin"] * (home == "plugin")
    pytester.runpytest(*plugins).assert_outcomes(passed=1)
    pytester.runpytest(*plugins, *OPTIONS, "--notes", "tests").assert_outcomes(passed=1)


def test_without_a_suite_there_are_no_options(pytester):
    assert "--notes" not in pytester.runpytest("--help").stdout.str()
    result = pytester.runpytest("--changed")
    assert result.ret == 4 and "unrecognized arguments: --changed" in result.stderr.str()


def test_help_in_a_suite_lists_every_option(project):
    listed = project.pytester.runpytest("--help").stdout.str()
    assert all(f"  {option}" in listed for option in OPTIONS)


def test_a_suite_has_long_names_for_those_that_are_taken(project):
    (wiring := project.root / "conftest.py").write_text(wiring.read_text() + THEIR_OPTIONS)
    project.pytester.makepyfile(test_it=THEIR_TEST)
    project.write(edited(r"\frac{b^2}{4}", r"\frac{b^2}{5}"))
    result = project.pytester.runpytest("--changed", *ONE_CLAIM)
    result.assert_outcomes(passed=2)
    assert "--changed belongs to another plugin here. For the claims, use --lemmata-changed." in result.stdout.str()
    result = project.pytester.runpytest("--lemmata-notes", "notes", "--lemmata-changed")
    assert result.ret == 1 and "FAIL (edited: refuted)" in result.stdout.str()
    assert "--lemmata-changed" in project.pytester.runpytest("--help").stdout.str()


def test_a_conftest_that_is_found_later_keeps_its_options_beside_a_suite(project):
    project.pytester.makepyfile(**{"other/conftest": THEIR_OPTIONS.split("    parser.addini")[0]})
    project.pytester.runpytest(*ONE_CLAIM).assert_outcomes(passed=1)


def test_a_suite_that_is_found_later_runs(project, monkeypatch, tmp_path):
    project.root.rename(tmp_path / "inner")
    monkeypatch.chdir(tmp_path)
    project.pytester.runpytest(*ONE_CLAIM).assert_outcomes(passed=1)


@pytest.mark.parametrize("words", ["--notes|{}|small", "small|--notes|{}", "--notes|{}", "--notes={}"])
def test_the_notes_are_not_taken_for_a_folder_of_tests(project, tmp_path, words):
    (blog := tmp_path / "my blog").mkdir()
    project.notes.rename(blog / "steps.md")
    (blog / "conftest.py").write_text("raise SystemExit(9)")
    result = project.pytester.runpytest(*words.format(blog).split("|"), "--changed")
    assert result.ret == 0 and "No edit touches a claim." in result.stdout.str()
