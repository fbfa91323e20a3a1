"""The HTML report: one file that needs no network. Its template, style and script are in `page/`."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from lemmata.notation.plain import plain_sentence
from lemmata.reports import corrections, wording
from lemmata.reports.evidence import evidence, sharpness
from lemmata.reports.finding import Excerpt, Finding, tally
from lemmata.reports.mathml import can_typeset, typeset, typeset_change
from lemmata.reports.outline import Outline
from lemmata.verdicts.exhibits import Picture


def as_html(findings: Sequence[Finding], not_covered: Sequence[Excerpt] | None = None) -> str:
    environment = Environment(
        loader=PackageLoader("lemmata.reports", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"prose": _prose, "typeset": typeset, "as_formula": _as_formula}
    environment.filters |= {
        "plain": plain_sentence,
        "evidence": evidence,
        "sharpness": sharpness,
        "drawn": partial(_drawn, {}),
    }
    environment.globals |= {"outline": Outline(findings), "typeset_change": typeset_change, "can_typeset": can_typeset}
    environment.globals |= {"wording": wording, "corrections": corrections}
    script = _asset("filters.js")
    return environment.get_template("report.html").render(
        findings=findings,
        tally=tally(findings),
        not_covered=not_covered or (),
        style=_asset("style.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> Markup:
    return Markup((files("lemmata.reports") / "page" / name).read_text(encoding="utf-8"))


def _drawn(known: dict[int, Markup], picture: Picture) -> Markup:
    """An erratum's picture stands in the page twice."""
    if id(picture) not in known:
        try:
            from lemmata.reports.drawing import as_svg  # its library loads only for a page that has pictures

            known[id(picture)] = as_svg(picture)
        except Exception as error:  # numbers at the edge of the floats, say, must not cost the whole report
            known[id(picture)] = escape(f"The picture could not be drawn ({type(error).__name__}: {error}).")
    return known[id(picture)]


def _as_formula(clauses: str) -> str:
    """Clauses of a setting, with the words of their declarations set as words."""
    words = re.sub(r"(?<![\\\w{-])[a-z][a-z-]{3,}(?![\w}])", r"\\ \\text{\g<0>}", clauses)
    return words.replace("; ", r"; \quad ")


def _prose(sentence: str) -> Markup:
    """Keeps `code` and $mathematics$, and makes everything else plain text."""
    parts, end = [], 0
    for found in re.finditer(wording.CODE_OR_MATH, sentence):
        inner = Markup("<code>{}</code>").format(found["code"]) if found["code"] else typeset(found["math"])
        parts += [escape(sentence[end : found.start()]), inner]
        end = found.end()
    return Markup().join([*parts, sentence[end:]])
