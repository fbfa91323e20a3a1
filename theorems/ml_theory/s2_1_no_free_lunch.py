"""2.1 No free lunch."""

from kernels.learning import free_lunch as lunch
from lemmata import Fault, bind, define, quote
from theorems.ml_theory import notes

hardest = notes.given(
    "A: object; m: natural",
    bind(r"|\mathcal{X}|", lunch.count_points, "A"),
    ("m <", quote(415, r"|\mathcal{X}|/2")),
    bind("i", lunch.hardest_target, "A"),
    bind(r"L_\mathcal{D}(f_{#1})", lunch.risk_of_target, "i", "A", signature="real -> real"),
    define(r"L_\mathcal{D}(f)", r"L_\mathcal{D}(f_i)"),
    bind(r"\Pr[L_\mathcal{D}(A(S)) \geq #1]", lunch.chance_of_risk_at_least, "A", "i", signature="real -> real"),
    bind(r"\mathbb{E}_{S \sim D^m}[L_D(A(S))]", lunch.expected_risk, "i", "A"),
    prose=[415, 417, 418],
    tacit="the distribution is the one that the proof finds: uniform on the graph of the hardest labeling",
    draws=lunch.learners(),
)

nfl_zero_risk_function = hardest.theorem(
    quote(417, r"L_\mathcal{D}(f) = 0"), title="Some function has no risk", near_miss=r"L_\mathcal{D}(f_1) = 0"
)
no_free_lunch = hardest.theorem(
    r"\Pr[", quote(418, r"L_\mathcal{D}(A(S)) \geq 1/8"), r"] \geq", quote(418, "1/7"), title="No free lunch"
)

# Learners can be enumerated only for tiny samples, on which even the constant 1/2 would pass.
guessing = notes.given(
    "m: natural",
    bind(r"\Pr[L_\mathcal{D}(A(S)) \geq #1]", lunch.chance_that_guessing_risks, "2m", "m", signature="real -> real"),
    tacit="the learner repeats the labels it saw and guesses the rest, on the uniform distribution over $2m$ points",
    draws=lunch.large_sizes(),
)
no_free_lunch_for_large_samples = guessing.theorem(*no_free_lunch.formula, title="No free lunch, for large samples")
nfl_expected_risk_quarter = hardest.theorem(
    quote(420, r"\mathbb{E}_{S \sim D^m }[L_D(A(S))]\geq \frac{1}{4}"), title="The expected risk is at least a quarter"
)

# A learner on the points C. There are T labelings of them and k samples, and sample j misses p points.

on_points = notes.given(
    r"A: object; m, T, k, i, j, p: natural; m \geq 1; T \geq 1; k \geq 1",
    bind("|C|", lunch.count_points, "A"),
    bind(r"E_{S \sim D_{#1}^m}[L_{D_{#1}}(A(S))]", lunch.expected_risk, "A", signature="real -> real"),
    draws=lunch.runs(1, 1, 2, 2, 3),
)
by_heart = on_points.also(
    bind(r"\mathbb{E}[L_D(\mathrm{guess})]", lunch.risk_of_guessing, "|C|", "m"), quote(420, "|C|=2m"), prose=[420]
)

memorise_and_guess_risk = by_heart.theorem(
    r"\mathbb{E}[L_D(\mathrm{guess})] =",
    quote(420, r"\frac{1}{4}"),
    title="The risk of learning by heart and guessing",
).erratum(
    Fault.WRONG_RESULT,
    "independent draws can repeat a point, so for $m > 1$ the expected risk is more than a quarter.",
    instead=(r"\mathbb{E}[L_D(\mathrm{guess})] \geq \frac{1}{4}",),
)
memorise_and_guess_optimal = by_heart.theorem(
    r"\max_{i \in [T]} E_{S \sim D_i^m}[L_{D_i}(A(S))] \geq \mathbb{E}[L_D(\mathrm{guess})]",
    title="On its worst target, no learner beats learning by heart",
    place=420,
)

# The proof

twice_the_sample = quote(424, "|C| = 2m")
proof = on_points.also(
    bind("L_{D_{#1}}(A(S_{#2}^{#3}))", lunch.risk, "A", signature="real, real, real -> real"),
    twice_the_sample,
    prose=[426, 436],
    proving=no_free_lunch,
)
small = proof.also(draws=lunch.runs(1, 1, 2))  # for sums over all targets and samples

nfl_function_count = notes.given(
    "m, t: natural; N_0 = 1; N_{t+1} = 2 N_t",
    ("T = N_{", twice_the_sample.right, "}"),
    tacit="each point doubles the number of labelings",
    proving=no_free_lunch,
).step(quote(426, "T = 2^{2m}"), title="Count the labelings")
nfl_distributions = notes.unchecked(428, "The distributions $D_i$", "it is a definition, which the steps below use")

