"""Statistical learning: PAC."""

from kernels.learning import agnostic
from kernels.learning import shattering as classes
from lemmata import Fault, bind, define, quote
from theorems.math_notes import notes
from theorems.math_notes.s03_concentration import UNDERSTANDING
from theorems.ml_theory import s2_2_pac_learning as realisable
from theorems.ml_theory import s2_4_vc_dimension as vc

REPRESENTATIVE = r"\Pr[\forall h: |L_S(h) - L_D(h)| \leq #1]"

finite_class = notes.given(
    r"r: vector(N); \epsilon, \delta: positive; \delta < 1; m, c: natural",
    define(r"|\mathcal{H}|", "N"),
    bind(REPRESENTATIVE, agnostic.chance_of_gaps_within, "r", "m", signature="real -> real"),
    bind(
        r"\Pr[L_D(h_S) \leq \min_h L_D(h) + #1]",
        agnostic.chance_of_excess_within,
        "r",
        "m",
        "c",
        signature="real -> real",
    ),
    tacit="the hypotheses tried have 0-1 losses with the risks $r$, which are independent, or for ERM opposed if $c = 1$",
    draws=agnostic.coin_classes(),
)
uniform_size = r"\frac{\log(2 |\mathcal{H}|/\delta)}{2 \epsilon^2}"
agnostic_size = r"\frac{2 \log(2 |\mathcal{H}|/\delta)}{\epsilon^2}"
is_representative = r"\Pr[\forall h: |L_S(h) - L_D(h)| \leq \epsilon] \geq"
erm_succeeds = r"\Pr[L_D(h_S) \leq \min_h L_D(h) + \epsilon] \geq 1 - \delta"
uniformly, agnostically = finite_class.also(rf"m \geq {uniform_size}"), finite_class.also(rf"m \geq {agnostic_size}")

finite_class_agnostic_pac = agnostically.theorem(
    erm_succeeds, title="The sample size of agnostic ERM", place=77, supplied=f"{UNDERSTANDING}, Corollary 4.6"
)

# The notes have lost the letter between the bars.
two_float_weights_class_size = (
    notes.given("b = 32", define(r"|\mathcal{H}|", r"\prod_{i=1}^{2} 2^b"), prose=[85])
    .theorem(r"|\mathcal{H}|", quote(85, "= 2^{32}"), title="The number of classifiers with two 32-bit weights")
    .erratum(Fault.WRONG_RESULT, "two weights of 32 bits make 64 bits.", ("2^{32}", "2^{64}"))
)

finite_class_gap_sample_complexity = uniformly.also(prose=[86]).theorem(
    is_representative, quote(86, r"1-\delta"), title="Some sample size makes every gap small"
)
learnable_implies_representative = uniformly.also(
    prose=[87], tacit="the class is finite, and the sample is large enough"
).theorem(is_representative, r"1 - \delta", title="The training set is likely to be representative", place=87)

# The definition promises success at every m ≥ m_H, and so at every m that a larger function admits.
sample_complexity_not_unique = notes.given(r"m_H, m: natural; m'_H = m_H + 1; m \geq m'_H", prose=[88]).theorem(
    r"m \geq m_H, m'_H > m_H", title="One more than a sample complexity is another", place=88
)

finite_class_pac_learnable = notes.given(
    *realisable.learner_of_finite_class.clauses,
    r"0 < \delta < 1; \epsilon > 0; m \geq \frac{\log(|H|/\delta)}{\epsilon}",
    prose=[89],
    draws=realisable.learner_of_finite_class.draws,
).theorem(r"\Pr[L_D(h_S) \leq \epsilon] \geq 1 - \delta", title="Finite classes are PAC learnable", place=89)
finite_class_agnostic_learnable = agnostically.also(prose=[89]).theorem(
    erm_succeeds, title="Finite classes are agnostic PAC learnable", place=89
)

uniform_convergence_finite_class = uniformly.theorem(
    is_representative,
    r"1 - \delta",
    title="Uniform convergence on a finite class",
    place=91,
    supplied=f"{UNDERSTANDING}, Corollary 4.6",
)

# ERM returns the hypothesis S, and h is any other.
representative = notes.given(
    r"\epsilon: positive; R_S, R_h, \hat{R}_S, \hat{R}_h: real; \hat{R}_S \leq \hat{R}_h",
    r"-\epsilon \leq R_S - \hat{R}_S \leq \epsilon; -\epsilon \leq R_h - \hat{R}_h \leq \epsilon",
    prose=[93],
)
representative_sample_implies_erm_good = representative.theorem(
    r"R_S \leq R_h + 2 \epsilon", title="On a representative sample, ERM is nearly the best", place=93
)

# VC dimension

vc_measures_complexity = notes.unchecked(98, "What the VC dimension is for", "it is a remark, not a statement")
shattering = notes.unchecked(100, "Shattering", "it is a definition, and its image is lost")
vc_dimension = notes.unchecked(106, "The VC dimension", "it is a definition, and its image is lost")
vc_dimension_informal = notes.unchecked(112, "The VC dimension in words", "it is an informal definition")

infinite_vc_not_learnable = notes.given(
    *vc.learner_on_shattered_set.clauses,
    r"|C| = 2m; \epsilon, \delta: positive; \epsilon < 1/8; \delta < 1/7",
    prose=[114],
    tacit="the class shatters a set of every even size",
    draws=vc.learner_on_shattered_set.draws,
).theorem(*vc.infinite_vc_not_pac.formula, title="A class of infinite VC dimension is not learnable", place=114)

# There is a threshold 1[x < a] for each real a. One that labels the right point of a pair 1 labels the left one 1 too.
uncountable_class_finite_vc = notes.given(r"a, x_1, x_2: real; x_1 \leq x_2", prose=[115]).theorem(
    r"x_2 < a \implies x_1 < a", title="The uncountably many thresholds shatter no two points", place=115
)
thresholds_vc_dimension = notes.given(
    *realisable.thresholds_on_points.clauses,
    bind(r"\mathrm{VCdim}(#1)", classes.vc_dimension, signature="object -> real"),
    draws=realisable.thresholds_on_points.draws,
).theorem(r"\mathrm{VCdim}(\mathcal{H}_C) = 1", title="Thresholds have the VC dimension 1", place=115)

nested = notes.given(
    r"\mathcal{H}_0, \mathcal{H}: object",
    bind("VCdim(#1)", classes.vc_dimension, signature="object -> real"),
    bind(r"\mathcal{H}_0 \subset #1", classes.is_superclass, r"\mathcal{H}_0", signature="object -> statement"),
    quote(116, r"{\mathcal{H}}_0\subset \mathcal{H}"),
    draws=classes.pairs_of_classes(),
)
vc_dimension_monotone = nested.theorem(
    quote(116, r"VCdim({\mathcal{H}}_0)\le VCdim(\mathcal{H})"), title="A subclass has no greater VC dimension"
)
