"""Reads the files and folders that were asked for, each document once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lemmata.documents.files import files_in
from lemmata.errors import BadInput
from lemmata.lectures.files import LATEX, MARKDOWN
from lemmata.lectures.lecture import Lecture, Step, read_lecture


@dataclass
class Library:
    """`refusals` say which files could not be used, and why; `empty`, which of those asked for hold no claim."""

    lectures: dict[Path, Lecture] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)

    @property
    def steps(self) -> dict[str, Step]:
        return with_ids(step for lecture in self.lectures.values() for step in lecture.steps)


def read_library(paths: Sequence[Path]) -> Library:
    """A file that another one loads is read only as a part of that one, whose macros it may need."""
    found = [files_in(path, MARKDOWN + LATEX) if path.is_dir() else [path] for path in paths]
    wanted = {file.resolve(): file for files in found for file in files}
    library, refusals, loaded = Library(files=set(wanted)), {}, set()
    for path in wanted.values():
        try:
            library.lectures[path] = lecture = read_lecture(path)
            loaded |= {other.resolve() for other in lecture.loaded}
        except BadInput as error:
            refusals[path] = str(error)
    library.files |= loaded
    library.lectures = {path: lecture for path, lecture in library.lectures.items() if path.resolve() not in loaded}
    library.refusals = list(dict.fromkeys(refusals.values()))
    for path in dict.fromkeys(paths):
        inside = [lecture for file, lecture in library.lectures.items() if file.is_relative_to(path)]
        is_accounted_for = path.resolve() in loaded or any(file.is_relative_to(path) for file in refusals)
        if (inside or path.is_dir()) and not is_accounted_for and not any(lecture.steps for lecture in inside):
            library.empty.append(_no_claim(path, sum(len(lecture.uncovered) for lecture in inside)))
    return library


def with_ids(steps: Iterable[Step]) -> dict[str, Step]:
    """A step is named after its file and line, as in `notes-12`; a second one there is `notes-12.2`."""
    seen, named = Counter[str](), {}
    for step in steps:
        name = f"{step.path.stem}-{step.line}"
        seen[name] += 1
        named[name if seen[name] == 1 else f"{name}.{seen[name]}"] = step
    return named


def _no_claim(path: Path, uncovered: int) -> str:
    clauses = "given L: positive; f: convex smooth(L); x, y: vector"
    formula = r"\|\nabla f(x) - \nabla f(y)\| \le L \|x - y\|"
    is_latex = path.suffix.lower() in LATEX
    example = [f"% {clauses}", rf"\[ {formula} \]"] if is_latex else [f"<!-- {clauses} -->", f"$$ {formula} $$"]
    counted = f" ({uncovered} display{'s are' if uncovered > 1 else ' is'} not covered by a `given`)" * (uncovered > 0)
    advice = "Say what the symbols are in a comment before the displays, such as:"
    return "\n    ".join([f"{path}: no claim was found{counted}. {advice}", *example])
