"""Statistical learning: stability and generalisation."""

from kernels.learning import stability, training
from lemmata import Fault, bind, define, quote
from theorems.math_notes import notes
from theorems.math_notes.s03_concentration import UNDERSTANDING

pac_occam_algorithm_agnostic = notes.unchecked(144, "Bounds that ignore the algorithm", "it is a remark on the above")
stability_intuition = notes.unchecked(148, "Stability in words", "it is a hint, not a statement")
uniform_stability = notes.unchecked(150, "Uniform stability", "it is a definition, and its image is lost")

# Regularised ERM

REGULARISED = f"{UNDERSTANDING}, Corollary 13.6"

# F is the share of the empirical risk that both samples have. At each minimiser, u is a subgradient of the other loss.
two_minimisers = notes.given(
    r"\rho, \lambda: positive; n: natural; n \geq 1; F: convex; w, w': vector",
    r"u = -n (\nabla F(w) + 2 \lambda w); u' = -n (\nabla F(w') + 2 \lambda w'); \|u\| \leq \rho; \|u'\| \leq \rho",
    prose=[156],
    tacit=r"the loss is convex and $\rho$-Lipschitz, and the regulariser is $\lambda \|w\|^2$",
)
regularised_minimisers_are_close = two_minimisers.theorem(
    r"\|w - w'\| \leq \frac{\rho}{\lambda n}",
    title="One example moves the regularised minimiser little",
    place=156,
    supplied=REGULARISED,
)
regularised_erm_stability = two_minimisers.also(r"\ell: lipschitz(\rho)").theorem(
    r"\ell(w) - \ell(w') \leq \frac{2 \rho^2}{\lambda n}",
    title="Regularised ERM is stable",
    place=156,
    supplied=REGULARISED,
    uses=[regularised_minimisers_are_close],
)

support_vectors = notes.given(
    r"S: matrix(n, d); z, x: vector(d); \lambda: positive",
    bind(r"\rho", training.longest, "S", "z", "x"),
    bind("S^{1,z}", training.replaced, "S", "z", signature="matrix(n, d)"),
    bind("h_{#1}", training.hinge_minimiser, r"\lambda", signature="matrix -> vector(d)", batched=True),
    bind(r"\ell(#1)", training.hinge_loss, "x", signature="vector -> real"),
    draws=training.hinge_problems(),
)
support_vector_machine_stability = support_vectors.theorem(
    r"|\ell(h_S) - \ell(h_{S^{1,z}})| \leq \frac{2 \rho^2}{\lambda n}",
    title="A support vector machine is that stable",
    place=156,
    supplied=REGULARISED,
)

stability_vanishes_with_n = two_minimisers.also(
    r"\epsilon: positive; \epsilon \geq \frac{\rho}{\lambda n}", prose=[160]
).theorem(
    r"\|w - w'\| \leq \epsilon",
    title="On a large sample, one example changes arbitrarily little",
    place=160,
    uses=[regularised_minimisers_are_close],
)

# SGD

SGD_CHANGE = r"\mathbb{E}[|\ell(w_T, x) - \ell(w'_T, x)|]"
two_runs = notes.given(
    r"S: vector(n); z, x: real; \alpha: vector(T); L, b: positive; \forall t \in [T]: 0 < \alpha_t \leq 2/b",
    bind(SGD_CHANGE, training.expected_sgd_change, "S", "z", "x", r"\alpha", "L", "b"),
    tacit="the losses tried are Huber losses of $w - z$, with the largest slope $L$ and the largest curvature $b$",
    draws=training.sgd_problems(),
)
sgd_stability = two_runs.theorem(
    SGD_CHANGE,
    r"\leq \frac{2 L^2}{n} \sum_{t=1}^T \alpha_t",
    title="SGD is stable",
    place=162,
    supplied="Hardt, Recht and Singer, Train faster, generalize better, Theorem 3.8",
)
sgd_stability_finite_horizon = two_runs.also(
    bind("R", training.clearance, "S", "z", "x"), r"R \geq L (\sum_{t=1}^T \alpha_t + 1/b)", prose=[166]
).theorem(
    SGD_CHANGE,
    r"= \frac{2 L^2}{n} \sum_{t=1}^T \alpha_t",
    title="Far from the data the bound is attained, so it grows with every step",
    place=166,
)

# The defect

defect = notes.unchecked(170, "The defect", "it is a definition, which the claims below use")

