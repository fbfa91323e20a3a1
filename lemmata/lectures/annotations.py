"""What an author's comments say: `given`, `given also`, `assume` and `skip`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lemmata.errors import Unreadable
from lemmata.lectures.advice import arranged
from lemmata.lectures.blocks import Comment, Notice
from lemmata.lectures.macros import Macros
from lemmata.settings.given import read_claim, split_clauses
from lemmata.settings.setting import Setting

_GIVEN = re.compile(r"\s*given(?P<also>\s+also\b)?(?:\s*:|\s|$)(?P<clauses>.*)", re.DOTALL | re.IGNORECASE)
_MARK = re.compile(r"\s*(skip|assume)\s*(?:[:(].*|\.\s*)?", re.DOTALL | re.IGNORECASE)
_FOR_ALL = re.compile(r"\\text\{\s*for (?:all|any|each|every)\s*\}|\bfor (?:all|any|each|every)\b(?![^{}]*\})")
_NAME = r"[^\W\d_][\w-]+"


@dataclass
class Annotations:
    """`clauses` is the setting in force, if any. `mark` is the `skip` or `assume` that waits for its display.

    `fault` says why the setting is not what its author meant, so that no claim may be judged in it.
    """

    macros: Macros
    notices: list[Notice]
    clauses: tuple[str, ...] | None = None
    fault: str = ""
    mark: Comment | None = None
    named: dict[str, tuple[tuple[str, ...], str]] = field(default_factory=dict)

    def read(self, comment: Comment) -> None:
        if marked := _MARK.fullmatch(comment.text):
            self.drop_mark()
            self.mark = Comment(comment.path, comment.line, marked[1].lower())
        elif given := _GIVEN.fullmatch(comment.text):
            self._given(comment, given["clauses"], is_added=bool(given["also"]))

    def _given(self, comment: Comment, text: str, is_added: bool) -> None:
        if len(text.split()) > 1 and not re.search(r"[:：;=<>≤≥∈\\]|^\s*as\s", text):
            self.notice(
                comment, "this comment starts with `given` but has no clause, such as `x: vector`; it is passed over"
            )
            return
        if is_added and self.clauses is None:
            self.notice(comment, "no setting is in force here, so `given also` starts a new one")
        if not is_added or self.clauses is None:
            self.clauses, self.fault = (), ""
        try:
            for clause in map(str, split_clauses([self.macros.expand(text).replace("$", "")])):
                self._clause(" ".join(_FOR_ALL.sub(r" \\forall ", clause).split()))
        except Unreadable as error:
            self.fault = f"in the `given` on line {comment.line}, {error.cause}"

    def _clause(self, clause: str) -> None:
        if naming := re.fullmatch(f"as ({_NAME})", clause):
            self.named[naming[1]] = self.clauses or (), self.fault
        elif clause in self.named:
            clauses, fault = self.named[clause]
            self.add(clause for clause in clauses if clause not in (self.clauses or ()))
            self.fault = self.fault or fault
        elif re.fullmatch(_NAME, clause):
            known = f"the named ones are {', '.join(self.named)}" if self.named else f"name one with `; as {clause}`"
            raise Unreadable(f"no setting is named `{clause}`; {known}")
        else:
            self.add([clause])

    def add(self, clauses: Iterable[str]) -> None:
        self.clauses = (*(self.clauses or ()), *clauses)

    def setting(self) -> Setting | None:
        """None if it cannot be read."""
        try:
            return read_claim(arranged(self.clauses or (), "0 = 0")[0], "0 = 0")[0]
        except Unreadable:
            return None

    def end_section(self) -> None:
        self.drop_mark()
        self.clauses, self.fault = None, ""

    def drop_mark(self) -> None:
        if self.mark:
            self.notice(self.mark, f"no display follows this `{self.mark.text}`")
        self.mark = None

    def notice(self, comment: Comment, text: str) -> None:
        self.notices.append(Notice(comment.path, comment.line, text))