# Row i of F has the labels of f_i, and e marks the mistakes of h.
uniform = notes.given(
    r"F: matrix(T, n); e: vector(n); m, i: natural; 1 \leq i \leq T",
    define("|C|", "n"),
    ("w =", quote(428, r"\frac{1}{|C|}")),
    define("L_{D_{#1}}(f_{#2})", r"\sum_{x=1}^n w |F_{#1, x} - F_{#2, x}|"),
    define("L_{D_i}(A(S_j^i))", r"\sum_{x=1}^n w |e_x|"),
    define(r"\sum_{x \in C} \mathbf{1}[h(x) \neq f_i(x)]", r"\sum_{x=1}^n |e_x|"),
    proving=no_free_lunch,
)
nfl_target_risk = uniform.step(
    quote(430, "L_{D_i}(f_i) = 0"), title="Each target has no risk", near_miss="L_{D_i}(f_1) = 0"
)
nfl_max_expectation = proof.theorem(
    quote(434, r"\max_{i \in [T]} E_{S \sim D_{i}^{m}} [ L_{D_i}(A(S)) ] \geq \frac{1}{4}"),
    title="Some target has an expected risk of a quarter",
    of=no_free_lunch,
)
sequences = notes.given(
    "m, n, t: natural; N_0 = 1; N_{t+1} = n N_t; k = N_m",
    define("|C|", "n"),
    tacit="each draw can be any point of $C$",
    proving=no_free_lunch,
)
nfl_sequences_of_any_set = sequences.step("k = |C|^m", title="Count the sequences of any set", place=436)
nfl_sequence_count = sequences.also(twice_the_sample).step(
    quote(436, "k = (2m)^m"), title="Count the samples", uses=[nfl_sequences_of_any_set]
)
nfl_labelled_samples = notes.unchecked(436, "The samples $S_j$ and $S_j^i$", "they are definitions")

# Any risk up to 1 reaches a level with some chance q. Its mean is u where it does, and v where it does not.
split_risk = notes.given(
    r"q, u, v: real; 0 \leq q \leq 1; u \leq 1; v \geq 0",
    define(r"\Pr[L_\mathcal{D}(A(S)) \geq #1]", "q"),
    define(r"E_{S \sim D_i^m}[L_{D_i}(A(S))]", "q u + (1 - q) v"),
    define(r"E_{S \sim \mathcal{D}^m}[L_\mathcal{D}(A(S))]", "q u + (1 - q) v"),
    proving=no_free_lunch,
)
nfl_reduction_to_expectation = split_risk.also(
    ("v <", quote(418, "1/8")), quote(438, r"E_{S \sim D_i^m} \left[ L_{D_i}(A(S)) \right]\geq \frac{1}{4}")
).step(*no_free_lunch.formula, title="Such a target is enough", place=438)

nfl_expectation_as_average = small.step(
    quote(438, r"\max_{i \in [T]} E_{S \sim D_i^m} \left[ L_{D_i}(A(S)) \right]"),
    quote(440, r"= \max_{i \in [T]} \frac{1}{k} \sum_{j=1}^k L_{D_i}(A(S_j^i))"),
    title="All samples are equally likely",
)
nfl_max_vs_mean = nfl_expectation_as_average.then(
    quote(442, r"\geq \frac{1}{T} \sum_{i=1}^T \frac{1}{k} \sum_{j=1}^k L_{D_i}(A(S_j^i))"),
    title="A maximum is at least the mean",
)
swapped = quote(444, r"= \frac{1}{k} \sum_{j=1}^k \frac{1}{T} \sum_{i=1}^T L_{D_i}(A(S_j^i))")
nfl_swap_averages = nfl_max_vs_mean.then(swapped, title="Swap the two means")
nfl_mean_vs_min = nfl_swap_averages.then(
    quote(446, r"\geq \min_{j \in [k]} \frac{1}{T} \sum_{i=1}^T L_{D_i}(A(S_j^i))"),
    title="A mean is at least the minimum",
)

mistake = bind(
    r"\mathbf{1}[h(v_{#1}) \neq f_{#2}(v_{#1})]",
    lunch.errs_on_unseen,
    "A",
    "j",
    signature="real, real -> real",
    facts={"an indicator is not negative": r"\forall r \in [p]: \mathbf{1}[h(v_r) \neq f_i(v_r)] \geq 0"},
)
unseen = proof.also(
    mistake,
    bind(r"\sum_{x \in C} \mathbf{1}[h(x) \neq f_{#1}(x)]", lunch.count_mistakes, "A", "j", signature="real -> real"),
    prose=[448],
    tacit="$h$ is $A(S_j^i)$",
)
few_unseen = unseen.also(draws=small.draws)

