"""Cases, derivatives, bars and filtered sums: each is read rightly, or refused."""

import pytest

from lemmata.lectures.referee import finding_of
from lemmata.notation.plain import plain_sentence
from lemmata.verdicts.judge import Judge

# The verdict on each link (Passes, Refuted or Ill-formed), the setting, and the display.
TABLE = r"""
P  @ x, y: vector; x^+ = x - y @ \|x - x^+\|^2 + \|x^+\|^2 \ge \|y\|^2
PP @ x, y: vector; x^+ = x - y @ x - y = x^+ \\ y = x - x^+
PP @ a: real @ a^2 > 0 \Leftarrow a > 0 \impliedby a > 1
P  @ L > 0; 0 < \eta \le 1/L @ \eta L \le 1
P  @ x \in \mathbb{R}^n_+ @ \mathbf{1}^T x = \|x\|_1
P  @ a: real @ |a| = \left\{ \begin{array}{ll} a & a \ge 0 \\ -a & a < 0 \end{array} \right.
P  @ a: real @ |a| = \begin{cases} a, \quad \text{if $a \ge 0$}, \\[2pt] -a, \quad \text{otherwise}. \end{cases}
P  @ x: vector; t > 0; B(x) = \begin{cases} (1 - t/\|x\|) x & \|x\| > t \\ 0 & \text{else} \end{cases} @ \|B(x)\| \le \|x\|
R  @ a: real @ \begin{cases} 1 & a > 0 \text{ and } a < 1 \\ 0 & \text{otherwise} \end{cases} = 0
R  @ a: real @ \begin{cases} 1 & a = 1 \text{ or } a = 2 \\ 0 & \text{otherwise} \end{cases} = 0
R  @ a: real @ \begin{cases} a \log a & a > 0 \\ 1 & a = 0 \end{cases} \ne 1
I  @ a: real @ \begin{cases} \end{cases} = 0
I  @ a: real @ \begin{cases} & a > 0 \end{cases} = 0
I  @ a: real @ \begin{cases} a & a \text{ is even} \\ 0 & \text{otherwise} \end{cases} = 0
P  @ d, L: positive @ \frac{d}{L} L = d
P  @ f: twice-differentiable; x: real @ \frac{d^2 f}{dx^2} = f''(x)
P  @ x: vector(n); f: differentiable @ \sum_{i=1}^n \left(\frac{\partial f}{\partial x_i}\right)^2 = \sum_i (\partial_i f(x))^2
P  @ x: vector(n) @ \frac{\partial}{\partial x_i} \sum_{i=1}^n x_i^2 = 2 x_i, \quad i = 1, \dots, n
I  @ x, y: real; g(x) = x^2 y @ \frac{\partial g}{\partial y}(x) = x^2
P  @ x, y: real; g(x) = x^2 y @ \frac{\partial g(x)}{\partial y} = x^2
P  @ w, x: vector; y: real; \ell = \log(1 + e^{-y w^T x}) @ \nabla_w \ell = \frac{-y x}{1 + e^{y w^T x}}
P  @ x: vector(n); f(x) = \log \sum_i e^{x_i}; p = \nabla f(x) @ \nabla^2 f(x) = \mathrm{diag}(p) - p p^T
P  @ a: real; g(a) = \tanh(a) @ g'(a) = 1 / \cosh^2(a)
P  @ a, b: real @ t^2 \bigg|_{t=a}^{t=b} + s|_{s=1} = b^2 - a^2 + 1
I  @ x: vector(n) @ [2 z]_1^2 \le \|x\|^2
I  @ a: real @ 1 = a |_{a =}
P  @ A, B: matrix(m, n) @ \langle A, B \rangle = \sum_{i=1}^m \sum_{j=1}^n A_{ij} B_{ij}
R  @ x: vector @ \mathrm{tr}(I) \le 1
I  @ A, B: positive-definite(n) @ \det(A B) \ge 0
I  @ S: indices(n); u: vector(m) @ \sum_{i \in S} u_i = 0
I  @ u: vector(n); i, j: natural @ \sum_{i \ne j} u_i u_j = (\sum_i u_i)^2 - \|u\|^2
R  @ u: vector(n) @ \sum_{j \ne i} \frac{1}{i - j} u_j = 0 \quad \forall i \in [n]
P  @ C: convex-set; x: vector @ \min_{y \in C} \|y - x\| = \|\Pi_C(x) - x\|
I  @ a: positive @ \min_{t} a t^2 - t = -1/(4a)
PP @ A: symmetric(n) @ A^T = A, \qquad \operatorname{tr} A \le n \lambda_{\max}(A)
P  @ X: matrix(n, d); \lambda > 0 @ (X^T X + \lambda I)^{-1} X^T = X^T (X X^T + \lambda I)^{-1}
I  @ X: matrix(n, d) @ X X^T + I_d \succeq I_d
R  @ X: matrix(n, d) @ X X^T \preceq 2 I
P  @ X: matrix(n, d); \lambda > 0 @ \sigma_{\max}(X)^2 = \lambda_{\max}(X^T X)
P  @ X: matrix(n, d) @ \|X\|_F^2 = \sum_{i,j} X_{ij}^2
P  @ x: vector(n) @ \sum_{i, j = 1}^n (x_i - x_j)^2 = 2 \sum_{1 \le i < j \le n} (x_i - x_j)^2
R  @ x: vector(n) @ \sum_{1 \le i, j \le n} x_i x_j = 2 \sum_{1 \le i \le j \le n} x_i x_j
P  @ z: real @ \mathbb{I}[z \le 0] \le [1 - z]^+
I  @ Y: random-real @ \Pr(Y > 1 \mid Y > 0) \le 1
I  @ a: real @ \Pr(a > 1) \le 1
"""
LETTERS = {"proved": "P", "tested": "P", "refuted": "R", "ill-formed": "I"}


