"""Finds the documents among the files that the user names, by their formulas."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lemmata.documents.files import files_in, is_a_report, read_text
from lemmata.documents.outlines import Key, outline
from lemmata.documents.pages import Formula, Page, read_page
from lemmata.errors import BadInput

SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".txt", ".tex")
MAX_BYTES = 20_000_000
_SHARE = 0.3


def page_at(path: Path) -> Page:
    return read_page(path, read_text(path, MAX_BYTES))


def find_documents(paths: Sequence[Path], known: Mapping[str, Sequence[Formula]]) -> dict[str, Page]:
    """A file is a document if it has a good share of its formulas or, failing that, consists mostly of them."""
    wanted = {name: _telling(formulas) for name, formulas in known.items()}
    found: dict[str, dict[Path, tuple[bool, Page]]] = {}
    for path in paths:
        if not path.exists():
            raise BadInput(f"{path}: there is no such file or folder")
        is_useful = False
        for page in _pages(path):
            keys = _telling(page.formulas)
            for name, recorded in wanted.items():
                shared = len(keys & recorded)
                if shared and ((is_most := shared >= _SHARE * len(recorded)) or shared >= max(3, len(keys) / 2)):
                    found.setdefault(name, {})[page.path.resolve()] = (is_most, page)
                    is_useful = True
        if not is_useful:
            raise BadInput(f"{path}: holds none of the known documents ({', '.join(known) or 'none is recorded'})")
    return {name: _only(name, list(pages.values())) for name, pages in found.items()}


def _only(name: str, candidates: list[tuple[bool, Page]]) -> Page:
    first, *others = [page for is_most, page in candidates if is_most] or [page for _, page in candidates]
    if others:
        raise BadInput(f"{first.path} and {others[0].path} both look like {name}; name only the file to check")
    return first


def _telling(formulas: Sequence[Formula]) -> set[Key]:
    """Any text on the subject has the short ones."""
    keys = {outline(formula.latex).key for formula in formulas}
    return {key for key in keys if len(key) > 5} or keys


def _pages(path: Path) -> Iterator[Page]:
    if not path.is_dir():
        return iter([page_at(path)])
    return (page for page in map(page_at, files_in(path, SUFFIXES)) if not is_a_report(page.text))
