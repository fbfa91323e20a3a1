"""The audit plants each kind of mistake, and tells a caught one from a survivor."""

import pytest

from lemmata.notation.printer import latex
from lemmata.search.batches import Origin
from lemmata.settings.given import read_claim, split_clauses
from lemmata.verdicts.audit import Trial, audit
from lemmata.verdicts.judge import Judge, Question
from lemmata.verdicts.judgement import Verdict
from lemmata.verdicts.mutants import Mistake, mutants

NUMBERS = "a, b: real; k: natural; c_k: real; g(u, v) = u - v"


def verdicts(setting, formula):
    question = Question(split_clauses([setting]), formula, Origin("audit"))
    return {trial.mistake: trial.verdict for trial in audit(Judge(), question)}


@pytest.mark.parametrize(
    ("formula", "mistake", "mutant"),
    [
        (r"a \le b", Mistake.DIRECTION, r"a \ge b"),
        (r"a \le 1 + b", Mistake.FACTOR, r"a \le 1 + \frac{1}{2} b"),
        (r"a \le 1 - b", Mistake.FACTOR, r"a \le 1 - 2 b"),
        (r"a \ge \frac{1}{4}", Mistake.FACTOR, r"a \ge \frac{1}{2}"),
        (r"a \le \frac{b}{2 a k}", Mistake.FACTOR, r"a \le \frac{b}{4 a k}"),
        (r"a - b \ge 0", Mistake.PERCENT, r"a - \frac{100}{99} b \ge 0"),
        (r"a \le 1 + b - k", Mistake.SIGN, r"a \le 1 - b - k"),
        (r"a^2 \le 1 \implies b^2 \le 1", Mistake.SQUARE, r"a^2 \le 1 \implies b \le 1"),
        (r"g(a, b) \le 1", Mistake.SWAP, r"g(b, a) \le 1"),
        (r"\sum_{j=0}^k c_j \le 1", Mistake.SHIFT, r"\sum_{j=0}^k c_{j+1} \le 1"),
    ],
)
def test_each_mistake(formula, mistake, mutant):
    planted = mutants(*read_claim(split_clauses([NUMBERS]), formula))[mistake][0]
    assert planted.text == latex(read_claim(split_clauses([NUMBERS]), mutant)[1])


def test_a_lone_term_against_zero_is_not_rescaled():
    assert verdicts("a: real", r"|a| \ge 0") == {Mistake.DIRECTION: Verdict.REFUTED}


def test_a_tight_bound_catches_every_mistake():
    found = verdicts(r"a: real; 2 a \ge 2", r"a \le a^2")
    assert found.pop(Mistake.SQUARE) == Verdict.PROVED
    assert (
        set(found.values()) == {Verdict.REFUTED} and {Mistake.PERCENT, Mistake.DROPPED, Mistake.LOOSENED} < found.keys()
    )


def test_slack_and_an_idle_hypothesis_are_proved_so():
    found = verdicts(r"a: real; a \ge 1", r"a^2 \le 3 a^2")
    assert found[Mistake.FACTOR] == found[Mistake.DROPPED] == Verdict.PROVED


@pytest.mark.parametrize("verdict", [Verdict.TESTED, Verdict.INCONCLUSIVE])
def test_a_mutant_without_proof_or_counterexample_survives(verdict):
    assert not Trial(Mistake.SIGN, "", verdict).is_decided


def test_a_step_size_is_loosened_and_a_class_widened():
    setting = r"L: positive; \eta: positive; f: convex smooth(L); x: vector; \eta \le 1/L"
    planted = mutants(*read_claim([setting], r"f(x - \eta \nabla f(x)) \le f(x)"))
    assert [mutant.text for mutant in planted[Mistake.LOOSENED]] == [r"\eta \leq \frac{2}{L}"]
    dropped = [mutant.setting for mutant in planted[Mistake.DROPPED]]
    classes = [(len(each.stated), *(of.properties for of in each.functions.values())) for each in dropped]
    assert classes == [(0, ("convex", "smooth")), (1, ("smooth",)), (1, ("convex",))]


def test_an_order_of_growth_gets_a_wrong_rate():
    assert verdicts(r"T: positive; T \to \infty", r"\frac{3}{T} = O(\frac{1}{T})") == {Mistake.RATE: Verdict.REFUTED}
    assert verdicts(r"h: positive; h \to 0", r"h^3 = O(h^2)") == {Mistake.RATE: Verdict.PROVED}


def test_more_places_are_tried_until_a_mutant_is_refuted():
    trials = audit(Judge(), Question(split_clauses(["a: real"]), r"-4 \le |a| + 3", Origin("audit")))
    assert [trial.text for trial in trials if trial.shows_strength] == [trials[-1].text]
    assert [trial.mistake for trial in trials].count(Mistake.SIGN) > 1


def test_the_hypotheses_of_a_constrained_minimiser_can_be_named():
    setting, statement = read_claim([r"C: convex-set; f: convex smooth(1); z: minimizer(f, C)"], r"f(z) \le f(z) + 1")
    assert any(r"\Pi" in mutant.text for mutant in mutants(setting, statement)[Mistake.DROPPED])
