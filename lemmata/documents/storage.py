"""The files in which the project remembers notes: a format version, then one JSON row a line."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from lemmata.documents.files import read_text
from lemmata.errors import BadInput

FORMAT = 1
Row = dict[str, Any]


def read_rows(path: Path, take: Callable[[Row], None]) -> None:
    lines = [(n, line) for n, line in enumerate(read_text(path).lstrip("\ufeff").split("\n"), 1) if line.strip()]
    for number, line in lines or [(1, "")]:
        try:
            row = json.loads(line)
            if lines[0][0] != number:
                take(row)
            elif row["format"] != FORMAT:
                raise BadInput(f"{path}: has format {row['format']}, but this version of lemmata reads format {FORMAT}")
        except (ValueError, TypeError, KeyError, AttributeError):
            raise BadInput(f"{path}:{number}: is damaged; restore the file, or delete it and write it anew") from None


def as_text(rows: Iterable[Row]) -> str:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in [{"format": FORMAT}, *rows])


def typed(row: Row, **types: Any) -> list[Any]:
    """The values of these keys, each of which must have its type."""
    if not all(isinstance(row[key], kind) for key, kind in types.items()):
        raise TypeError
    return [row[key] for key in types]
