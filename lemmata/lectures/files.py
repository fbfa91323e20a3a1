"""The files that can hold a lecture."""

from pathlib import Path

from lemmata.documents.files import read_text

MAX_BYTES = 10_000_000
MARKDOWN = (".md", ".markdown", ".qmd", ".rmd", ".myst", ".mdx")
LATEX = (".tex", ".ltx", ".latex")


def text_of(path: Path) -> str:
    return read_text(path, MAX_BYTES).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
