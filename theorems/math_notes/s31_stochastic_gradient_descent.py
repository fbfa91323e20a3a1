"""Stochastic gradient descent."""

from operator import attrgetter

from kernels.optimisation.noisy_oracles import Oracle, least_expected_gap, minibatch_runs, oracle_runs, value_of_mean
from lemmata import bind, define, quote
from theorems.math_notes import notes
from theorems.math_notes.s34_smooth_gradient_descent import gd_smooth_rate, smooth_rate
from theorems.ml_theory.s1_3_stochastic_gradient_descent import sgd_average_gap_bound

BUBECK = "Bubeck, Convex Optimization: Algorithms and Complexity"

# Two oracles

stochastic_oracle_unbiased = notes.given(
    r"\xi: uniform(n); \ell_\xi: convex; x, y: vector; f(x) = \mathbb{E}[\ell_\xi(x)]",
    define(r"\nabla_x \ell(#1, \xi)", r"\nabla \ell_\xi(#1)"),
    prose=[436],
    tacit="each loss is convex, and $f$ is the expected loss",
).theorem(
    r"f(y) \geq f(x) + \langle",
    quote(436, r"{\mathbb{E}}_{\xi }{\mathrm{\nabla }}_x\ell (x,\xi )"),
    r", y - x \rangle",
    title="The expected gradient is a subgradient",
)
finite_sum_oracle_unbiased = notes.given(
    "I: uniform(m); f_I: differentiable; x: vector",
    quote(436, r"f(x)=\frac{1}{m}\sum _{i=1}^m{f}_i(x)"),
    quote(436, r"I\in [m]"),
    prose=[436],
    tacit="the index is uniform",
).theorem(
    r"\mathbb{E}[",
    quote(436, r"\mathrm{\nabla }{f}_I(x)"),
    r"] = \nabla f(x)",
    title="The gradient of a random term is unbiased",
)
oracle_reproducibility = notes.unchecked(436, "Which oracle can be replayed", "it is a remark on how data are used")

# Non-smooth

SECOND_MOMENT = r"\mathbb{E} \|\tilde{g}(x)\|_*^2"
interval = notes.given(
    "P: object; x_1: real; t: natural; B: positive",
    bind("f(#1)", lambda x, oracle: Oracle.value(oracle, x), "P", signature="real -> real"),
    bind("x^*", attrgetter("minimizer"), "P"),
    bind("D", attrgetter("radius"), "P"),
    bind(SECOND_MOMENT, attrgetter("second_moment"), "P"),
)
PROJECTED = "the oracle is unbiased, and the steps are projected on the interval $[-D, D]$"
second_moment_bound = quote(440, r"\mathbb{E}\Vert \tilde{g}(x){\Vert }_{\ast }^2\le B^2")
bounded_moment = interval.also(second_moment_bound, r"R = (D + |x_1|) / \sqrt{2}", tacit=PROJECTED)
EXPECTED_AT_MEAN = r"\mathbb{E}[f(#3 \sum_{s=#1}^{#2} x_s)]"

bounded_second_moment = notes.unchecked(440, "A bounded second moment", "it defines the setting of the next claim")
stochastic_nonsmooth_rate = bounded_moment.also(
    r"\eta = \frac{R}{B} \sqrt{2 / t}",
    bind(EXPECTED_AT_MEAN, value_of_mean, "P", "x_1", r"\eta", signature="real, real, real -> real"),
    draws=oracle_runs(has_kink=True, has_bend=False) | oracle_runs(has_kink=True, has_bend=True),
).theorem(
    r"\mathbb{E}[f(\frac{1}{t} \sum_{s=1}^t x_s)] - f(x^*) \leq R B \sqrt{2 / t}",
    place=441,
    title="The rate of projected SGD",
    supplied=f"{BUBECK}, Theorem 6.1",
)

# Smooth

bounded_variance = notes.unchecked(446, "A bounded variance", "it defines the setting of the rates below")

# Linear functions are as smooth as can be, and yet no method beats 1/√t on both of these two.
smoothness_no_stochastic_acceleration = notes.given(
    r"t: natural; t \geq 1; \delta = \frac{1}{2 \sqrt{t}}",
    bind(r"\mathrm{gap}", least_expected_gap, "t", r"\delta"),
    tacit=r"the gap is the least that any method can guarantee on $f(x) = \pm \delta x$, from $t$ answers $\pm 1$",
).theorem(r"\mathrm{gap} \geq \frac{1}{4 \sqrt{t}}", place=448, title="Smoothness does not help a noisy oracle")

far_along = notes.given(r"\beta, \sigma, c: positive; x_1, x^*: vector; t: natural; t \to \infty")
slow, fast = quote(450, r"\frac{1}{\sqrt{t}}"), quote(450, r"\frac{1}{t}")

stochastic_smooth_rate = far_along.also(
    r"\eta = c / \sqrt{t}", prose=[450], tacit=r"the step size is of order $1 / \sqrt{t}$"
).theorem(
    r"\frac{\|x_1 - x^*\|^2}{2 \eta t} + \eta \sigma^2 = O(",
    slow,
    ")",
    title="The order of SGD's bound",
    uses=[sgd_average_gap_bound],
)
deterministic_smooth_rate = far_along.also(prose=[450]).theorem(
    smooth_rate.right, "= O(", fast, ")", title="The order of gradient descent's bound", uses=[gd_smooth_rate]
)


def _batched_value(first: float, last: float, scale: float, oracle: Oracle, size: float, *run: float) -> float:
    return value_of_mean(first, last, scale, oracle.batched(size), *run)


# Here t counts iterations, each with a batch of m queries.
MINIBATCH_BOUND = r"\frac{2 R B}{\sqrt{m t}} + \frac{\beta R^2}{t}"
minibatch_sgd_bound = bounded_moment.also(
    r"m: natural; m \geq 1; \beta: positive",
    bind(r"\mathrm{curvature}", attrgetter("mean.bend"), "P"),
    r"\beta \geq \mathrm{curvature}",
    r"\sigma = B \sqrt{2 / m}; \eta = \frac{R}{\sigma} \sqrt{2 / t}; \gamma = \frac{1}{\beta + 1 / \eta}",
    bind(EXPECTED_AT_MEAN, _batched_value, "P", "m", "x_1", r"\gamma", signature="real, real, real -> real"),
    draws=minibatch_runs(),
).theorem(
    rf"\mathbb{{E}}[f(\frac{{1}}{{t}} \sum_{{s=2}}^{{t+1}} x_s)] - f(x^*) \leq {MINIBATCH_BOUND}",
    place=452,
    title="The rate of mini-batch SGD",
    supplied=f"{BUBECK}, Theorem 6.3 and section 6.2",
)
minibatch_between_rates = notes.given(
    r"R, B, \beta: positive; m, t: natural; 1 \leq m \leq t; C = 2 R B + \beta R^2",
    prose=[452],
    tacit="$t$ counts iterations, and a batch has from 1 to $t$ queries",
).theorem(
    "C",
    quote(452, r"\frac{1}{t}"),
    rf"\leq {MINIBATCH_BOUND} \leq C",
    quote(452, r"\frac{1}{\sqrt{t}}"),
    title="That bound lies between the two rates",
    uses=[minibatch_sgd_bound],
)
