"""The best constant of a bound, and the hypotheses that its proof can spare."""

import pytest
from asking import DESCENT, question

from lemmata.verdicts.judge import Judge
from lemmata.verdicts.judgement import BestConstant
from lemmata.verdicts.sharpness import appraised

STEP = r"L, \eta: positive; f: convex smooth(L); x: vector; \eta \le 1/L"


def appraisal(given, formula):
    return appraised(Judge(), question(given, formula))


@pytest.mark.parametrize(
    ("given", "formula", "term", "better"),
    [
        ("p: real", r"p (1 - p) \le \frac{1}{2}", r"\frac{1}{2}", r"\frac{1}{4}"),
        ("p: real", r"p (1 - p) \le \frac{1}{4}", r"\frac{1}{4}", None),
        ("a: positive", r"a + \frac{1}{a} \ge 1", "1", "2"),
        (STEP, r"f(x - \eta \nabla f(x)) \le f(x) - \frac{\eta}{8} \|\nabla f(x)\|^2", r"\frac{\eta}{8} \lVert \nabla f(x) \rVert^2", r"\frac{\eta}{2} \lVert \nabla f(x) \rVert^2"),
    ],
)  # fmt: skip
def test_a_best_constant_that_is_proved(given, formula, term, better):
    assert appraisal(given, formula).best == BestConstant(term, better, is_exact=True)


def test_a_best_constant_without_a_proof_is_only_observed():
    assert appraisal("a: positive", r"\sin(a) \le 2 a").best == BestConstant("2 a", "a", is_exact=False)


def test_the_worst_case_decides_where_random_functions_leave_room():
    setting = rf"\eta = 1; f: convex smooth(1); {DESCENT}"
    assert appraisal(setting, r"f(x_3) - f(x^*) \le \frac{1}{14} \|x_0 - x^*\|^2").best.better is None


@pytest.mark.parametrize("formula", ["a + b = b + a", r"a \le a + 0", r"|a| \ge 0"])
def test_what_has_no_constant_gets_none(formula):
    assert appraisal("a, b: real", formula).best is None


def test_descent_needs_its_step_size_and_smoothness_but_not_convexity():
    assert appraisal(STEP, r"f(x - \eta \nabla f(x)) \le f(x)").unneeded == [r"f \text{ is convex}"]


def test_of_two_hypotheses_that_each_suffice_only_one_is_spared():
    assert appraisal(r"a: real; a \ge 1; a \ge 2", r"a \le a^2").unneeded == [r"a \geq 2"]


def test_a_hypothesis_that_keeps_a_term_defined_is_needed():
    assert appraisal(r"T: natural; T \ge 1", r"\frac{1}{T} \ge 0").unneeded == []


def test_a_bound_within_a_tenth_of_its_limit_seems_tight():
    assert appraisal("a: positive", r"\sin(a) \le 1.05 a").best == BestConstant("1.05 a", None, is_exact=False)


def test_first_terms_that_cannot_go_on_show_no_tightness():
    assert appraisal(r"k: natural; a_k: positive; \forall k: a_{k+1} \le 2 a_k - 1", r"1 \le 2 a_k").best is None
