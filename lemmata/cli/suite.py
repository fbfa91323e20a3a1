"""`lemmata suite`: pytest on the suite that comes with the package, with all output in the current folder."""

import os
from argparse import Namespace
from pathlib import Path

import pytest

from lemmata.plugin import asked
from lemmata.suite.wiring import BUNDLED_HOME, IS_INSTALLED


def run(options: Namespace) -> int:
    home, here = BUNDLED_HOME, Path.cwd()
    arguments = [
        str(home / "theorems"),
        f"--config-file={os.devnull}",  # whatever configuration lies around is another project's
        f"--rootdir={home}",
        f"--confcutdir={home}",
        "--assert=plain",  # pytest would store rewritten modules inside the package
        f"--override-ini=cache_dir={here / '.pytest_cache' / 'lemmata'}",
        f"--override-ini=lemmata_report={here / 'REPORT.md'}",
    ]
    return pytest.main([*arguments, *options.arguments], plugins=[Refusals()])


class Refusals:
    """Only pytest can tell a path from the value of an option, so these wait until it has parsed them."""

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        if paths := config.getoption("file_or_dir", [])[1:]:  # --help leaves it unset
            raise pytest.UsageError(
                f"{paths[0]}: `lemmata suite` takes no paths. Name your notes with --notes, and select claims with -k."
            )
        if asked(config, "--record-notes") and IS_INSTALLED:
            raise pytest.UsageError(
                "--record-notes would change the installed package. Use it in a checkout, or use --accept-notes."
            )