@pytest.fixture
def findings(lecture):
    return lambda text: [finding_of("notes", step, Judge()) for step in lecture(text).steps]


@pytest.mark.parametrize("row", TABLE.strip().splitlines())
def test_verdicts(findings, row):
    wanted, setting, display = map(str.strip, row.split(" @ "))
    found = findings(f"<!-- given {setting} -->\n\n$$ {display} $$\n")
    assert "".join(LETTERS.get(finding.verdict, "?") for finding in found) == wanted


def test_a_display_that_ends_in_a_mark_does_not_run_into_the_next(claims):
    text = "<!-- given a: real -->\n\n$$ a \\le (a)_+ $$\n\nand\n\n$$ a = a $$"
    assert claims(text) == [(3, r"a\le(a)_+"), (7, "a=a")]


def test_a_square_after_an_argument_is_noted(findings):
    (finding,) = findings(r"<!-- given a: positive --> $$ \log(a)^2 \ge 0 $$")
    assert list(map(plain_sentence, finding.readings)) == ["log(a)² is read as (log(a))²."]


def test_the_error_names_the_clause_at_fault_and_not_a_bound_before_it(findings):
    (finding,) = findings(r"<!-- given t > 0; y = \oint t --> $$ y = y $$")
    assert r"`\oint` cannot be read" in finding.judgement.reason


@pytest.mark.parametrize(("factor", "verdict"), [("2t", "proved"), ("t", "refuted")])
def test_an_assumed_definition_of_the_proximal_step_is_checked(findings, factor, verdict):
    step = rf"\mathrm{{prox}}_{{th}}(x) := \arg\min_u h(u) + \frac{{1}}{{{factor}}} \|u - x\|^2"
    (finding,) = findings(f"<!-- given h: convex; t > 0; x: vector -->\n<!-- assume -->\n$$ {step} $$")
    assert finding.verdict == verdict


def test_plain_text_tells_a_norm_from_an_absolute_value():
    assert plain_sentence(r"$\lVert x \rVert^2 + \frac{\|y\|}{|a|}$") == "‖x‖² + ‖y‖/|a|"
