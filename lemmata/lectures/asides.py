"""Parts a row of a display from what is said beside it: remarks, labels, conditions and quantifiers."""

import re
from dataclasses import dataclass, field

from lemmata.lectures.words import GAP, SIGNS, Word, Words, cut, has, trimmed, written
from lemmata.notation.spellings import GREEK
from lemmata.notation.tokens import ARROWS

OPERATORS = SIGNS | ARROWS | {"+", "-", "/", r"\cdot"}
COMMA = Word(",", ",")
_PAUSES = (",", ";", GAP)
_KEYWORDS = {
    "every": r"for(?: ?all| any| every| each)?|对(?:于)?(?:任意|所有)的?",
    "if": r"if|when(?:ever)?|provided(?: that)?|assuming(?: that)?|as (?:long|soon) as|当|若|如果",
    "where": r"where|with|其中",
    "and": r"and|(?:and )?(?:so(?: that)?|hence|thus|therefore)|i\.e\.|that is|(?:or,? )?equivalently|且|即|所以",
    "then": r"then|implies|则",
    "iff": r"iff|if and only if",
    "or": r"or|s\.? ?t\.?|subject to|such that|for some|otherwise|或",
    "reason": r"(?:by|since|because|as(?! long| soon)|using|use|from|due to|see|cf\.?|recall|via|according to)\b.*"
    r"|(?:由|因|根据).*",
}
_MAY_RESTRICT = re.compile(
    r"\b(?:if|when|whenever|for|provided|assuming|unless|only|case|long as|probability)\b|w\.h?\.?p"
    r"|\b(?:assume|suppose|given|once|large|small|enough|eventually|asymptotically|locally|near|limit|expectation)\b"
)
_BOTH = re.compile(r"\d (?:<|\\leq) \S+ , \S+ (?:<|\\leq) ")  # 0 < a, b < 1
_LABEL = re.compile(r"\([\d.*a-z]{1,5}\)|\((?:\\(?:dagger|ddagger|[a-z]+suit))\)")


@dataclass
class Asides:
    """`ranges` are quantified, `conditions` assumed, and `clauses` join the setting. `unread` may be conditions too."""

    ranges: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)

    def __add__(self, other: "Asides") -> "Asides":
        return Asides(*([*dict.fromkeys(ours + vars(other)[name])] for name, ours in vars(self).items()))


def keyword(word: Word) -> str:
    if word.text == r"\forall":
        return "every"
    said = word.prose.strip(" ,;:(（[，")
    return next((name for name, pattern in _KEYWORDS.items() if re.fullmatch(pattern, said)), "")


def parted(row: Words) -> tuple[Words, Asides]:
    """The formula in a row, and the rest."""
    asides = Asides()
    row = _after_lead(_with_connectives(row), asides)
    place = 1
    while place < len(row):
        if _starts_aside(row, place):
            resumes = _take_aside(row[place:], asides)
            row = trimmed(row[:place]) + resumes if resumes else _without_pause(row[:place])
        place += 1
    return _before_bounds(row, asides), asides


def _with_connectives(row: Words) -> Words:
    signs = {"and": COMMA, "then": Word(r"\implies", r" \implies "), "iff": Word(r"\iff", r" \iff ")}
    has_if = bool(row) and keyword(row[0]) == "if" and any(keyword(word) == "then" for word in row)
    return [
        signs[name]._replace(line=word.line) if not word.depth and (name := keyword(word)) in signs else word
        for word in row[has_if:]
    ]


def _after_lead(row: Words, asides: Asides) -> Words:
    r"""Drops a title such as `\text{(Descent)}`, and takes a leading quantifier."""
    start = next((place for place, word in enumerate(row) if word.text not in _PAUSES), len(row))
    first, rest = row[start : start + 1], row[start + 1 :]
    if not first:
        return []
    if keyword(first[0]) == "every":
        if has(rest, [":"]):
            end = next(place for place, word in enumerate(rest) if word.is_one_of([":"]))
        else:
            pauses = [place for place, word in enumerate(rest) if word.is_one_of(_PAUSES)]
            parts = zip([-1, *pauses], [*pauses, len(rest)], strict=True)
            end = next((max(a, 0) for a, b in parts if not _is_range(rest[a + 1 : b])), len(rest))
        _take_aside(first + rest[:end], asides)
        return trimmed(rest[end:])
    is_apart = not rest or rest[0].text in (GAP, ":") or rest[0].tabs and rest[0].text not in SIGNS
    if keyword(first[0]) in ("if", "where", "reason") or first[0].prose and not rest:
        return _take_aside(row[start:], asides)
    if first[0].prose and not keyword(first[0]) and (is_apart or first[0].prose[-1] in ":)："):
        asides.unread += [written(first)] * bool(_MAY_RESTRICT.search(first[0].prose))
        return trimmed(rest)
    return row


def _starts_aside(row: Words, place: int) -> bool:
    word, before = row[place], [word for word in row[:place] if word.text != GAP]
    if word.depth or not before or before[-1].text in OPERATORS | {"_", "^"}:
        return False
    is_apart = row[place - 1].text in _PAUSES or word.tabs > 0
    if word.text in ("(", "["):
        inside = trimmed(row[place:])
        if any(not other.depth for other in inside[1:-1]):
            return False
        is_worded = any(" " in other.prose or keyword(other) for other in inside)
        is_label = _LABEL.fullmatch("".join(other.text for other in inside))
        is_condition = any(other.text in SIGNS and other.depth == 1 for other in inside)
        return bool(is_worded or is_apart and (is_label or is_condition or any(other.prose for other in inside)))
    if keyword(word):
        return keyword(word) != "or"
    is_applied = any(other.text in ("(", "_", "^", "[") or other.text in SIGNS for other in row[place + 1 : place + 2])
    is_name = word.prose.isalpha() and word.prose.isascii()
    return bool(word.prose) and (is_apart and not is_applied if is_name else is_apart or not word.prose[0].isdigit())


