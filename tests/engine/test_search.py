import json
from dataclasses import asdict, replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from asking import DESCENT, judge, question, table

from lemmata import bind
from lemmata.cli import main
from lemmata.errors import InternalError
from lemmata.proof.finding.prover import Prover
from lemmata.proof.trusted.checker import Step
from lemmata.search.batches import Origin, batches_of
from lemmata.search.confirming import Outcome, exact_instance, has_sharp_sides, outcome_of
from lemmata.search.plans import Effort
from lemmata.settings.given import read_claim
from lemmata.verdicts.judge import Judge

CASES = Path(__file__).parents[3] / "shared" / "cases"

# Each is a tight bound, made 0.1% too strong, or is false only for some numbers or horizons.
HARD = table(r"""
    given L: positive; \eta = 1/L; f: convex smooth(L); DESCENT
    f(x_7) - f(x^*) \le \frac{0.999 L}{30} \|x_0 - x^*\|^2
    f(x_T) - f(x^*) \le \frac{0.999 L}{4T + 2} \|x_0 - x^*\|^2
    f(x_T) - f(x^*) \le \frac{L}{4.08 T} \|x_0 - x^*\|^2
    f(x_1) - f(x^*) \le \frac{L^2}{6} \|x_0 - x^*\|^2
    f(x_1) - f(x^*) \le \frac{1}{6} \|x_0 - x^*\|^2
    given \eta = \frac{1}{3}; f: convex lipschitz(1); DESCENT; \|x_0 - x^*\| \le 1
    \min_{0 \le t \le 8} f(x_t) - f(x^*) \le \frac{0.999}{3}
    given L, \eta: positive; \eta \le \frac{1.01}{L}; f: smooth(L); x: vector
    f(x - \eta \nabla f(x)) \le f(x) - \frac{\eta}{2} \|\nabla f(x)\|^2
    given \eta = 1; f: smooth(1); DESCENT
    \min_{0 \le t \le 3} \|\nabla f(x_t)\|^2 \le 0.999 \cdot \frac{4}{11} (f(x_0) - f(x^*))
    given a: positive; x: real; n: natural
    a + 10^{-30} \le a
    a e^{-2000} \ge a e^{-1000}
    (x - 3.7)^2 \ge 10^{-6}
    n^3 \le 1.05^n + 10^6
    n^2 \le 1000 n + 5
    x \le 10^{10}
    (x - 17.3)^2 > 0
    given x: vector(n)
    \|x\|_2 \le 4 \|x\|_\infty
    given X: random-real
    \mathbb{E}[X^4] \le 10 (\mathbb{E}[X^2])^2
    given x: real; x \ge 1
    \forall x: x \ge 1
    given i: uniform(n); c: real; \forall i \in \{2, \dots, n\}: c \ge 0
    c \ge 0
""")


@pytest.mark.parametrize(("given", "formula"), HARD, ids=[formula for _, formula in HARD])
def test_what_random_instances_miss_is_refuted(given, formula):
    assert judge(given, formula).verdict == "refuted"


def test_a_counterexample_is_small_and_can_be_checked_by_hand():
    found = judge("x, y: vector", r"\|x + y\|^2 \le \|x\|^2 + \|y\|^2").counterexample
    x, y = (Fraction(found.values[name]) for name in "xy")
    assert abs(x) == abs(y) == 1 and (Fraction(found.left), Fraction(found.right)) == ((x + y) ** 2, x * x + y * y)


@pytest.mark.parametrize(
    ("given", "formula", "reason"),
    [
        ("a: real; a > 1; a < 0", "a = 7", "contradict"),
        (r"x: vector; \|x\|^2 \le -1", r"\|x\| = 7", "contradict"),
        (r"f: strongly-convex(2) smooth(1); x: vector", "f(x) = 7", "contradict"),
        (r"m, G: positive; f: strongly-convex(m) lipschitz(G); x: vector", "f(x) = 7", "Lipschitz"),
        ("a: real", r"\frac{1}{a - a} = 1", "undefined"),
        ("k, n: natural; a_k: real", r"\forall k \in [n]: a_k = 17.3 \implies a_k < 0", "premise"),
        ("a: positive", "a 9^{9^{9^9}} > 1", "budget"),
        ("a: positive", r"\sum_{i=1}^{10^{12}} a > 0", "budget"),
        (r"\eta = 1; f: convex smooth(1);" + DESCENT, r"f(x_{1000000}) \le f(x_0)", "budget"),
        ("x_0: real; t: natural; x_{t+1} = x_{t+2}", "x_3 = 0", "budget"),
    ],
)
def test_no_evidence_is_never_a_pass(given, formula, reason):
    judgement = judge(given, formula)
    assert judgement.verdict == "inconclusive" and reason in judgement.reason


