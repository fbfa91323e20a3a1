"""Arranges tokens as TeX sets them: rows of items, with brackets, arguments and scripts. No meaning yet."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

import lark

from lemmata.errors import Unreadable
from lemmata.notation.spellings import GREEK
from lemmata.notation.tokens import CASES, CLOSING, OPENING, RELATIONS, Token, tokenize

MAX_NESTING = 100
ACCENTS = (r"\bar", r"\tilde", r"\hat", r"\vec", r"\dot", r"\check", r"\underline")
GROUPS = ("(", "[", r"\{", "{")
BAR = "|"  # the head of `F|_{t=0}`, with F as its row
_BEFORE_A_PRODUCT = RELATIONS | {"+", "-", ",", ":", r"\implies", r"\in"}
_TAKES_A_GROUP = re.compile(r"[/√]|\\(?:exp|log|sin|cos|min|max|sup|inf|det|sum|prod|int|Pr|math(?:bb|bf|rm)\{.*\})")
_INFIX_COMMANDS = {r"\over": r"\frac", r"\choose": r"\binom"}


@dataclass(frozen=True)
class Item:
    """A symbol, a bracket or a command. `rows` are its contents or arguments. Equality ignores the position."""

    head: str
    rows: tuple["Row", ...] = ()
    sub: "Row" = ()
    sup: "Row" = ()
    start: int = field(default=0, compare=False)

    @property
    def is_bare(self) -> bool:
        return not (self.rows or self.sub or self.sup)


Row = tuple[Item, ...]
SPENT = Item("")  # it has no scripts left to apply

_GRAMMAR = """
    row: item*
    item: atom (SUB atom | SUP atom | PRIME)*
    ?atom: SYMBOL -> symbol
         | BRACE row UNBRACE -> bracket
         | OPEN row CLOSE -> bracket
         | UNARY atom -> command
         | BINARY atom atom -> command
    %declare SYMBOL BRACE UNBRACE OPEN CLOSE UNARY BINARY SUB SUP PRIME
