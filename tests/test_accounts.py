import re
from fractions import Fraction

import numpy as np
import pytest

from lemmata.notation import build
from lemmata.notation.reader import read, read_term
from lemmata.search.batches import Origin, batches_of
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.given import read_claim
from lemmata.verdicts.exhibiting import exhibits_of
from lemmata.verdicts.judge import Judge, Question

ORIGIN = Origin("accounts")
FAMILY = r"i: uniform(n); L: positive; f_i: convex smooth(L); x, y: vector"


def account(given, formula):
    return exhibits_of(Judge(), Question((given,), formula, ORIGIN)).proof


def unexplained(setting, proof):
    """The claim's gap, less all that the printed proof puts it down to; then those terms."""
    terms = [read_term(text, setting.scope) for text in proof.remainder]
    for use in proof.uses:
        product = read_term(use.weight, setting.scope)
        for text in use.statements:
            gap = build.slack(read(text, setting.scope))
            product = build.inner(product, gap) if gap.kind.dims else build.mul(product, gap)
        terms.append(product)
    return build.sub(build.slack(read(proof.formula, setting.scope)), build.add(*terms)), terms


@pytest.mark.parametrize(
    ("given", "formula"),
    [
        ("a, b: positive", r"\frac{a}{b} + \frac{b}{a} \ge 2"),
        (
            r"L: positive; f: convex smooth(L); x: vector; \eta: positive; \eta \le 1/L; y = x - \eta \nabla f(x)",
            r"f(y) \le f(x) - \frac{\eta}{2} \|\nabla f(x)\|^2",
        ),
        (
            r"L, \mu: positive; f: strongly-convex(\mu) smooth(L); x^*: minimizer(f); x: vector",
            r"\|x - \frac{1}{L} \nabla f(x) - x^*\|^2 \le (1 - \frac{\mu}{L}) \|x - x^*\|^2",
        ),
        (
            r"w: differentiable strongly-convex(1); x, g: vector; y = \arg\min_z (\langle g, z \rangle + w(z) - \langle \nabla w(x), z \rangle)",
            r"\langle g, x - y \rangle - \frac{1}{2} \|x - y\|^2 \le \frac{1}{2} \|g\|^2",
        ),
        (FAMILY, r"\|\mathbb{E}[\nabla f_i(x)]\|^2 \le \mathbb{E}[\|\nabla f_i(x)\|^2]"),
        (FAMILY, r"\mathbb{E}[\|\nabla f_i(x) - \nabla f_i(y)\|^2] \le L^2 \|x - y\|^2"),
    ],
)
def test_a_proof_adds_up_as_it_is_printed(given, formula):
    setting = read_claim([given], formula)[0]
    rest, terms = unexplained(setting, account(given, formula))
    evaluate = Evaluator(setting, list(batches_of(setting, ORIGIN))[1].instances)
    assert np.abs(evaluate(rest)).max() < 1e-8 < max(np.abs(evaluate(term)).max() for term in terms)


def test_a_proof_names_the_random_index_as_the_notes_do():
    formula = r"\mathbb{E}[f_i(y)] \ge \mathbb{E}[f_i(x)] + \mathbb{E}[\langle \nabla f_i(x), y - x \rangle]"
    [use] = account(FAMILY, formula).uses
    assert set(re.findall(r"f_(\w|\{.*?\})", use.statements[0])) == {"i"}


def test_a_sequence_that_is_only_bounded_is_shown_by_its_terms():
    given = r"k, T: natural; h_k: positive; \forall k: h_{k+1} \le \frac{1}{2} h_k"
    found = Judge()(Question((given,), r"h_T \le 3^{-T} h_0", ORIGIN)).counterexample
    assert "slack" not in found.sentence and "h_1" in found.values
    assert account(given, r"h_T \le 2^{-T} h_0").formula.startswith("h_{k + 1} = ")


@pytest.mark.parametrize("sort", ["symmetric", "positive-definite"])
def test_a_symmetric_matrix_is_shown_as_itself(sort):
    found = Judge()(Question((f"A: {sort}(d); x: vector(d)",), r"x^\top A x \le \|x\|^2", ORIGIN)).counterexample
    assert found.values.keys() == {"d", "A", "x"}
    assert Fraction(found.values["A"].strip("()")) * Fraction(found.values["x"]) ** 2 == Fraction(found.left)
