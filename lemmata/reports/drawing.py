"""A picture as SVG that stands in the page. It has no colours of its own: the page's style gives them, by class."""

import re
from io import BytesIO
from math import isfinite
from typing import Any
from warnings import catch_warnings
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import numpy as np
from markupsafe import Markup
from matplotlib import style, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lemmata.notation.plain import plain, plain_sentence
from lemmata.verdicts.exhibits import Picture, Role

DECADES = 1  # how far below the bound a logarithmic axis follows a run
TOWERING = 50  # times the bound: a curve that goes higher would flatten all else
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lemmata",
    "text.parse_math": False,
    "font.size": 11,
    "axes.grid": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-4, 5),
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


def as_svg(picture: Picture) -> Markup:
    """It has no ids, so it may stand in a page twice."""
    # Its warnings are about its own fonts, but the browser sets the text.
    with style.context(["default", _STYLE]), catch_warnings(action="ignore"):
        figure = Figure((5.6, 3.1))
        axes = figure.add_axes((0.12, 0.16, 0.84, 0.78))
        _draw(axes, picture)
        figure.savefig(text := BytesIO(), format="svg", transparent=True)
    root = fromstring(text.getvalue())
    svg = Element("svg", {"viewBox": root.attrib["viewBox"], "role": "img"})
    svg.set("aria-label", plain_sentence(picture.caption))
    svg.extend(_shapes(root, ""))
    return Markup(tostring(svg, encoding="unicode"))


def _draw(axes: Axes, picture: Picture) -> None:
    low, high = _frame(axes, picture)
    for curve in picture.curves:
        x, y = _cut(np.array(curve.x), np.array(curve.y), low, high, axes.get_yscale() == "log")
        axes.plot(x, y, gid=curve.role.value)
        if curve.role == Role.WORST:
            _dots(axes, x, y, "worst dots")
    violation = picture.violation
    for number, mark in enumerate(sorted(picture.marks, key=lambda mark: mark.x)):
        _dots(axes, [mark.x], [mark.y], "subject dots")
        is_above = violation.bound < mark.y if violation and violation.x == mark.x else number % 2 == 0
        offset = (0, 10) if is_above else (0, -16)
        axes.annotate(plain(mark.label), (mark.x, mark.y), offset, textcoords="offset points", ha="center", gid="name")
    if violation:
        axes.plot([violation.x] * 2, [violation.value, violation.bound], gid="violation")
        _dots(axes, [violation.x], [violation.value], "violation dots")
    axes.set_ylim(low, high)
    axes.set_xlabel(plain(picture.axis) if picture.axis else "", gid="name")
    for line in axes.get_xgridlines() + axes.get_ygridlines():
        line.set_gid("grid")


def _dots(axes: Axes, x: Any, y: Any, role: str) -> None:
    """Lines of no length, whose round ends are the dots."""
    axes.plot(np.outer(x, [1, 1, np.nan]).ravel(), np.outer(y, [1, 1, np.nan]).ravel(), gid=role)


def _frame(axes: Axes, picture: Picture) -> tuple[float, float]:
    """Sets the scales, and gives the heights to show. What runs off to infinity is left out."""
    heights = np.array([y for curve in picture.curves for y in curve.y if isfinite(y)])
    firm = [mark.y for mark in picture.marks] + list((picture.violation or ())[1:])
    bounds = [abs(y) for curve in picture.curves if curve.role == Role.BOUND for y in curve.y if isfinite(y)]
    if size := max(map(abs, firm), default=0) + (np.median(bounds) if bounds else 0):
        heights = heights[np.abs(heights) <= TOWERING * size]
    if picture.is_rate:
        axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        firm += [y for curve in picture.curves if curve.role != Role.RUN for y in curve.y if isfinite(y)]
        if min(firm) > 0 and heights.min() > -1e-9 * min(firm) and max(firm) > 4 * min(firm):
            axes.set_yscale("log")
            axes.yaxis.set_major_formatter("{x:g}")
            axes.minorticks_off()
            low, high = max(heights[heights > 0].min(), min(firm) / 10**DECADES), max(*firm, *heights)
            if high < 300 * low:
                axes.yaxis.set_major_locator(ticker.LogLocator(subs=(1, 3)))
            return min(low, *firm) / 1.5, high * 1.5
        firm += [0, *heights]
    low, high = np.quantile(heights, [0.1, 0.9])
    near = [*heights[np.abs(heights - (low + high) / 2) <= 1.5 * (high - low)], *firm]
    room = 0.13 * (np.ptp(near) or abs(near[0]) or 1) / (1 + 2 * picture.is_rate)
    return min(near) - room, max(near) + room


def _cut(x: np.ndarray, y: np.ndarray, low: float, high: float, is_log: bool) -> tuple[np.ndarray, np.ndarray]:
    """A curve ends where it leaves the frame, since a clipping path would need an id."""
    level = np.log if is_log else np.asarray
    heights, ends = level(np.maximum(y, low / 1e9) if is_log else y), level([low, high])
    points = [(x[0], y[0] if low <= y[0] <= high else np.nan)]
    for n in range(1, len(x)):
        before, after = heights[n - 1 : n + 1]
        shares = [
            ((end - before) / (after - before), edge)
            for end, edge in zip(ends, (low, high), strict=True)
            if (before - end) * (after - end) < 0
        ]
        if len(shares) == 1:  # from above the frame to below it is a jump
            points += [(x[n - 1] + share * (x[n] - x[n - 1]), edge) for share, edge in shares]
        points.append((x[n], y[n] if low <= y[n] <= high else np.nan))
    return np.array(points)[:, 0], np.array(points)[:, 1]


def _shapes(node: Element, role: str) -> list[Element]:
    """The paths and texts alone, each with the class that its group was named for."""
    tag, name = node.tag.rpartition("}")[2], node.get("id", "")
    role = "axis" if name.startswith("patch_") else role if "_" in name or not name else name
    if tag == "path" and node.get("d") and not node.attrib["d"].rstrip().endswith("z"):
        steps = re.sub(r"(\.\d)\d+", r"\1", " ".join(node.attrib["d"].split()))
        return [Element("path", {"class": role, "d": steps})]
    if tag == "text":
        anchor = re.search(r"text-anchor: (\w+)", node.get("style", ""))
        place: dict[str, str] = {key: node.attrib[key] for key in ("x", "y") if key in node.attrib}
        text = Element("text", place or {"transform": node.attrib["transform"]})
        _with_scripts(text, node.text or "")
        text.attrib |= {"text-anchor": anchor[1] if anchor else "start"} | ({"class": role} if role else {})
        return [text]
    return [] if tag == "defs" else [shape for child in node for shape in _shapes(child, role)]


def _with_scripts(text: Element, words: str) -> None:
    text.text, *parts = re.split(r"([_^])(\([^()]*\)|.)", words)
    for mark, script, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        drop = 3 if mark == "_" else -5
        SubElement(text, "tspan", {"dy": str(drop), "font-size": "75%"}).text = re.sub("[() ]", "", script)
        SubElement(text, "tspan", dy=str(-drop)).text = after or "\u200b"  # an empty span would not move back
