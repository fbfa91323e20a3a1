"""Of thousands of random claims near the truth, none is both proved and refuted."""

import random
from collections import Counter

import pytest

from lemmata.proof.finding.prover import Prover
from lemmata.proof.trusted.goal import goal_of
from lemmata.search.batches import Origin
from lemmata.search.searcher import Search
from lemmata.settings.given import read_claim

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
CLAIMS = 500
WEIGHTS = ["1", "1", "1", "2", r"\frac12", "0.99", "1.01", "-1", "4"]
GAP = r"(f(y) - f(x) - \langle \nabla f(x), y - x \rangle)"
OF_FUNCTIONS = [
    GAP,
    GAP,
    r"\|x - y\|^2",
    r"\|\nabla f(x) - \nabla f(y)\|^2",
    r"\langle \nabla f(x) - \nabla f(y), x - y \rangle",
    "(f(x) - f(z))",
    r"\|\nabla f(x)\|^2",
    r"\|x - z\|^2",
    "1",
]
FAMILIES = {
    "functions": (
        [
            f"f: {properties}; x, y: vector; z: minimizer(f)"
            for properties in (
                "convex",
                "smooth(2)",
                "convex smooth(1)",
                "strongly-convex(1) smooth(2)",
                "convex lipschitz(1)",
            )
        ],
        OF_FUNCTIONS,
    ),
    "norms": (
        ["x, y: vector", r"x, y: vector; \|x\| \le 1"],
        [r"\|x\|", r"\|y\|", r"\|x + y\|", r"\|x\| \|y\|", r"\langle x, y \rangle", r"\|x\|^2", r"\|y\|^2", "1"],
    ),
    "numbers": (
        ["a, b: positive", "a, b: real", r"a, b: real; 0 \le a \le 1; b \ge a", r"a: real; b: positive; a < b"],
        ["a", "b", "1", "a^2", "ab", "a/b", r"\sqrt{a}", "|a - b|", r"\min(a, b)", "e^a", r"\log(b)", r"\frac{a}{a-1}"],
    ),
    "sums": (
        ["n: natural; a: positive", r"n: natural; n \ge 2; a: real"],
        [
            "n",
            "n^2",
            "1",
            "a",
            "a^n",
            r"(\sum_{i=1}^n i)",
            r"(\sum_{i=2}^n a)",
            r"(\sum_{i=1}^n \frac1n)",
            r"(\max_{i \in [n]} i)",
        ],
    ),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_no_random_claim_is_both_proved_and_refuted(family):
    (settings, terms), rng, outcomes = FAMILIES[family], random.Random(family), Counter()

    def side():
        return " + ".join(rf"({rng.choice(WEIGHTS)}) {term}" for term in rng.sample(terms, rng.choice([1, 1, 2])))

    for _ in range(CLAIMS):
        given, formula = rng.choice(settings), side() + rng.choice([r" \le "] * 4 + [" < ", " = "]) + side()
        setting, statement = read_claim([given], formula)
        if proof := Prover().prove(goal_of(setting, statement), is_thorough=False):
            search = Search(setting, statement, Origin(given))
            search.sample()
            assert not search.counterexample, f"{given}: {formula}"
        outcomes[bool(proof)] += 1
    assert min(outcomes[True], outcomes[False]) > CLAIMS / 25
