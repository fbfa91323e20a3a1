"""Walks through a document, keeping the setting in force, and makes a step of each link of each display."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from lemmata.errors import BadInput, Unreadable
from lemmata.lectures.annotations import Annotations
from lemmata.lectures.asides import OPERATORS, Asides, statements_in
from lemmata.lectures.blocks import Block, Comment, Display, Heading, Inline, Notice
from lemmata.lectures.chains import Link, Sentence, links_of, sentences_of
from lemmata.lectures.files import LATEX, text_of
from lemmata.lectures.latex import Document
from lemmata.lectures.macros import Macros
from lemmata.lectures.markdown import markdown_blocks
from lemmata.lectures.words import BREAK, SIGNS, Word, Words, cut, has, trimmed, words_of, written
from lemmata.notation.tokens import ARROWS, MAX_LENGTH

_DELIMITER = re.compile(r"(\\\\)|\$\$|\\[\[\]]")
_IS_A_SORT = re.compile(r"\\in\s*(?:\\mathbb\s*\{?R\}?|\\R)(?:\^(?:\w|\{[^{}+]*\}))?$")  # says nothing to check
_UPDATE = re.compile(r"\\(?:gets|leftarrow)\b")
_STEP_DEFINED = re.compile(r"[^=]*\)\s*(?::?=|\\(?:coloneqq|triangleq)\b)[^=(]*arg")  # prox(x) = argmin ...
_TAG = re.compile(r"\\(?:tag\*?|label)\s*\{([^{}]*)\}")
_LOOKS_LIKE_A_RELATION = re.compile(r"[=<>≤≥]|\\(?:[lg]e|prec|succ|in\b)")


@dataclass(frozen=True)
class Step:
    """One link of a display, in its setting. `fault` says why it cannot even be handed to the reader."""

    path: Path
    section: str
    title: str
    clauses: tuple[str, ...]
    link: Link
    display_lines: range
    fault: str = ""

    @property
    def line(self) -> int:
        return self.link.line


@dataclass
class Lecture:
    """`uncovered` are the displayed relations that no `given` reaches. `loaded` are the other files that were read."""

    steps: list[Step] = field(default_factory=list)
    uncovered: list[Display] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    loaded: list[Path] = field(default_factory=list)
    skipped: int = 0
    assumed: int = 0


def read_lecture(path: Path) -> Lecture:
    macros = Macros()
    document = Document(macros)
    if path.suffix.lower() in (".pdf", ".docx", ".ipynb"):
        raise BadInput(f"{path}: only Markdown and LaTeX can be checked; give the source, or export to one of them")
    blocks = document.blocks(path) if path.suffix.lower() in LATEX else markdown_blocks(path, text_of(path))
    return replace(_Walk(macros).through(blocks), loaded=document.loaded[1:])


class _Walk:
    def __init__(self, macros: Macros) -> None:
        self.macros, self.lecture = macros, Lecture()
        self.annotations = Annotations(macros, self.lecture.notices)
        self.section = ""
        self.before: Sentence | None = None
        self.held: tuple[Display, Words] | None = None  # a display waits, in case the next one finishes its sum

    def through(self, blocks: Iterable[Block]) -> Lecture:
        for block in blocks:
            if isinstance(block, Display):
                self.hold(block)
            elif isinstance(block, Inline):
                with suppress(Unreadable):
                    self.macros.expand(block.text[:MAX_LENGTH] if "\\" in block.text else "")
            elif isinstance(block, Notice):
                self.lecture.notices.append(block)
            elif isinstance(block, Heading):
                self.release()
                self.annotations.end_section()
                self.section, self.before = block.text, None
            elif isinstance(block, Comment) and re.match(r"\s*(?:given|skip|assume)", block.text, re.IGNORECASE):
                self.release()
                self.annotations.read(block)
        self.release()
        self.annotations.end_section()
        return self.lecture

    def hold(self, display: Display) -> None:
        try:
            if len(display.text) > MAX_LENGTH:
                raise Unreadable(f"the formula is longer than {MAX_LENGTH:,} characters")
            words = words_of(_DELIMITER.sub(r"\1", self.macros.expand(display.text)), display.line)
        except Unreadable as error:
            display, words = replace(display, fault=display.fault or error.cause), []
        if not (trimmed(words) or display.fault):
            return
        if self.held and not display.fault and _finishes(self.held[1], display, trimmed(words)):
            self.held = self.held[0], [*self.held[1], Word(BREAK), *words]
        else:
            self.release()
            self.held = display, words

    def release(self) -> None:
        if not self.held:
            return
        (display, words), self.held = self.held, None
        mark, self.annotations.mark = self.annotations.mark, None
        sentences, fault = [], display.fault
        try:
            sentences = [] if fault else sentences_of(words, self.before)
        except Unreadable as error:
            fault = error.cause
        self.before = sentences[-1] if sentences else None
        links = [link for sentence in sentences for link in links_of(sentence)]
        if mark and mark.text == "skip":
            self.lecture.skipped += 1
        elif mark:
            self.assume(display, sentences, fault or ("" if links else "it has no relation"))
        elif self.annotations.clauses is None:
            self.lecture.uncovered += [display] * bool(links or fault and _LOOKS_LIKE_A_RELATION.search(display.text))
        elif fault:
            self.claim(display, [Link(display.line, " ".join(display.text[:80].split()), (), Asides())], fault)
        else:
            self.claim(display, [link for link in links if not _IS_A_SORT.search(link.relation)])

    def claim(self, display: Display, links: list[Link], fault: str = "") -> None:
        rows = display.text.split("\n")
        tags = _TAG.findall(display.text)
        for link in links:
            own = _TAG.findall("".join(rows[link.line - display.line :][:1])) or tags * (len(tags) == 1)
            clauses = (*(self.annotations.clauses or ()), *_declarations(link.asides), *link.asides.clauses)
            lines, why_not = range(display.line, display.line + len(rows)), fault or self.annotations.fault
            self.lecture.steps.append(Step(display.path, self.section, "".join(own[:1]), clauses, link, lines, why_not))

    def assume(self, display: Display, sentences: list[Sentence], fault: str) -> None:
        annotations = self.annotations
        self.lecture.assumed += 1
        annotations.add([])
        if unread := [words for sentence in sentences for words in sentence.asides.unread]:
            fault = f"its condition `{unread[0]}` is in words"
        if fault:
            annotations.fault = annotations.fault or f"the display on line {display.line} cannot be assumed: {fault}"
            self.claim(display, [Link(display.line, " ".join(display.text[:80].split()), (), Asides())])
            return
        for sentence in sentences:
            annotations.add([*_declarations(sentence.asides), *sentence.asides.clauses])
            if has(sentence.words, ARROWS):
                annotations.add([Link(0, written(sentence.words), (), sentence.asides).formula])
                continue
            for statement in statements_in(sentence.words):
                self.adopt(display, list(links_of(Sentence(statement, replace(sentence.asides, clauses=[])))))

    def adopt(self, display: Display, chain: list[Link]) -> None:
        """In `y = A = B`, the first link defines y, and the second is a claim like any other."""
        formulas = [_UPDATE.sub("=", link.formula) for link in chain[:1]]
        is_update = bool(chain) and formulas[0] != chain[0].formula
        may_be_known = bool(chain) and _STEP_DEFINED.match(chain[0].relation)
        clauses = self.annotations.clauses
        before = self.annotations.setting() if len(chain) > 1 or is_update or may_be_known else None
        self.annotations.add(formulas)
        after = before and self.annotations.setting()
        if before and after and after.stated != before.stated and may_be_known:
            self.annotations.clauses = clauses  # as a hypothesis, a wrong definition would only narrow the setting
            self.claim(display, chain)
        elif before and after and after.stated != before.stated and is_update:
            self.annotations.fault = f"the update on line {display.line} needs a new name on its left, such as `x^+`"
        elif before and after and after.stated == before.stated:
            self.claim(display, [link for link in chain[1:] if not _IS_A_SORT.search(link.relation)])
        else:
            self.annotations.add(link.formula for link in chain[1:])


def _finishes(earlier: Words, display: Display, words: Words) -> bool:
    """Whether a display only goes on with the term at the end of the one before."""
    if not (earlier := trimmed(earlier)) or len(earlier) > MAX_LENGTH:
        return False
    is_subtracted = words[0].text == "-" and display.is_adjacent and not has(words, SIGNS)
    return earlier[-1].text in OPERATORS or words[0].text in ("+", r"\cdot") or is_subtracted


def _declarations(asides: Asides) -> list[str]:
    r"""`\forall x \in \mathbb{R}^n`, `t \in [0, 1]` and `k = 0, 1, \dots` also say what their symbols are."""
    found = []
    for part in (part for text in asides.ranges for part in statements_in(words_of(text, 0))):
        (names, *rest), signs = cut(part, lambda word: word.is_one_of(SIGNS))
        if [sign.text for sign in signs] == [r"\in"] and rest[0]:
            if rest[0][0].text in (r"\mathbb{R}", r"\mathbb{N}"):  # without its sign, which holds only here
                size = rest[0][1:] if not has(rest[0], ["_"]) else []
                found.append(rf"{written(names)} \in {rest[0][0].text}{written(size)}")
            elif rest[0][0].text in "([" and any(word.text == "," for word in rest[0]):
                found.append(rf"{written(names)} \in \mathbb{{R}}")
        elif has(part, ["="]) and part[-1].text == r"\dots":
            found.append(rf"{written(names)} \in \mathbb{{N}}")
    return found
