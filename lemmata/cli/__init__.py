"""The command line. Each command is a module with a `run`, loaded only when it is called."""

import argparse
import atexit
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from lemmata.errors import BadInput, InternalError
from lemmata.garbage import collected_rarely
from lemmata.suite.wiring import BUNDLED_HOME, IS_INSTALLED

UNUSABLE_INPUT, INTERNAL_ERROR, INTERRUPTED = 2, 3, 130


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="lemmata", description="Proves or refutes each formula of your lecture notes.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    check = commands.add_parser(
        "check",
        help="check annotated Markdown or LaTeX notes",
        description="Checks each displayed relation that a `given` comment reaches.",
        epilog="Exit status: 0 if all claims pass, 1 if some fail, 2 if the input cannot be used.",
    )
    check.add_argument("paths", nargs="+", type=Path, metavar="FILE", help="a file of notes, or a folder of them")
    check.add_argument("--report-json", type=Path, metavar="FILE", help="write the report there, as JSON")
    check.add_argument("--report-md", type=Path, metavar="FILE", help="write the report there, as Markdown")
    check.add_argument("--report-html", type=Path, metavar="FILE", help="write the report there, as a web page")
    check.add_argument("-v", "--verbose", action="store_true", help="also list what passes and what is not covered")

    explain = commands.add_parser(
        "explain",
        help="print the proof of a claim, or why it fails",
        description="Prints each proof as a person would write it. A claim without one gets the referee's remark.",
    )
    explain.add_argument(
        "target",
        metavar="FILE[:LINE] | CLAIM-ID",
        help="annotated notes, or a claim of this folder's suite or else of the bundled one",
    )

    # With another prefix for its own options, of which it has none, it passes on all of pytest's.
    suite = commands.add_parser(
        "suite", help="run the bundled suite; takes pytest's options", add_help=False, prefix_chars="+"
    )
    suite.add_argument("arguments", nargs=argparse.REMAINDER)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has η
    options = parser().parse_args(arguments)
    if options.command != "suite":
        _keep_the_folder_clean()
    try:
        with collected_rarely():
            return import_module(f"lemmata.cli.{options.command}").run(options)
    except BadInput as error:
        print(error, file=sys.stderr)
        return UNUSABLE_INPUT
    except InternalError as error:
        print(f"internal error: {error}", file=sys.stderr)
        return INTERNAL_ERROR
    except KeyboardInterrupt:
        return INTERRUPTED


def _keep_the_folder_clean() -> None:
    """Hypothesis would leave a cache beside the user's notes. Only in a checkout is it worth keeping."""
    home = BUNDLED_HOME
    if IS_INSTALLED:
        atexit.register(shutil.rmtree, home := Path(tempfile.mkdtemp()), ignore_errors=True)
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(home / ".hypothesis"))
