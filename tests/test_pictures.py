import re
import subprocess
import sys
from fractions import Fraction
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from lemmata.cli import main
from lemmata.reports.drawing import as_svg
from lemmata.search.batches import Origin
from lemmata.verdicts.exhibiting import exhibits_of
from lemmata.verdicts.exhibits import Curve, Picture, Role, Violation
from lemmata.verdicts.judge import Judge, Question

SMOOTH = r"L: positive; f: convex smooth(L)"
RUN = r"x^*: minimizer(f); x_0: vector; t, T: natural; T \ge 1"
DESCENT = rf"{SMOOTH}; {RUN}; x_{{t+1}} = x_t - \frac{{1}}{{L}} \nabla f(x_t)"


def exhibited(given, formula):
    judge, question = Judge(), Question((given,), formula, Origin("pictures"))
    exhibits = exhibits_of(judge, question)
    assert not exhibits.notices
    return judge(question), exhibits


def curves(picture, role):
    return [dict(zip(curve.x, curve.y, strict=True)) for curve in picture.curves if curve.role == role]


def stated(picture, name):
    return Fraction(re.search(rf"\${re.escape(name)} = ([-\d/]+)\$", picture.caption)[1])


def test_a_rate_has_its_bound_its_runs_and_the_known_worst_case():
    _, exhibits = exhibited(DESCENT, r"f(x_T) \le f(x^*) + \frac{L}{2T} \|x_0 - x^*\|^2")
    [picture] = exhibits.pictures
    [bound], [worst], runs = (curves(picture, role) for role in (Role.BOUND, Role.WORST, Role.RUN))
    size = stated(picture, "L") * (stated(picture, "x_0") - stated(picture, "x^*")) ** 2
    assert np.isnan(bound[0]) and len(worst) > 5 and len(runs) > 2
    for steps, value in worst.items():
        assert bound[steps] == pytest.approx(size / (2 * steps))
        assert value == pytest.approx(size / (4 * steps + 2), rel=1e-4)  # Drori and Teboulle's tight bound
        assert all(-1e-12 <= run[steps] <= value * 1.0001 for run in runs)


def test_a_false_rate_shows_its_counterexample_between_the_bound_and_the_worst_case():
    judgement, exhibits = exhibited(DESCENT, r"f(x_T) - f(x^*) \le \frac{L}{4T + 3} \|x_0 - x^*\|^2")
    [picture], found = exhibits.pictures, judgement.counterexample
    assert picture.violation == tuple(float(Fraction(text)) for text in (found.values["T"], found.left, found.right))
    steps, value, claimed = picture.violation
    assert curves(picture, Role.BOUND)[0][steps] == claimed < value <= curves(picture, Role.WORST)[0][steps] * 1.0001


def test_a_step_size_that_is_tuned_to_the_horizon_moves_with_it():
    given = r"a_0, h: positive; t, T: natural; T \ge 1; a_{t+1} = (1 - h) a_t; h = \frac{1}{2T}"
    [picture] = exhibited(given, r"a_T \ge \frac{a_0}{2 + 1/T}")[1].pictures
    [run] = curves(picture, Role.RUN)
    assert all(run[T] == pytest.approx(stated(picture, "a_0") * (1 - 1 / (2 * T)) ** T) for T in range(1, 13))


def test_a_counterexample_shows_the_function_the_points_and_the_bound():
    formula = r"f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac{L}{4} \|y - x\|^2"
    judgement, exhibits = exhibited(SMOOTH + "; x, y: vector", formula)
    [picture], found = exhibits.pictures, judgement.counterexample
    x, y, L = (float(Fraction(found.values[name])) for name in "xyL")
    [graph], [bound] = curves(picture, Role.SUBJECT), curves(picture, Role.BOUND)
    assert set(picture.marks) == {("x", x, graph[x]), ("y", y, graph[y])}
    assert (
        picture.violation == (y, graph[y], bound[y]) == (y, float(Fraction(found.left)), float(Fraction(found.right)))
    )
    parabola = np.polyfit(list(bound), list(bound.values()), 2)
    assert parabola[0] == pytest.approx(L / 4) and bound[x] == graph[x]


def test_a_claim_about_a_segment_is_drawn_as_its_chord():
    given = r"f: convex; x, y: vector; t: real; 0 \le t \le 1"
    [picture] = exhibited(given, r"f(t x + (1 - t) y) \ge t f(x) + (1 - t) f(y)")[1].pictures
    ends = sorted(mark[1:] for mark in picture.marks if mark.label in "xy")
    chord = {x: y for x, y in curves(picture, Role.BOUND)[0].items() if np.isfinite(y)}
    assert len(chord) > 10 and ends[0][0] <= min(chord) and max(chord) <= ends[1][0]
    assert list(chord.values()) == pytest.approx(np.interp(list(chord), *zip(*ends, strict=True)))


def test_both_sides_are_drawn_only_where_the_hypotheses_hold():
    judgement, exhibits = exhibited("a: real; 0 < a < 2", "a^2 < a")
    [picture], found = exhibits.pictures, judgement.counterexample
    assert picture.violation == tuple(float(Fraction(text)) for text in (found.values["a"], found.left, found.right))
    for a, value in curves(picture, Role.SUBJECT)[0].items():
        assert value == pytest.approx(a * a) if 1e-9 < a < 2 - 1e-9 else np.isnan(value) or a in (0, 2)


@pytest.mark.parametrize(
    ("given", "formula"),
    [
        (DESCENT, r"f(x_{t+1}) \le f(x_t)"),
        ("x, y: vector", r"\langle x, y \rangle^2 = \|x\|^2 \|y\|^2"),
        ("a: real", r"a^2 \ge 0"),
    ],
)
def test_what_is_no_rate_and_no_counterexample_on_a_line_has_no_picture(given, formula):
    assert exhibited(given, formula)[1].pictures == []


def test_the_drawing_puts_each_point_at_its_own_ticks():
    line = Curve(Role.SUBJECT, "f", [0, 1, 2, 3, 4], [0, 1, np.nan, 3, 4])
    svg = fromstring(as_svg(Picture("A line.", "x", [line], violation=Violation(1, 1, 3))))
    paths = [(path.get("class"), re.findall(r"([ML]) (\S+) (\S+)", path.get("d"))) for path in svg.iter("path")]
    [drawn], [gap] = ([points for name, points in paths if name == role] for role in ("subject", "violation"))
    assert [move for move, _, _ in drawn] == list("MLML") and svg.get("aria-label") == "A line."
    assert [point[1:] for point in gap] == [drawn[1][1:], (drawn[1][1], drawn[2][2])]
    ticks = [float(text.get("x")) for text in svg.iter("text") if text.text in ("3", "3.0")]
    assert float(drawn[2][1]) == pytest.approx(ticks[0], abs=0.1)


def test_a_page_has_the_same_bytes_on_each_run(tmp_path):
    (notes := tmp_path / "a.md").write_text("<!-- given a: real -->\n$$ a \\le a^2 $$\n")
    arguments = ["check", str(notes), "--report-html"]
    main([*arguments, str(tmp_path / "first.html")])
    subprocess.run([sys.executable, "-m", "lemmata", *arguments, tmp_path / "second.html"], check=False)
    page = (tmp_path / "first.html").read_bytes()
    assert b"<svg" in page and page == (tmp_path / "second.html").read_bytes()
