"""The pytest plugin. It declares no option and loads nothing else until a `conftest.py` names a `lemmata_suite`.

Each option has a name that no other plugin would take, such as `--lemmata-notes`. Its short name, `--notes`, is ours
only where nobody else has declared it.
"""

import argparse
from collections.abc import Collection, Generator
from contextlib import suppress
from typing import Any

import pytest

FLAG = {"action": "store_true"}
OPTIONS: dict[str, tuple[dict[str, Any], str]] = {
    "--report-json": ({"metavar": "FILE"}, "write the report there, as JSON"),
    "--report-md": ({"metavar": "FILE"}, "write the report there, as Markdown"),
    "--report-html": ({"metavar": "FILE"}, "write the report there, as a web page"),
    "--notes": (
        {"metavar": "PATH", "action": "append"},
        "check the formulas as they now stand in this file or folder (repeatable)",
    ),
    "--changed": (FLAG, "with --notes: run only the claims that edits touch"),
    "--accept-notes": (FLAG, "with --notes: record their state in the lock file, unless a formula is newly false"),
    "--notes-lock": ({"metavar": "FILE"}, "the lock file (default: notes.lock, beside the report)"),
    "--errata-patch": ({"metavar": "FILE"}, "with --notes: write a patch that corrects the known errata"),
    "--record-notes": ({"metavar": "[NAME=]PATH"}, "record the copy of the notes that the claims quote, and stop"),
    "--lectures": (FLAG, "also collect Markdown and LaTeX notes with `given` comments"),
    "--mutate": (FLAG, "plant mistakes in each passing claim, and list survivors"),
}
PATH_SETTINGS = {
    "notes": "the files or folders to check when --notes is not given",
    "notes_lock": "the lock file, when --notes-lock is not given",
}


def long_name(option: str) -> str:
    return option.replace("--", "--lemmata-")


def asked(config: pytest.Config, option: str) -> Any:
    """The value of one of our options, under either of its names."""
    return config.getoption(long_name(option), None)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, object, object]:
    """Our options are declared last, when every other plugin has had its turn."""
    if named := _unclaimed(parser, args):
        _take_no_value_for_a_path(early_config, parser, args)
    result = yield
    manager = early_config.pluginmanager
    if any(map(_suite_of, manager.get_plugins())):
        manager.register(Declarations(OPTIONS if early_config.known_args_namespace.help else named), Declarations.NAME)
    elif "--lectures" in named:
        manager.register(Declarations(["--lectures"]), Declarations.NAME)
    return result


def pytest_configure(config: pytest.Config) -> None:
    if asked(config, "--lectures"):
        from lemmata.plugin.lectures import Lectures

        config.pluginmanager.register(Lectures(config))


def pytest_plugin_registered(plugin: object, manager: pytest.PytestPluginManager) -> None:
    if suite := _suite_of(plugin):
        from lemmata.plugin.run import Run

        manager.register(Run(suite))


class Declarations:
    """A plugin with all the long names, and those of these short ones that are free."""

    NAME = "lemmata-options"

    def __init__(self, short_names: Collection[str] = ()) -> None:
        self.short_names = short_names

    def pytest_addoption(self, parser: pytest.Parser) -> None:
        group = parser.getgroup("lemmata", "checking the claims of a set of notes")
        for option, (form, purpose) in OPTIONS.items():
            dest, is_listed = long_name(option)[2:].replace("-", "_"), False
            if option in self.short_names:
                with suppress(ValueError, argparse.ArgumentError):
                    group.addoption(option, dest=dest, help=purpose, **form)
                    is_listed = True
            group.addoption(long_name(option), dest=dest, help=argparse.SUPPRESS if is_listed else purpose, **form)
        for setting, purpose in PATH_SETTINGS.items():
            try:
                parser.addini(f"lemmata_{setting}", f"or `{setting}`: {purpose}", type="paths", aliases=[setting])
            except ValueError:
                parser.addini(f"lemmata_{setting}", purpose, type="paths")
        parser.addini(
            "lemmata_report", "where a whole run writes its report, instead of the place that the suite names"
        )


def _suite_of(plugin: object) -> Any:
    return getattr(plugin, "__dict__", {}).get("lemmata_suite")


def _unclaimed(parser: pytest.Parser, args: list[str]) -> set[str]:
    """Our options on the command line that pytest does not know. It takes one with a space in its value for a path."""
    known, unknown = parser.parse_known_and_unknown_args(args)
    names = {word.partition("=")[0] for word in [*unknown, *known.file_or_dir]}
    return {option for option in OPTIONS if names & {option, long_name(option)}}


def _take_no_value_for_a_path(config: pytest.Config, parser: pytest.Parser, args: list[str]) -> None:
    """In `pytest --notes ../blog`, pytest would load the blog's `conftest.py`, and not that of the suite."""
    from lemmata.suite.wiring import wiring_above

    ours = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for option, (form, _) in OPTIONS.items():
        if form is not FLAG:
            ours.add_argument(option, long_name(option), nargs="?")
    paths = parser.parse_known_args(ours.parse_known_args(args)[1]).file_or_dir
    starts = [path.partition("::")[0] for path in paths] or [".", *config.getini("testpaths")]
    if any(wiring_above(config.invocation_params.dir / start) for start in starts):
        config.known_args_namespace.file_or_dir = paths
