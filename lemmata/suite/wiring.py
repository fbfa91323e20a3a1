"""Where a suite's claims and its report are. A `conftest.py` names one as `lemmata_suite`."""

import importlib
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lemmata.suite.claims import Claim

_PACKAGE = Path(__file__).resolve().parents[1]
IS_INSTALLED = (_PACKAGE / "bundled").is_dir()  # in a checkout, the suite lies beside the package
BUNDLED_HOME = _PACKAGE / "bundled" if IS_INSTALLED else _PACKAGE.parent


def wiring_above(start: Path) -> Path | None:
    """The nearest `conftest.py` that speaks of a suite. None is run."""
    for folder in (start := Path(os.path.normpath(start)), *start.parents):
        with suppress(OSError):
            if b"lemmata_suite" in (wiring := folder / "conftest.py").read_bytes():
                return wiring
    return None


class Entry(NamedTuple):
    """A claim with its id. `section` is the first line of its module's docstring."""

    id: str
    claim: "Claim"
    section: str


@dataclass(frozen=True)
class Suite:
    """`claims` is a package of modules with claims. A whole run rewrites `report`.

    `lock` has the changes to the notes that their author has accepted. It lies beside the report unless it is named.
    """

    claims: Path
    report: Path
    lock: Path | None = None

    def record_of(self, document: str) -> Path:
        return self.claims / "recorded" / f"{document}.jsonl"

    @property
    def recorded(self) -> list[str]:
        """The documents that can be found again in a file."""
        return sorted(path.stem for path in self.record_of("").parent.glob("*.jsonl"))

    @cached_property
    def files(self) -> list[Path]:
        return sorted(
            path for path in self.claims.resolve().rglob("*.py") if not path.name.startswith(("test_", "conftest"))
        )

    def entries_in(self, file: Path) -> list[Entry]:
        """The claims that this module defines, and not those that it imports."""
        from lemmata.suite.claims import Claim

        root = self.claims.resolve().parent
        if str(root) not in sys.path:
            sys.path.insert(0, str(root))
        name = ".".join(file.resolve().relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        module = importlib.import_module(name)
        section = (module.__doc__ or name).strip().splitlines()[0].rstrip(".")
        own = {
            claim: key
            for key, claim in reversed(vars(module).items())
            if isinstance(claim, Claim) and claim.module == name
        }
        return [Entry(key.replace("_", "-"), claim, section) for claim, key in reversed(own.items()) if key[0] != "_"]

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry for file in self.files for entry in self.entries_in(file)]