@pytest.mark.parametrize(
    ("factor", "verdict"), [("", "tested"), ("1.01", "refuted")], ids=["as it is", "with the premise loosened"]
)
def test_a_premise_is_met_as_it_is_written(factor, verdict):
    premise = rf"\forall x, y: \|\nabla f(x) - \nabla f(y)\| \le {factor} L \|x - y\|"
    given = f"L: positive; f: twice-differentiable; x, y: vector; {premise}"
    assert judge(given, r"\lambda_{\max}(\nabla^2 f(x)) \le L").verdict == verdict


def test_a_kernel_is_held_to_its_facts():
    def clauses(kernel):
        return ["a: real", bind("s", kernel, "a", facts={"a square": r"s \ge 0"})]

    assert judge(clauses(lambda a: a * a), r"s + 1 > 0").verdict == "proved"
    broken = judge(clauses(lambda a: a * a - Fraction(1, 2)), r"s + 1 > 0")
    assert broken.verdict == "inconclusive" and "a square" in broken.reason


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"\frac{c}{T} = O(1/T)", "proved"),
        (r"\frac{\log T}{T} = O(1/\sqrt{T})", "tested"),
        (r"\frac{\log T}{T} = O(1/T)", "refuted"),
    ],
)
def test_an_order_of_growth_is_decided_from_the_formula(formula, verdict):
    assert judge(r"c: positive; T: natural; T \to \infty", formula).verdict == verdict


def test_a_proof_of_a_refuted_claim_stops_everything(monkeypatch):
    monkeypatch.setattr(Prover, "prove", lambda *_, **__: Step("unpack", (), ()))
    with pytest.raises(InternalError):
        judge("a: real", "a > 0")


def test_two_judgements_are_the_same():
    first, second = (asdict(judge("f: convex; x, y: vector", r"f(x + y) \le f(x) + f(y)")) for _ in range(2))
    assert first == second and first["verdict"] == "refuted"


@pytest.mark.skipif(not CASES.exists(), reason="the sample cases are not beside the checkout")
@pytest.mark.parametrize(("name", "verdict"), [("true", "proved"), ("false", "refuted")])
def test_the_sample_cases(name, verdict, tmp_path):
    report = tmp_path / "report.json"
    assert main(["check", str(CASES / f"{name}.md"), "--report-json", str(report)]) == (name == "false")
    assert {claim["verdict"] for claim in json.loads(report.read_text())["claims"]} == {verdict}


def test_a_bound_on_a_square_leaves_the_number_its_sign():
    assert judge("a: real", r"a^2 > 1 \implies a > 1").verdict == "refuted"


def test_an_integral_over_a_long_range_has_a_value():
    found = judge(r"T: natural; T \ge 1", r"\sum_{t=1}^T \frac{1}{\sqrt{t}} \le 1 + \int_1^T \frac{1}{\sqrt{t}} dt")
    assert found.verdict.passes and found.instances > 30


def test_a_longer_search_meets_new_instances():
    usual = question("a: positive", r"\sin(a) \le a")
    longer = replace(usual, origin=replace(usual.origin, effort=Effort(repeats=5)))
    assert 4 * Judge()(usual).instances < Judge()(longer).instances


def test_a_premise_is_not_only_met_where_it_says_nothing():
    mixture = r"f(t x + (1 - t) y)"
    given = rf"f: function; x, y: vector; a, t: real; 0 \le t \le 1; \forall x, y, a: {mixture} \le t f(x) + (1 - t) f(y) + a^2"
    assert judge(given, rf"{mixture} \le (1 - t) f(y)").verdict == "refuted"
    assert judge(given, rf"{mixture} \ge t f(x) + (1 - t) f(y)").verdict == "refuted"


def test_a_kernel_that_meets_a_singular_matrix_leaves_that_instance_out():
    def reciprocal(a):
        return 1 / a if isinstance(a, Fraction) else np.linalg.inv([[a]])[0, 0]

    found = judge(["a: real", bind("r", reciprocal, "a")], r"a r \le 2")
    assert found.verdict == "tested" and found.left_out


def test_an_order_that_sympy_cannot_take_to_the_limit_is_inconclusive():
    assert judge(r"T: natural; T \to \infty", r"\mathbf{1}[T > 5] T = O(1)").verdict == "inconclusive"


def test_a_number_that_is_pinned_to_an_irrational_can_be_a_counterexample():
    assert judge(r"a: positive; a = \sqrt{2}", "a < 1.4").verdict == "refuted"
    assert judge(r"a: positive; a = \sqrt{2}", "a < 1.5").verdict.passes
    assert judge(r"a: positive; a = \sqrt{2}; a = \sqrt{2} + 2^{-600}", "a < 1.4").verdict != "refuted"


def test_a_tie_in_a_chain_is_known_to_be_one():
    setting, chain = read_claim(["a: positive"], r"a \le \log(e^a) \le a + 1")
    instance = exact_instance(next(batches_of(setting, Origin("tie"))).row(0))
    assert outcome_of(setting, instance, chain) == Outcome.TOO_CLOSE and has_sharp_sides(setting, instance, chain)
