"""What the user has asked of a run, from the command line and from pytest's configuration."""

import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from lemmata.errors import BadInput
from lemmata.plugin import OPTIONS, asked, long_name
from lemmata.reports.finding import Finding
from lemmata.reports.formats import FORMATS, Format


@dataclass(frozen=True)
class Options:
    reports: list[tuple[Path, Format]]
    notes: list[Path]
    lock: Path | None
    patch: Path | None
    accepts: bool
    only_changed: bool
    is_strict: bool
    shows_proofs: bool
    seed: int
    warnings: list[str]

    @classmethod
    def of(cls, config: pytest.Config) -> "Options":
        def path(option: str) -> Path | None:
            return config.invocation_params.dir / value if (value := asked(config, option)) else None

        if "" in (named := asked(config, "--notes") or []):
            raise BadInput("--notes needs a file or a folder")
        notes = [config.invocation_params.dir / each for each in named] or config.getini("lemmata_notes")
        for option in ("--changed", "--accept-notes", "--errata-patch"):
            if asked(config, option) and not notes:
                raise BadInput(f"{option} needs the notes: add --notes PATH")
        if asked(config, "--mutate") and notes:
            raise BadInput("--mutate audits the recorded formulas, so it cannot be used with the notes")
        seed = config.getoption("hypothesis_seed", None)
        typed = {word.partition("=")[0] for word in config.invocation_params.args}
        return cls(
            reports=[(file, form) for name, form in FORMATS.items() if (file := path(f"--{name.replace('_', '-')}"))],
            notes=notes,
            lock=path("--notes-lock") or next(iter(config.getini("lemmata_notes_lock")), None),
            patch=path("--errata-patch"),
            accepts=bool(asked(config, "--accept-notes")),
            only_changed=bool(asked(config, "--changed")),
            is_strict=bool(config.getoption("strict", False)),  # pytest's own flag, but not its `strict` setting
            shows_proofs=bool(path("--report-html")),
            seed=zlib.crc32(seed.encode()) if seed else 0,
            warnings=[
                f"{option} belongs to another plugin here. For the claims, use {long_name(option)}."
                for option in OPTIONS
                if option in typed and asked(config, option) in (None, False)
            ],
        )

    @property
    def outputs(self) -> list[Path]:
        return [*(path for path, _ in self.reports), *filter(None, [self.patch])]

    def fails(self, finding: Finding) -> bool:
        return (is_wrong(finding) if self.accepts else finding.is_alarming) or self.is_strict and bool(finding.erratum)


def is_wrong(finding: Finding) -> bool:
    """Whether it fails even once its author has reviewed the change."""
    return replace(finding, change=None).is_alarming
