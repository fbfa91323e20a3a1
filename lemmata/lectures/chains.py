"""Joins the rows of a display into sentences, and cuts each sentence into links that are checked one by one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from lemmata.errors import Unreadable
from lemmata.lectures.asides import COMMA, OPERATORS, Asides, keyword, parted, statements_in
from lemmata.lectures.words import BREAK, GAP, SIGNS, VAGUE, Word, Words, cut, has, trimmed, written
from lemmata.notation.tokens import ARROWS

_DOTS = (r"\dots", r"\vdots")


@dataclass
class Sentence:
    words: Words
    asides: Asides = field(default_factory=Asides)


@dataclass(frozen=True)
class Link:
    """One relation, under `premises`. It is vague if its sign, such as `≈`, has no exact meaning."""

    line: int
    relation: str
    premises: tuple[str, ...]
    asides: Asides
    is_vague: bool = False

    @property
    def formula(self) -> str:
        premises = ", ".join([*self.asides.conditions, *self.premises])
        ranges = "".join(rf"\forall {each}: " for each in self.asides.ranges)
        return ranges + (rf"{premises} \implies {self.relation}" if premises else self.relation)


def sentences_of(words: Words, before: Sentence | None) -> list[Sentence]:
    """`before` is the last sentence of the display before this one, whose chain may go on here."""
    sentences: list[Sentence] = []
    waiting = Asides()
    for row in cut(words, lambda word: word.is_one_of([BREAK]))[0]:
        formula, asides = parted(_with_columns(row))
        if not trimmed(formula) or all(word.text in _DOTS for word in trimmed(formula)):
            if sentences:
                sentences[-1].asides += asides
            else:
                waiting += asides
        elif sentences and _continues(sentences[-1].words, formula):
            sentences[-1].words = joined(sentences[-1].words, formula)
            sentences[-1].asides += asides
        else:
            sentences.append(Sentence(formula, waiting + asides))
    if waiting.conditions and not sentences:
        raise Unreadable(r"it is unclear where the condition ends; write `\text{then}` or `\implies` after it")
    for place in reversed(range(1, len(sentences))):
        earlier, stray = sentences[place - 1 : place + 1]
        if not has(stray.words, SIGNS | ARROWS) and has(earlier.words, SIGNS) and earlier.words[-1].text not in ",;.":
            # The row may go on with a product. The reader is to refuse that, rather than judge half a formula.
            earlier.words += [COMMA, *sentences.pop(place).words]
    for sentence in sentences:
        sentence.words = trimmed(sentence.words)
    if sentences and sentences[0].words[0].text in SIGNS | ARROWS:
        sentences[0] = _resumed(sentences[0], before)
    return [] if _is_problem(words) else [part for sentence in sentences for part in _implications(sentence)]


def joined(words: Words, more: Words) -> Words:
    """Some authors end a row with a sign, and start the next with it again."""
    words, more = trimmed(words), trimmed(more)
    return words[: len(words) - (words[-1].text == more[0].text in OPERATORS)] + more


def _is_problem(words: Words) -> bool:
    """`min f(x) s.t. Ax = b` poses a problem, and claims nothing."""
    objective, *constraints = cut(words, lambda word: not word.depth and keyword(word) == "or")[0]
    return bool(constraints) and not has(objective, SIGNS)


def _with_columns(row: Words) -> Words:
    """In `a &= b & c &= d`, the second `&` starts another formula."""
    marked: Words = []
    for place, word in enumerate(row):
        is_negative = word.text == "-" and any(later.tabs for later in row[place + 1 :] if later.text in SIGNS)
        is_new = word.tabs and not word.depth and (word.text not in OPERATORS or is_negative) and has(marked, SIGNS)
        if is_new and marked[-1].text not in OPERATORS | {GAP}:
            marked.append(COMMA if is_negative else Word(GAP))
        marked.append(word)
    return marked


def _continues(words: Words, row: Words) -> bool:
    first = next(word for word in row if word.text != GAP)
    if trimmed(words)[-1].text in OPERATORS:
        return True
    if first.text != "-":
        return first.text in OPERATORS
    # A minus may also start a formula of its own, but then it stands at the margin, and has its own relation.
    is_indented = row[0].text == GAP or first.tabs
    is_open = words[-1].text not in ",;."
    return is_open and (not has(row, SIGNS) or not has(words, SIGNS) or bool(is_indented) and not _is_flush(words))


def _is_flush(words: Words) -> bool:
    """Whether the rows start with `&`, and are aligned at the left rather than at their relations."""
    return bool(words[0].tabs) and not any(
        word.tabs or word.line != words[0].line for word in words if word.text in SIGNS
    )


def _resumed(sentence: Sentence, before: Sentence | None) -> Sentence:
    """A sentence that starts with a sign takes its left side from the one before."""
    first = sentence.words[0]
    if first.text in ARROWS - {r"\impliedby"} and not (before and has(before.words, ARROWS)):
        return Sentence(sentence.words[1:], sentence.asides)  # it follows from what was claimed, so it is claimed too
    if not before:
        raise Unreadable(f"the display starts with `{first.source.strip()}`, but no display before it is left to go on")
    last = cut(before.words, lambda word: word.is_one_of(ARROWS))[0][-1]
    if first.text in ARROWS:
        start = [word._replace(line=0) for word in before.words]
    else:
        side = cut([[], *statements_in(last)][-1], lambda word: word.is_one_of(SIGNS))[0][-1]
        start = [word._replace(line=0) for word in before.words[: len(before.words) - len(last)]] + side
    return Sentence(start + sentence.words, before.asides + sentence.asides)


def _implications(sentence: Sentence) -> Iterator[Sentence]:
    """`A ⇒ B, C ⇒ D` is two sentences."""
    parts, arrows = cut(sentence.words, lambda word: word.is_one_of(ARROWS))
    words = parts[0]
    for number, (arrow, part) in enumerate(zip(arrows, parts[1:], strict=True), 1):
        listed = statements_in(part)
        if len(listed) > 1 and number < len(arrows):
            start = next(place for place, word in enumerate(part) if word is listed[-1][0])
            yield Sentence([*words, arrow, *trimmed(part[:start])], sentence.asides)
            words = part[start:]
        else:
            words = [*words, arrow, *part]
    yield Sentence(words, sentence.asides)


def links_of(sentence: Sentence) -> Iterator[Link]:
    """In `A ⇒ B ⇒ C`, B must follow from A, and C from both. `⇐` has its own premise alone, and `⇔` goes both ways."""
    parts, arrows = cut(sentence.words, lambda word: word.is_one_of(ARROWS))
    if not arrows:
        yield from _links(parts[0], (), sentence.asides)
    standing: tuple[str, ...] = ()
    for arrow, (left, right) in zip(arrows, pairwise(parts), strict=True):
        standing = () if arrow.text == r"\impliedby" else standing
        directions = [(left, right)] * (arrow.text != r"\impliedby")
        if arrow.text != r"\implies":
            directions.append((right, [word._replace(line=arrow.line) for word in left]))
        if not has(left, SIGNS) or not has(right, SIGNS):  # a predicate, which only the reader can tell
            links = [Link(arrow.line, _listed(b), (*standing, _listed(a)), sentence.asides) for a, b in directions]
        else:
            links = [link for a, b in directions for link in _links(b, (*standing, _listed(a)), sentence.asides)]
        yield from (link for link in links if link.line)  # what has no line was checked in an earlier display
        standing += (_listed(left),) * (arrow.text == r"\implies")


def _listed(words: Words) -> str:
    return ", ".join(map(written, statements_in(words)))


def _links(words: Words, premises: tuple[str, ...], asides: Asides) -> Iterator[Link]:
    if any(keyword(word) == "or" and not word.depth for word in words) and has(words, SIGNS):
        yield Link(words[0].line, written(words), premises, asides)  # no part of it is claimed alone
        return
    for statement in statements_in(words):
        if statement[-1].depth and not has(statement, SIGNS) and any(word.text in SIGNS for word in statement):
            yield Link(statement[0].line, written(statement), premises, asides)  # an open bracket hides its sign
        for left, sign, right in relations_in(statement):
            relation = " ".join(filter(None, map(written, (left, [sign], right))))
            yield Link(sign.line, relation, premises, asides, sign.text in VAGUE)


def relations_in(statement: Words) -> Iterator[tuple[Words, Word, Words]]:
    r"""Each sign with the sides next to it. `a \le \dots \le b` is the one link `a \le b`."""
    sides, signs = cut(statement, lambda word: word.is_one_of(SIGNS))
    left, skipped = sides[0], None
    for sign, right in zip(signs, sides[1:], strict=True):
        if skipped and sign.text == "=":
            sign = skipped._replace(line=sign.line)
        if right and all(word.text in _DOTS for word in right):
            skipped = sign
        else:
            yield left, sign, right
            left, skipped = right, None