nfl_unseen_count = proof.also(
    bind("|S_j|", lunch.count_seen, "A", "j", facts={"a sample has at most $m$ points": r"|S_j| \leq m"}),
    "p = |C| - |S_j|",
    draws=lunch.runs(1, 1, 2, 2, 3).map(lunch.without_unseen),
).step(quote(448, r"p \geq m"), title="A sample misses half of the points")
nfl_risk_as_count = uniform.also(twice_the_sample).step(
    quote(450, r"L_{D_i}(A(S_j^i)) = \frac{1}{2m} \sum_{x \in C} \mathbf{1}[h(x) \neq f_i(x)]"),
    title="The risk counts the mistakes",
)
nfl_restrict_to_unseen = nfl_risk_as_count.then(
    quote(452, r"\geq \frac{1}{2m} \sum_{r=1}^p \mathbf{1}[h(v_r) \neq f_i(v_r)]"),
    title="Keep the unseen points",
    given=unseen,
)
on_unseen = quote(454, r"\geq \frac{1}{2p} \sum_{r=1}^p \mathbf{1}[h(v_r) \neq f_i(v_r)]")
nfl_denominator = nfl_restrict_to_unseen.then(
    on_unseen, title="Divide by $2p$ instead", given=on_points.also(mistake, nfl_unseen_count.formula)
)
over_targets = quote(458, r"\frac{1}{T} \sum_{i=1}^T L_{D_i}(A(S_j^i))")
nfl_average_over_targets = few_unseen.also(
    (r"p \geq 1; \forall i \in [T]:", quote(450, "L_{D_i}(A(S_j^i))"), on_unseen)
).step(
    over_targets,
    quote(460, r"\geq \frac{1}{T} \sum_{i=1}^T \frac{1}{2p} \sum_{r=1}^p \mathbf{1}[h(v_r) \neq f_i(v_r)]"),
    title="Average over the targets",
)

paired = unseen.also(
    bind("i'", lunch.opposite, "i", "A"),
    bind("f_{#1}(#2)", lunch.label, "A", signature="real, real -> real"),
    bind(r"\mathrm{pairs}", lunch.count_opposite_pairs, "A"),
    bind(r"\mathrm{flip}(#1, #2)", lunch.flipped, "A", "j", signature="real, real -> real"),
    prose=[462],
)
nfl_pairing_exists = paired.step(
    r"\forall c \in [|C|]:",
    quote(462, r"f_i(c) \neq f_{i’}(c)"),
    r", \mathrm{pairs} =",
    quote(462, "T/2"),
    title="The targets fall into opposite pairs",
)
nfl_pairing_use = paired.step(
    r"\forall r \in [p]: \mathbf{1}[h(v_r) \neq f_i(v_r)] + \mathbf{1}[h(v_r) \neq f_{i'}(v_r)] = 1",
    title="The learner errs on one target of each pair",
    place=464,
).erratum(
    Fault.WRONG_STEP,
    "opposite targets label the sample differently, so the learner can get both right; pair those that differ only at $v_r$.",
    instead=(
        r"\forall r \in [p]: \mathbf{1}[h(v_r) \neq f_i(v_r)] + \mathbf{1}[h(v_r) \neq f_{\mathrm{flip}(i, r)}(v_r)] = 1",
    ),
)
quarter = quote(
    464, r"\frac{1}{2p} \sum_{r=1}^p \frac{1}{T} \sum_{i=1}^T \mathbf{1}[h(v_r) \neq f_i(v_r)] = \frac{1}{4}"
)
nfl_quarter_identity = few_unseen.step(
    quarter,
    title="Half of the targets are missed on each unseen point",
)
nfl_expectation_conclusion = small.also(
    (nfl_expectation_as_average.formula[0], r"\geq", swapped.right),
    (r"\forall j \in [k]:", over_targets, r"\geq", quarter.right),
    tacit="the steps above, taken together",
).step(
    quote(466, r"\max_{i \in [T]} E_{S \sim D_i^m} \left[ L_{D_i}(A(S)) \right] \geq \frac{1}{4}"),
    title="So some target has an expected risk of a quarter",
)
nfl_chosen_distribution = notes.unchecked(468, r"The choice of $\mathcal{D}$", "it gives a name to that target's $D_i$")

nfl_reverse_markov = split_risk.also(
    ("v <", quote(472, r"\frac{1}{8}")),
    quote(472, r"\Pr \left[ L_{\mathcal{D}}(A(S)) \geq \frac{1}{8} \right] < \frac{1}{7}"),
).step(
    quote(
        476,
        r"E_{S \sim \mathcal{D}^m} \left[ L_{\mathcal{D}}(A(S)) \right] < \frac{1}{7} \cdot 1 + \frac{6}{7} \cdot \frac{1}{8}",
    ),
    title="Markov's inequality, reversed",
)
nfl_arithmetic_product = nfl_reverse_markov.then(
    quote(478, r"= \frac{1}{7} + \frac{3}{28}"), title="Multiply out", given=notes.given()
)
nfl_arithmetic_sum = nfl_arithmetic_product.then(quote(478, r"= \frac{1}{4}"), title="Add up")
