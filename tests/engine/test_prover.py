import pytest
from asking import goal, prove, question, table

from lemmata.proof.finding.prover import Prover
from lemmata.verdicts.explanation import explain
from lemmata.verdicts.judge import Judge

TRUE = table(r"""
    given x, y, z: vector; a: positive
    \|x + y + z\| \le \|x\| + \|y\| + \|z\|
    |\langle x, y \rangle| \le \|x\| \|y\|
    \langle x, y \rangle^2 \le \|x\|^2 \|y\|^2
    \|x + y\|^2 \le 4 \max(\|x\|^2, \|y\|^2)
    \langle \frac{x}{\|x\|}, y \rangle \le \|y\|
    given a, b, c: positive; x, y: real; n: natural
    \sqrt{ab} \le \frac{a + b}{2}
    \frac{a}{b+c} + \frac{b}{a+c} + \frac{c}{a+b} \ge \frac32
    \max(x, y) = \frac{x + y + |x - y|}{2}
    x^2 + 1 > 0
    \log(1 + a) \ge \frac{a}{1 + a}
    e^{(x+y)/2} \le \frac{e^x + e^y}{2}
    e^a \ge 1 + a + a^2/2
    (1 + a)^n \ge 1 + n a
    \sum_{i=1}^n i^2 = \frac{n (n+1) (2n+1)}{6}
    (1 - x) \sum_{i=0}^n x^i = 1 - x^{n+1}
    \sum_{i=1}^n \frac{1}{i^2} \le 2
    given p, q: distribution(n)
    \sum_{j=1}^n p_j \log \frac{p_j}{q_j} \ge 0
    given f: convex; i, T: natural; x_i: vector; T \ge 1
    f(\frac1T \sum_{i=1}^T x_i) \le \frac1T \sum_{i=1}^T f(x_i)
    \|\sum_{i=1}^T x_i\| \le \sum_{i=1}^T \|x_i\|
    given G: positive; f: lipschitz(G); x, y: vector
    f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + 2 G \|x - y\|
    given L: positive; f: convex smooth(L); x, y: vector; t: real; 0 \le t \le 1
    f(tx + (1-t)y) \le t f(x) + (1-t) f(y) - \frac{t(1-t)}{2L} \|\nabla f(x) - \nabla f(y)\|^2
    given \mu, L, \eta: positive; f: strongly-convex(\mu) smooth(L); \eta \le \frac{2}{\mu+L}; DESCENT
    \|x_1 - x^*\| \le (1 - \eta \mu) \|x_0 - x^*\|
    given \mu, L: positive; \eta = 1/L; f: strongly-convex(\mu) smooth(L); DESCENT
    \|x_T - x^*\|^2 \le \exp(-T \mu / L) \|x_0 - x^*\|^2
    given \eta = \frac{1.5}{0.0037}; f: convex smooth(0.0037); DESCENT; \|x_0 - x^*\| \le 300
    f(x_5) - f(x^*) \le \frac{0.0037}{32} \cdot 90000
    given \eta = 0.1; f: strongly-convex(1) smooth(10); DESCENT
    \|\nabla f(x_8)\|^2 \le 0.9^{16} \|\nabla f(x_0)\|^2
    given L: positive; \eta = 1/L; f: convex smooth(L); DESCENT
    f(x_{10}) - f(x^*) \le \frac{L}{42} \|x_0 - x^*\|^2
    f(x_T) - f(x^*) \le \frac{2L}{T + 4} \|x_0 - x^*\|^2
    given L: positive; \eta = 1/L; f: smooth(L); DESCENT; T \ge 1
    \min_{0 \le t < T} \|\nabla f(x_t)\|^2 \le \frac{2L (f(x_0) - f(x^*))}{T}
    given G, R: positive; N: natural; N \ge 1; \eta = \frac{R}{G \sqrt N}; f: convex lipschitz(G); DESCENT; \|x_0 - x^*\| \le R
    f(\frac1N \sum_{t=0}^{N-1} x_t) - f(x^*) \le \frac{RG}{\sqrt N}
    given L: positive; i: uniform(n); l_i: convex smooth(L); f(w) = \frac1n \sum_{i=1}^n l_i(w); w^*: minimizer(f); w: vector
    \mathbb{E} \|\nabla l_i(w) - \nabla l_i(w^*)\|^2 \le 2L (f(w) - f(w^*))
    given \Omega: convex-set; x, y: vector
    \|\Pi_\Omega(x) - \Pi_\Omega(y)\| \le \|x - y\|
    given \eta: positive; h: convex; x, y: vector; p = \mathrm{prox}_{\eta h}(x)
    h(p) \le h(y) + \frac{1}{2\eta} (\|y - x\|^2 - \|y - p\|^2 - \|p - x\|^2)
""")

# Each fails only at an edge, in an empty sum, or for a choice that the setting leaves open.
FALSE = table(r"""
    given n: natural; a: real; x, y: vector
    \sum_{i=1}^n \frac{1}{n} = 1
    \sum_{i=3}^n 1 = n - 2
    \sqrt{a^2} = a
    a^2 > 0
    \|x\| > 0
    \frac{1}{a} \ge 0
    a^n \ge 0
    0^n = 0
    \min_{0 \le i \le n} i \ge 1
    \langle x, y \rangle^2 = \|x\|^2 \|y\|^2
    given t: real; 0 \le t \le 1
    t < 1
    t (1 - t) > 0
    given h: convex; z: minimizer(h); x: vector; g \in \partial h(x)
    \nabla h(z) = 0
    g = \nabla h(x)
    given L: positive; f: smooth(L); x, y: vector
    f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle
    given i: uniform(n); X: random-real
    \mathbb{E}[X^2] = (\mathbb{E}[X])^2
    \sum_{j=1}^{i} 1 = n
    given \Omega: convex-set; f: convex differentiable; z: minimizer(f, \Omega)
    \nabla f(z) = 0
""")


@pytest.mark.parametrize(("given", "formula"), TRUE, ids=[formula for _, formula in TRUE])
def test_it_is_proved_without_hints(given, formula):
    assert prove(goal(given, formula))


@pytest.mark.parametrize(("given", "formula"), FALSE, ids=[formula for _, formula in FALSE])
def test_a_near_truth_is_refuted_and_never_proved(given, formula):
    assert Judge()(question(given, formula)).verdict == "refuted"
    assert Prover().prove(goal(given, formula), is_thorough=True) is None


def test_a_lemma_is_used_only_where_its_hypotheses_hold():
    lemma = question("a: real; a > 1", "a^3 > a")
    assert Judge()(question("a: real; a > 0", "a^3 > a", lemmas=(("lemma", lemma),))).verdict == "refuted"


def test_an_explanation_gives_each_inequality_its_weight_and_the_squares():
    given = r"L: positive; \eta = 1/L; f: convex smooth(L); x^*: minimizer(f); x_0: vector; t, T: natural; T \ge 1"
    rate = question(
        given + r"; x_{t+1} = x_t - \eta \nabla f(x_t)", r"f(x_T) - f(x^*) \le \frac{L}{2T} \|x_0 - x^*\|^2"
    )
    text = explain(Judge().tidy_proof(rate))
    assert "By induction on k" in text and "weight" in text and "definition of convexity" in text and "‖²" in text


def test_subgradients_at_one_point_may_differ_from_step_to_step():
    assert prove(goal(r"f: convex; x: vector; t: natural; g_t \in \partial f(x)", "g_0 = g_1")) is None