"""
_TERMINALS = {"{": "BRACE", "}": "UNBRACE", "_": "SUB", "^": "SUP", "'": "PRIME"}
_TERMINALS |= dict.fromkeys(OPENING, "OPEN") | dict.fromkeys(CLOSING, "CLOSE")
_TERMINALS |= dict.fromkeys((*ACCENTS, r"\sqrt"), "UNARY")
_TERMINALS |= dict.fromkeys((r"\frac", r"\root", r"\binom", r"\underset"), "BINARY")


@lru_cache(maxsize=8192)
def lay_out(latex: str) -> Row:
    tokens = tokenize(latex)
    _check_brackets(tokens)
    parser = _parser().parse_interactive()
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        text = r"\root" if token.text == r"\sqrt" and following and following.text == "[" else token.text
        try:
            parser.feed_token(lark.Token(_TERMINALS.get(text, "SYMBOL"), text, start_pos=token.start))
        except lark.UnexpectedToken:
            raise Unreadable(f"something is missing before `{text}`", token.start) from None
        if len(parser.parser_state.state_stack) > 5 * MAX_NESTING:
            raise Unreadable(f"the formula is nested deeper than {MAX_NESTING}", token.start)
    try:
        return parser.feed_eof()
    except lark.UnexpectedToken:
        raise Unreadable("the formula breaks off", len(latex)) from None


def _check_brackets(tokens: list[Token]) -> None:
    pending: list[Token] = []
    for token in tokens:
        if token.text in OPENING or token.text == "{":
            pending.append(token)
            if len(pending) > MAX_NESTING:
                raise Unreadable(f"the formula is nested deeper than {MAX_NESTING}", token.start)
        elif token.text in CLOSING or token.text == "}":
            if not pending:
                raise Unreadable("this bracket was never opened", token.start)
            opener = pending.pop()
            interval = {opener.text, token.text} in ({"(", "]"}, {"[", ")"})
            if OPENING.get(opener.text, "}") != token.text and not interval:
                raise Unreadable(f"`{opener.text}` is closed by `{token.text}`", token.start)
    if pending:
        raise Unreadable("this bracket is never closed", pending[-1].start)


@lark.v_args(inline=True)
class _Builder(lark.Transformer):
    def row(self, *items: Item) -> Row:
        row: list[Item] = []
        for item in _as_shown(items):
            if row and _is_numeral(item.head) and _is_numeral(row[-1].head) and row[-1].is_bare:
                item = replace(item, head=row[-1].head + item.head, start=row.pop().start)
            if item.head == r"\mid" and item.sub:
                start = max((n + 1 for n, each in enumerate(row) if each.head in _BEFORE_A_PRODUCT), default=0)
                item, row = replace(item, head=BAR, rows=(tuple(row[start:]),)), row[:start]
            row.append(item)
        row = _with_roots(row)
        for infix, head in _INFIX_COMMANDS.items():
            if len(halves := split(tuple(row), [infix])) == 2:
                return (Item(head, tuple(halves), start=row[0].start),)
        return tuple(row)

    def symbol(self, token: lark.Token) -> Item:
        return Item(str(token), start=token.start_pos or 0)

    def bracket(self, opener: lark.Token, row: Row, closer: lark.Token) -> Item:
        head = str(opener) if OPENING.get(opener, "}") == closer else opener + closer
        if len(row) == 1 and head == row[0].head == r"\lvert" and not (row[0].sub or row[0].sup):
            return replace(row[0], start=opener.start_pos or 0)  # ||x|| is one pair of bars
        return Item(head, (row,), start=opener.start_pos or 0)

    def command(self, name: lark.Token, *arguments: Item) -> Item:
        rows = tuple(map(_contents, arguments))
        if name == r"\underset" and len(rows[1]) == 1:
            return replace(rows[1][0], sub=rows[0])
        if name == r"\underset" and spell(rows[1]) in (r"\arg \min", r"\arg \max"):
            return Item("{", ((rows[1][0], replace(rows[1][1], sub=rows[0])),), start=name.start_pos or 0)
        if name in ACCENTS and len(rows[0]) == 1 and (letter := rows[0][0]).sub and not letter.sup:
            return Item(str(name), ((replace(letter, sub=()),),), letter.sub, start=name.start_pos or 0)
        if name == r"\root":
            rows = (*arguments[0].rows, *rows[1:])
        return Item(str(name), rows, start=name.start_pos or 0)

    def item(self, base: Item, *rest: lark.Token | Item) -> Item:
        marks = [part for part in rest if isinstance(part, lark.Token)]
        scripts = [_contents(part) for part in rest if isinstance(part, Item)]
        if base.head == "{" and len(base.rows[0]) == 1 and marks:
            inner = base.rows[0][0]
            if not (inner.sub and "_" in marks or inner.sup and "^" in marks):
                base = inner
        for mark in marks:
            script = (Item(r"\prime"),) if mark == "'" else scripts.pop(0)
            if script and all(item.head == r"\prime" for item in script) and not base.rows:
                base = replace(base, head=base.head + "'" * len(script))
            elif base.sub if mark == "_" else base.sup:
                raise Unreadable("two scripts stand in one place", mark.start_pos)
            else:
                base = replace(base, sub=script) if mark == "_" else replace(base, sup=script)
        if len(base.sup) > 1 and base.sup[-1] == Item(r"\top") and base.sup[-2].head not in "+-":
            return Item("{", ((replace(base, sup=base.sup[:-1]),),), sup=base.sup[-1:], start=base.start)
        return base


def _as_shown(items: Row) -> Iterator[Item]:
    r"""Braces do not show on the page, so `2{a+b}` is `2a+b`. They still hold an operator's argument, or a list."""
    before = ""
    for item in items:
        inner = item.rows[0] if item.head == "{" else ()
        is_list = any(part.head in RELATIONS | {",", ":", r"\mid", r"\in"} for part in inner)
        is_held = is_list or _TAKES_A_GROUP.fullmatch(before) and len(inner) > 1
        if item.head != "{" or is_held or not inner and (item.sub or item.sup):
            yield item
        elif inner:
            last = inner[-1]
            is_taken = last.sub and item.sub or last.sup and item.sup
            scripted = replace(last, sub=last.sub or item.sub, sup=last.sup or item.sup)
            yield from (*inner[:-1], replace(item, rows=((last,),)) if is_taken else scripted)
        before = item.head