algorithm = notes.given(
    r"\mathcal{A}: object; n: natural",
    bind(r"\beta", stability.uniform_stability, r"\mathcal{A}"),
    bind("M", stability.largest_loss, r"\mathcal{A}"),
    bind(r"\mathbb{E}[D[h_S]]", stability.expected_defect, r"\mathcal{A}"),
    bind(r"\mathbb{E}[R[h_S]]", stability.expected_risk, r"\mathcal{A}"),
    bind(r"\mathbb{E}_S[\hat{R}_S[h_S]]", stability.expected_empirical_risk, r"\mathcal{A}"),
    bind(r"|D[h_S] - D[h_{S^{i,z}}]|", stability.largest_change_of_defect, r"\mathcal{A}"),
    bind(
        r"\Pr[R[h_S] \leq \hat{R}_S[h_S] + #1]",
        stability.chance_of_defect_at_most,
        r"\mathcal{A}",
        signature="real -> real",
    ),
    tacit=r"$\beta$ bounds the change of the loss when one example is replaced",
    draws=stability.algorithms(),
)
sample_mean = algorithm.also(tacit="the algorithm averages fair bits", draws=stability.sample_means())

expected_defect_nonzero = sample_mean.also(prose=[174]).theorem(
    r"\mathbb{E}[D[h_S]] > 0",
    title="The expected defect need not be zero",
    place=174,
    near_miss=r"\mathbb{E}[D[h_S]] \geq \beta",
)
expected_defect_bound = algorithm.also(prose=[178]).theorem(
    quote(178, r"-\beta \le \mathbb{E}[D[h_S]]\le \beta"), title="Stability bounds the expected defect"
)

# The two hypotheses lose l and l' on a fresh example, a_j and b_j on those that the samples share, and u and v on the rest.
two_samples = notes.given(
    r"\beta, M: positive; n, j: natural; n \geq 1; l, c: random-real; -\beta \leq c \leq \beta; l' = l + c",
    r"a_j, d_j: real; \forall j \in [n-1]: -\beta \leq d_j \leq \beta; u, v: real; 0 \leq u \leq M; 0 \leq v \leq M",
    define("D[h_S]", r"\mathbb{E}[l] - \frac{1}{n} (u + \sum_{j=1}^{n-1} a_j)"),
    define("D[h_{S^{i,z}}]", r"\mathbb{E}[l'] - \frac{1}{n} (v + \sum_{j=1}^{n-1} (a_j + d_j))"),
    prose=[172, 180],
)
defect_difference = quote(180, r"|D[h_S]-D[h_{S^{i,z}}]|\le 2\beta +\frac{M}{n}")

defect_bounded_difference = two_samples.theorem(defect_difference, title="One example changes the defect little")
stability_gives_bounded_differences = two_samples.also(prose=[71]).theorem(
    defect_difference, title="The defect of a stable algorithm has bounded differences", place=71
)
defect_difference_of_algorithms = algorithm.theorem(defect_difference, title="That bound, on enumerated algorithms")

expected_risk_bound = algorithm.also(prose=[182]).theorem(
    quote(182, r"\mathbb{E}[R[h_S]]\le {\mathbb{E}}_S[{\hat{R}}_S[h_S]]+\beta"),
    title="Stability bounds the expected risk",
)
expected_bound_not_pointwise = sample_mean.also(r"n \geq 3", prose=[184]).theorem(
    r"\Pr[R[h_S] \leq \hat{R}_S[h_S] + \beta] < 1", title="That bound can fail on single samples", place=184
)
stability_lost_bullet = notes.unchecked(185, "An empty item", "its image is lost, and no result is named")

deviation = quote(187, r"(n\beta +\frac{M}{2})\sqrt{\frac{2\log \frac{2}{\delta }}{n}}")

stability_high_probability_bound = algorithm.also(r"\delta: positive; \delta < 1", prose=[187]).theorem(
    r"\Pr[",
    quote(187, r"R[h_S]\le {\hat{R}}_S[h_S]+\beta +(n\beta +\frac{M}{2})\sqrt{\frac{2\log \frac{2}{\delta }}{n}}"),
    r"] \geq",
    quote(187, r"1-\delta"),
    title="Stability bounds the risk with high probability",
)
stability_sample_size = notes.unchecked(187, "The size of the sample", "it gives the name $n$ to $|S|$")

constants = notes.given(r"\beta, M, \delta: positive; \delta < 1; n: natural; n \geq 1")

stability_deviation_term = constants.also(("t =", deviation), ("c =", defect_difference.right), prose=[189]).step(
    r"\frac{2 t^2}{n c^2} = \log \frac{2}{\delta}",
    title=r"The last term is McDiarmid's deviation, at the chance $\delta/2$",
    place=189,
    of=stability_high_probability_bound,
)
stability_bound_trend_in_n = (
    constants.also((r"B(n) = \beta +", deviation), prose=[190])
    .theorem(r"B(n + 1) \geq B(n)", title="The bound loosens as the sample grows", place=190)
    .erratum(
        Fault.MISSING_HYPOTHESIS,
        r"it loosens only for a fixed $\beta$ and from $n = M/(2\beta)$ on; with $\beta$ of order $1/n$ it tightens.",
        assume=[r"2 n \beta \geq M"],
    )
)
