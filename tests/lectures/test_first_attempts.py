"""Settings as a lecturer first writes them, and files that are broken all through."""

import pytest

from lemmata.errors import BadInput
from lemmata.lectures.referee import finding_of
from lemmata.verdicts.judge import Judge


@pytest.mark.parametrize(
    ("setting", "formula", "verdict"),
    [
        (r"t \in [0, 1]; x: real; G_t(x) = t x", "t^2 = t", "refuted"),
        (r"t > 0; x: real; G_t(x) = t x", r"t^2 \ge t", "refuted"),
        (r"\alpha, \beta \in (0, 1]", r"\alpha \beta \le 1", "proved"),
        (r"\eta > 0; a_0 = 0; a_{t+1} = a_t + \eta", r"a_{t+1} > a_t", "proved"),
        (r"t \ge 0; a_0 = 0; a_{t+1} = a_t + 1", "a_t = t", "proved"),
        ("x, y: vector; x_t = (1 - t) x + t y", r"t^2 \ge t", "ill-formed"),
        (r"\forall x > 0: g(x) = x", "g(-1) = -1", "ill-formed"),
        (r"\forall x \in \mathbb{R}: g(x) = x", "g(-1) = -1", "proved"),
        (r"η > 0; \varepsilon \geqslant 0; 0 \lt τ ≤ η", r"η + \varepsilon \ge τ", "proved"),
        ("a: real", r"∀ \varepsilon > 0: a < a + \varepsilon", "proved"),
        ("n > 0", r"n \ge 1", "ill-formed"),
        (r"k: natural; a_k: real; a_{k+1} \le a_k \text{ for all } k", r"a_{k+2} \le a_k", "proved"),
        ("a: real", r"a^2 \ge a \quad \text{as } a \to \infty", "inconclusive"),
        ("a: real", r"a^2 \ge a \quad (a \text{ large})", "inconclusive"),
        ("a: real", r"a^2 \ge a \quad \text{(assume } a \ge 1)", "inconclusive"),
        ("a: real", r"a^2 \ge a \quad \text{as soon as } a \ge 1", "proved"),
        ("a: real", r"\text{if } a > 1, \quad a^2 < a", "ill-formed"),
        ("a: real", r"a + 1 \ngeq a", "ill-formed"),
    ],
)
def test_verdict(lecture, setting, formula, verdict):
    (step,) = lecture(f"<!-- given {setting} -->\n\n$$ {formula} $$\n").steps
    assert finding_of("notes", step, Judge()).judgement.verdict == verdict


@pytest.mark.parametrize(
    ("name", "opener"),
    [
        *(("notes.tex", opener) for opener in (r"\def\a{", r"\section{", r"\[")),
        *(("notes.md", opener) for opener in (r"\newcommand{\a}{", r"\[", "<pre", r"\begin{align}", ":::{note}")),
    ],
)
def test_a_flood_of_openers_is_refused_at_its_start(lecture, name, opener):
    with pytest.raises(BadInput, match=f"{name}:101: .*(never closed|nested deeper)"):
        lecture(f"{opener}\n" * 5000, name)