def _with_roots(row: list[Item]) -> list[Item]:
    """`√` has no bar to show its end. It takes a bracket, or a numeral or a name that nothing continues."""
    for place in reversed([place for place, item in enumerate(row[:-1]) if item == Item("√")]):
        sign, under, following, *_ = *row[place : place + 3], SPENT
        goes_on = is_name(following) or following.head in ("(", "!") or following.head[:1].isdigit()
        if under.sup or goes_on and under.head not in GROUPS:
            raise Unreadable(r"it is unclear where `√` ends; write `\sqrt{...}`", sign.start)
        stop = [Item(".")] * (under.head.endswith(".") and under.is_bare)  # that of the sentence
        under = replace(under, head=under.head.removesuffix("."))
        row[place : place + 2] = [Item(r"\sqrt", (_contents(under),), start=sign.start), *stop]
    return row


def _is_numeral(head: str) -> bool:
    return not head.strip("0123456789.")


def _contents(argument: Item) -> Row:
    return argument.rows[0] if argument.head == "{" else (argument,)


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, start="row", parser="lalr", lexer="basic", transformer=_Builder())


def split(row: Row, separators: Collection[str]) -> list[Row]:
    """The parts of a row between the given separators."""
    parts: list[list[Item]] = [[]]
    for item in row:
        if item.head in separators and item.is_bare:
            parts.append([])
        else:
            parts[-1].append(item)
    return [tuple(part) for part in parts]


def is_name(item: Item) -> bool:
    head = item.head.rstrip("'")
    return bool(re.fullmatch(r"[A-Za-z]|\\ell|\\math\w+\{\w+\}", head)) or head in GREEK or head in ACCENTS


def letters_in(row: Row) -> set[str]:
    """The heads of all its items, at any depth."""
    return {head for item in row for inner in (*item.rows, item.sub, item.sup) for head in letters_in(inner)} | {
        item.head for item in row
    }


def subscripts_in(row: Row) -> set[str]:
    inner = [subscripts_in(part) for item in row for part in (*item.rows, item.sup)]
    return set[str]().union(*inner, *(letters_in(item.sub) for item in row))


def spell(row: Iterable[Item]) -> str:
    """A row as LaTeX. Two spellings of one formula come out the same."""
    words, is_in_array = [], False
    for item in row:
        is_in_array |= item.head.startswith(r"\begin{array}")  # it fills its brackets, so no token marks its end
        words.append(r"\\" if is_in_array and item.head == "," else _spell_item(item))
    return " ".join(words + [r"\end{array}"] * is_in_array)


def _spell_item(item: Item) -> str:
    rows = [spell(row) for row in item.rows]
    if item.head in OPENING or item.head == "{":
        gap = " " if item.head[-1].isalpha() or item.head == CASES else ""
        text = f"{item.head}{gap}{rows[0]}{gap}{OPENING.get(item.head, '}')}"
    elif item.head in ("(]", "[)"):
        text = item.head[0] + rows[0] + item.head[1]
    elif item.head == BAR:
        text = rf"{rows[0]} \mid"
    elif item.head == r"\root":
        text = rf"\sqrt[{rows[0]}]{{{rows[-1]}}}"
    else:
        text = item.head + "".join(f"{{{row}}}" for row in rows)
    for mark, script in (("_", item.sub), ("^", item.sup)):
        if script:
            inner = spell(script)
            text += mark + (inner if len(inner) == 1 else f"{{{inner}}}")
    return text
