"""Cases, derivatives, bars and filtered sums: each is read rightly, or refused."""

import pytest

from lemmata.lectures.referee import finding_of
from lemmata.notation.layout import lay_out, spell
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
P  @ x: real @ \frac{d}{dx}[x^2 \sin x] = \frac{d}{dx}[x^2] \sin x + x^2 \frac{d}{dx}[\sin x]
P  @ x: real @ \frac{d}{dx}(x^2) \cdot \frac{d}{dx}(x^2) = 4x^2
I  @ x: real @ \frac{d}{dx}(x + 1)(x + 2) = 2x + 3
I  @ x: real @ \frac{d}{dx} x^2 \cdot \sin x = 2x \sin x
I  @ f, g: differentiable; x: real @ \frac{d}{dx} f(x) g(x) = f'(x) g(x)
P  @ x, a: real @ \frac{d}{dx} (a + 1) x e^x + \frac{d}{dx}(x + 1) a = (a + 1)(x + 1) e^x + a
P  @ x, y: vector @ \nabla_x (x - y)^T (x - y) = 2 (x - y)
P  @ t, a: real @ \frac{d^2}{dt^2} a t + \frac{d}{dt} 5 = 0
I  @ t, y: real; y = t^2 @ \frac{dy}{dt} = 0
I  @ t, y, z: real; y = z; z - t^2 = 0 @ \frac{d}{dt} [t y] = y
I  @ t, y: real @ y = t^2 \implies \frac{\partial}{\partial t} [t y] = y
I  @ t, y: real; y = t^2 @ (t + y) |_{t=0} = y
I  @ f: differentiable; x: vector; t: real; \frac{dx}{dt} = -\nabla f(x) @ \|\nabla f(x)\| = 0
I  @ x: real @ \frac{d}{dx} [x^2]_{x=1} = 2
P  @ t: real; y = t^2 @ \frac{dy}{dt} = 2t
I  @ t: real; y = t^2 @ \frac{dy}{dt}(1) = 2
P  @ A: matrix(m, n); x: vector(n); b: vector(m); A x = b @ \nabla_x \|A x - b\|^2 = 0
P  @ f: differentiable; x, v: vector; t: real @ \nabla_t f(x + t v) = \nabla f(x + t v)^T v
P  @ f: differentiable; x, v: vector @ \partial_t f(x + t v) \Big|_{t=0} = \nabla f(x)^T v
I  @ f: differentiable; x: real @ \nabla_x f(x^2) = 2 x f'(x^2)
P  @ f: differentiable; x: real @ \nabla_x [f(x^2)] = 2 x f'(x^2)
I  @ f: differentiable; x: vector; x^+ = 2x @ \nabla_x f(x^+) = 2 \nabla f(x^+)
I  @ f: differentiable; x: vector @ \nabla_x f(x)^2 = 2 f(x) \nabla f(x)
P  @ f: differentiable; k: natural; x_k: vector @ \nabla_x f(x_k) = \nabla f(x_k)
P  @ x: vector(n); f: differentiable @ \nabla_{x_1} f(x) = \partial_1 f(x)
I  @ f: differentiable; t, a: real; x = a t @ \frac{df}{dt} = f'(x) \frac{dx}{dt}
P  @ f: differentiable; t, a: real; x = a t @ \frac{d f(x)}{dt} = \frac{df}{dx} \frac{dx}{dt}
I  @ t: real; f(x) = x^2 @ \frac{df}{dt} = 0
P  @ f: differentiable; x, x_0: real @ \frac{d f}{d x_0} = f'(x_0)
P  @ f: differentiable; k: natural; x_k: vector @ \frac{\partial f}{\partial x_k} = \nabla f(x_k)
I  @ f: convex differentiable; x, y: real @ f(y) \ge f(x) + \frac{df}{dx} (y - x)
P  @ i: uniform(n); f_i: differentiable; x: vector @ \nabla_x \mathbb{E}[f_i(x)] = \mathbb{E}[\nabla f_i(x)]
I  @ f: differentiable; x, y: vector @ (y - x)^T \nabla_x f(x) \Big|_{x=y} = (y - x)^T \nabla f(y)
I  @ A, B: matrix(n, n) @ \operatorname{tr} AB = \operatorname{tr} BA
I  @ A, B: matrix(n, n) @ \operatorname{tr} (A + B) A = \operatorname{tr} A (A + B)
I  @ A: positive-definite(n) @ \operatorname{tr}(A + I)^{-1} \le n
P  @ A: matrix(n, n) @ \operatorname{tr}(\operatorname{tr}(A) I) = n \operatorname{tr} A
I  @ X: matrix(n, d) @ \mathrm{tr}(X X^T + I) = \mathrm{tr}(X X^T) + \mathrm{tr}(I)
P  @ X: matrix(n, d) @ \mathrm{tr}(X X^T + I) = \mathrm{tr}(X X^T) + \mathrm{tr}(I_n)
I  @ X: matrix(n, d) @ \|2 I\|_F^2 = 4n
I  @ X: matrix(n, d) @ \mathbf{1}^T \mathbf{1} = n
P  @ X: matrix(n, d) @ \mathbf{1}_n^T \mathbf{1}_n = n
P  @ a: positive @ 3 < √10.
P  @ a, b: positive @ √a√b + √(ab) + √{ab} + √2.25 = 3 \sqrt{ab} + 1.5
P  @ k: natural; a_k: positive @ √a_k / 2 = \frac12 \sqrt{a_k}
I  @ a, b: positive @ √ab ≤ (a+b)/2
I  @ a: real @ √a² = |a|
P  @ x: vector(n) @ \sum_{i,j} x_i x_j + x_i^2 = (\sum_i x_i)^2 + n \|x\|^2
P  @ x: vector(n) @ \sum_{1 \le i < j \le n} x_i + x_j = (n - 1) \sum_i x_i
P  @ u: vector(n) @ \sum_{i \ne j} u_i u_j = (\sum_i u_i)^2 - \|u\|^2
P  @ u: vector(n) @ \sum_{i < j} u_i u_j + \sum_{i \ge j} u_i u_j = (\sum_i u_i)^2
P  @ u: vector(n) @ \sum_{i=1}^n \sum_{i \ne j} u_j = (n - 1) \sum_i u_i
I  @ u: vector(n); j: natural @ \sum_{i \ne j} u_i u_j = (\sum_i u_i)^2 - \|u\|^2
I  @ u: vector(n); j: natural @ 2 \sum_{i < j} u_i u_j = (\sum_i u_i)^2 - \|u\|^2
PR @ a: real @ a > 2 \implies a > 0 \Leftarrow a > -1
P  @ x, y: vector @ \min_y \{\|y - x\|^2\} + \|y\|^2 = \|y\|^2
I  @ x, y: vector @ \min_y (\|y - x\|^2) + \|y\|^2 = \|y\|^2
P  @ x, y: vector @ \arg\min_y \{\|y - x\|^2\} - x = 0
I  @ x: vector(n); f: twice-differentiable @ \partial_{11} f(x) = [\nabla^2 f(x)]_{11}
P  @ x: vector(n); f: twice-differentiable @ \sum_{i=1}^n \partial_i^2 f(x) = \operatorname{tr} \nabla^2 f(x)
I  @ x: real; g(x, y) = x y @ \nabla_x g(2x, x) = 4x
I  @ x: vector; r = 2x; g(x) = \|r\|^2 @ \nabla g(x) = 0
P  @ x: vector; r(x) = 2x; g(x) = \|r(x)\|^2 @ \nabla g(x) = 8x
I  @ a, t: real @ t^2 + t \Big|_{t=0}^{a} = a^2 + a
P  @ a, t: real @ t^2 \Big|_{t=a} + t \Big|_{t=1} + t + \left. t \right|_{t=0} = a^2 + 1 + t
P  @ A: positive-definite(n); x: vector(n) @ \operatorname{tr}(A + I) x^T x \ge x^T A x
I  @ a: real @ \sqrt10 > 3
P  @ a: real @ a^2 2^3 = 8 a^2
I  @ x, y: real; r = 2x; g(x) = r^2 @ g(x) = g(y)
P  @ x: real; r = 2x; g(x) = r^2 @ g(x) = 4x^2
I  @ t: real; y = t^2; f(y) = y^3 @ \frac{df}{dt} = 6 t^5
P  @ f: differentiable; x: vector(n); p = 2x @ \frac{\partial f(x)}{\partial x_1} = \partial_1 f(x)
I  @ f, g: differentiable; x: vector @ \nabla_x f(x) g(x) = g(x) \nabla f(x) + f(x) \nabla g(x)
P  @ f: convex differentiable; x, y: vector @ \nabla_x f(x) \cdot (y - x) \le f(y) - f(x)
I  @ x: real @ \frac{d}{dx} e^x x + e^x \frac{d}{dx} x = e^x x + e^x
I  @ X: matrix(n, d) @ \lambda_{\max}(\mathbf{1} \mathbf{1}^T) = n
I  @ X: matrix(n, d) @ \mathbf{1} \mathbf{1}^T \preceq n I
P  @ u: vector(n) @ \forall j \in [n]: \sum_{i < j} u_i + \sum_{i=j}^n u_i = \sum_{i \le n} u_i
P  @ i: uniform(n); f_i: convex; x: vector @ \sum_{i \ne j} f_i(x) f_j(x) = (\sum_i f_i(x))^2 - \sum_i f_i(x)^2
I  @ i: uniform(n); j: natural; f_i: convex; x: vector @ \sum_{i < j} f_i(x) f_j(x) = 0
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


def test_the_reach_of_a_derivative_is_noted(findings):
    (finding,) = findings(r"<!-- given x: real --> $$ \frac{d}{dx} x^2 + x = 3x $$")
    assert finding.readings == [r"$\frac{d}{d x}$ is read as reaching over $x^2$; what follows is outside it."]


def test_a_range_that_starts_at_0_unasked_is_noted(findings):
    (finding,) = findings(r"<!-- given n: natural --> $$ \sum_{i < n} 1 = n $$")
    assert (finding.verdict.passes, finding.readings) == (True, [r"$\sum_{i < n}$ is read as starting at 0."])


def test_an_array_is_spelled_as_latex():
    spelled = spell(lay_out(r"\left[\begin{array}{c} a \\ b \end{array}\right]"))
    assert spelled == r"[\begin{array}{c} a \\ b \end{array}]"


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
