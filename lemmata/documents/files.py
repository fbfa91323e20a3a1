"""Finds the files of notes, and reads them as text."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from lemmata.errors import BadInput

_REPORT = re.compile(r"# Report\s+Of [\d,]+ claims")


def files_in(folder: Path, suffixes: Collection[str]) -> Iterator[Path]:
    """Those in and below a folder, but for hidden ones and installed packages."""
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read: {error.strerror}") from None
    for path in entries if folder / "pyvenv.cfg" not in entries else ():
        if path.name.startswith(".") or path.name in ("node_modules", "site-packages"):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from files_in(path, suffixes)
        elif path.is_file() and path.suffix.lower() in suffixes:
            yield path


def read_text(path: Path, max_bytes: int = 100_000_000) -> str:
    """With its byte order mark and line ends as they are."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
        if len(data) > max_bytes:
            raise BadInput(f"{path}: is larger than {max_bytes // 10**6} MB")
        text = data.decode()
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}:{line}: is not UTF-8 text; save it as UTF-8") from None
    if "\0" in text:
        raise BadInput(f"{path}: is not UTF-8 text, for it has NUL bytes; save it as UTF-8")
    return text


def is_a_report(text: str) -> bool:
    """The report of an earlier run may lie in a folder of notes."""
    return _REPORT.match(text) is not None