def _take_aside(aside: Words, asides: Asides) -> Words:
    """Files an aside that runs to the end of its row. If the formula goes on after a remark, that part is returned."""
    if not keyword(aside[0]) and (rest := trimmed(aside[1:])) and rest[0].text in SIGNS | ARROWS and aside[0].prose:
        return _take_aside(aside[:1], asides) + rest
    aside = trimmed(aside)
    if is_bracketed := aside[0].text in ("(", "["):
        aside = [word._replace(depth=word.depth - 1) for word in aside[1:-1]]
    elif is_bracketed := aside[0].prose.startswith(("(", "（", "[")):
        aside = aside[:-1] if aside[-1].text in (")", "]") and not has(aside, ["(", "["]) else aside
    parts, marks = cut(aside, lambda word: not word.depth and keyword(word) in ("every", "if", "where", "reason"))
    for mark, part in zip([None, *marks], map(trimmed, parts), strict=True):
        kind, prose = keyword(mark) if mark else "", " ".join(word.prose for word in part if not word.depth).strip()
        if kind == "reason":
            asides.unread += [written([mark, *part])] if mark and has(part, [r"\to"]) else []  # "as k → ∞" is no reason
            break
        if kind and part and not re.sub(r"\b(?:prox|proj|dom|argmin)\b", "", prose).strip():
            _file(kind, part, asides)
        elif not kind and not prose and has(part, SIGNS):
            _file("every" if _is_range(part) else "if", part, asides)
        elif kind or _MAY_RESTRICT.search(prose) or has(part, SIGNS) and not is_bracketed:
            asides.unread.append(written([mark, *part] if mark else part))
    return []


def _file(kind: str, part: Words, asides: Asides) -> None:
    if kind == "where" or kind == "every" and [word.text for word in part[1:3]] == [r"\in", r"\partial"]:
        asides.clauses += [written(each) for each in statements_in(part)]
    else:
        text = written([COMMA if word.is_one_of(_PAUSES) else word for word in _single_pauses(part)])
        (asides.ranges if kind == "every" else asides.conditions).append(text)


def _before_bounds(row: Words, asides: Asides) -> Words:
    r"""After a relation, `t \in [0, 1]`, `k \ge 1` and `k = 0, 1, \dots` say where it holds."""
    parts = statements_in(row)
    while len(parts) > 1 and not _is_range(parts[0]) and _is_range(last := parts[-1]) and not has(row, ARROWS):
        used = {word.text for part in parts[:-1] for word in part}
        names = [word.text for word in last if _is_letter(word)]
        is_listed = has(last, [r"\dots"])
        if has(last, ["="]) and not is_listed or not is_listed and not (names and names[0] in used):
            break
        _file("every", last, asides)
        asides.readings += [f"`{written(last)}` is read as a condition, not as a claim."] * (not is_listed)
        parts.pop()
        row = row[: next(place for place, word in enumerate(row) if word is parts[-1][-1]) + 1]
    return row


def statements_in(words: Words) -> list[Words]:
    """Splits at commas and wide spaces, but keeps `a, b > 0` and `k = 0, 1, 2` whole."""
    parts, marks = cut(_single_pauses(trimmed(words)), lambda word: word.is_one_of(_PAUSES))
    found: list[Words] = []
    for part, mark in zip(parts, [COMMA, *marks], strict=True):
        is_value = (
            found and not has(part, SIGNS) and (has(found[-1][-4:], [r"\dots"]) or not all(map(_is_letter, part)))
        )
        is_pair = found and _BOTH.match(" ".join(word.text for word in [*found[-1], mark, *part]))
        if found and (not has(found[-1], SIGNS) or is_value or is_pair or part is parts[-1] and not has(part, SIGNS)):
            found[-1] += [COMMA._replace(line=mark.line), *part]
        else:
            found.append(list(part))
    return [part for part in found if part]


def _single_pauses(words: Words) -> Words:
    """One pause where there are several, and none beside an operator."""
    kept: Words = []
    for word in words:
        if kept and kept[-1].text == GAP and (word.text in OPERATORS or word.is_one_of(_PAUSES)):
            kept.pop()
        if not (word.text == GAP and (not kept or kept[-1].text in OPERATORS or kept[-1].text in _PAUSES)):
            kept.append(word)
    return kept


def _without_pause(words: Words) -> Words:
    return words[: max((place + 1 for place, word in enumerate(words) if word.text not in _PAUSES), default=0)]


def _is_letter(word: Word) -> bool:
    return word.text in GREEK or len(word.text) == 1 and word.text.isalpha()


def _is_range(words: Words) -> bool:
    """Whether it only names symbols, puts them in a set, lists their values, or compares them with numerals."""
    words = [word for word in words if word.text != r"\forall"]
    sides, signs = cut(words, lambda word: word.is_one_of(SIGNS))
    named = [all(_is_letter(word) or word.text == "," for word in side) for side in sides]
    numeral = [all(word.text in "0123456789.-" for word in side) for side in sides]
    if len(signs) == 1 and (signs[0].text == r"\in" or signs[0].text == "=" and has(sides[1], [r"\dots"])):
        return named[0] and not has(sides[1], [r"\partial", r"\arg"])
    return all(a or b for a, b in zip(named, numeral, strict=True)) and (not signs or any(numeral) and any(named))
