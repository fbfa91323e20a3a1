"""LaTeX as MathML that is safe to put in a page."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

# The converter obeys \href, \style and \class, so only what lays out a formula is kept.
_TAGS = {"math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle", "mpadded"}
_TAGS |= {"msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd", "mphantom"}
_ATTRIBUTES = {"mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "movablelimits", "width"}
_BARS = {"|", "‖"}
_BEFORE_A_SIGN = set("=<>≤≥≈,([⟨")
_OPENERS, _CLOSERS, _BREAKS = set("([⟨{"), set(")]⟩}"), set("=<>≤≥≈⟹+−,")
SHORT = 24  # symbols
_OPERATORS = {"arg", "min", "max", "sup", "inf", "lim", "log", "ln", "exp", "sin", "cos", "det"}


@lru_cache(maxsize=4096)
def typeset(latex: str) -> Markup:
    return _shown(_tree(latex), latex)


def can_typeset(latex: str) -> bool:
    return typeset(latex).startswith("<math")


def typeset_change(old: str, new: str) -> tuple[Markup, Markup]:
    """Both formulas, with the symbols that go marked in the first, and those that come in the second."""
    if old == new:
        return typeset(old), typeset(new)
    before, after = _tree(old), _tree(new)
    if before is None or after is None:
        return _shown(before, old), _shown(after, new)
    gone, come = list(_symbols(before)), list(_symbols(after))
    only_moved = [node.text for node, _ in gone] == [node.text for node, _ in come]  # into an exponent, say
    was, now = ([(node.text, only_moved and place) for node, place in symbols] for symbols in (gone, come))
    for action, start, end, new_start, new_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        for mark, symbols in (("del", gone[start:end]), ("ins", come[new_start:new_end])) if action != "equal" else ():
            for node, _ in symbols:
                node.set("class", mark)
    for accented in (*before.iter("mover"), *after.iter("mover")):  # a marked bar alone is too thin to see
        accented.attrib |= {"class": mark} if (mark := accented[-1].get("class", "")) else {}
    return _shown(before, old), _shown(after, new)


def _symbols(node: Element, place: tuple[str, ...] = ()) -> Iterator[tuple[Element, tuple[str, ...]]]:
    """Each with the scripts, denominators and roots in which it stands."""
    if node.text:
        yield node, place
    for number, child in enumerate(node):
        is_apart = node.tag == "msqrt" or number and node.tag not in ("math", "mrow", "mstyle")
        yield from _symbols(child, (*place, node.tag) if is_apart else place)


def _tree(latex: str) -> Element | None:
    if not latex:
        return Element("math")
    try:
        tree = convert_to_element(latex)
    except Exception:  # the converter's errors have no common base, and any text may reach it
        return None
    for node in tree.iter():
        node.tag = node.tag if node.tag in _TAGS else "mrow"
        node.attrib = {name: value for name, value in node.attrib.items() if name in _ATTRIBUTES}
        # The converter leaves character references in its text, for a serialiser that does not escape.
        node.text = re.sub(r"&#x(0[0-9A-F]{4}|1D[0-9A-F]{3});", _character, node.text or "")
        _space(node)
    for row in tree.iter("mrow"):
        for before, sign in pairwise(row):
            if sign.text == "−" and before.text in _BEFORE_A_SIGN:
                sign.set("form", "prefix")
    return tree


def _character(reference: re.Match[str]) -> str:
    sign = chr(int(reference[1], 16))
    return sign if sign.isprintable() or sign.isspace() else ""


def _space(node: Element) -> None:
    """Browsers would space a bar like a relation, stretch any bracket, and set `log` against its argument."""
    text = node.text or ""
    if node.tag in ("mi", "mo") and text.removeprefix("\\") in _OPERATORS:
        node.tag, node.text = "mo", text.removeprefix("\\")
        node.attrib |= {"lspace": "0.1em", "rspace": "0.17em"}
    elif text == ":" and node.tag in ("mi", "mo"):
        node.tag = "mo"
        node.attrib |= {"lspace": "0.1em", "rspace": "0.4em"}
    elif node.tag == "mo":
        if text in _BARS or text in ("∇", "/"):
            node.attrib |= {"lspace": "0", "rspace": "0"}
        if text in _BARS or text in ("⟨", "⟩", "{", "}"):
            node.attrib.setdefault("stretchy", "false")


def _shown(tree: Element | None, latex: str) -> Markup:
    if not latex:
        return Markup()
    if tree is None:
        return Markup("<code>{}</code>").format(latex)
    return Markup("".join(tostring(piece, encoding="unicode", short_empty_elements=False) for piece in _pieces(tree)))


def _pieces(tree: Element) -> list[Element]:
    """Browsers break no line inside a formula, so a long one is cut after its outer signs, or in a long list."""
    if len(tree) != 1 or tree[0].tag != "mrow" or sum(bool(node.text) for node in tree.iter()) <= SHORT:
        return [tree]
    pieces, depth = [Element("math")], 0
    for node in tree[0]:
        pieces[-1].append(node)
        depth += (node.text in _OPENERS) - (node.text in _CLOSERS)
        is_due = node.text in _BREAKS and not depth or node.text == "," and len(pieces[-1]) > SHORT
        if is_due and len(pieces[-1]) > 1 and node.get("form") != "prefix":
            node.set("form", "infix")
            pieces.append(Element("math"))
    return [piece for piece in pieces if len(piece)]
