"""1.5 Mirror descent."""

from typing import Any

from kernels.optimisation.mirror import BURG, ENTROPY, HYPERBOLIC, MirrorMap, journeys
from kernels.optimisation.valleys import creases, weighted_norm, weighted_signs
from lemmata import Fault, bind, define, quote
from theorems.ml_theory import notes

divergence = quote(276, r"V_x(y)=w(y)-w(x)-\langle \nabla w(x),y-x \rangle")
mirror_step = quote(276, r"\text{Mirror}_ {x}(\zeta) = \arg \min_ {y} { V_ {x}(y) + \langle \zeta, y - x \rangle }")
update = quote(278, r"x_{t+1} = \text{Mirror}_ {x_t} (\alpha \nabla f(x_t))")

bregman_divergence_and_mirror_step = notes.unchecked(
    276, "The divergence and the mirror step", "they define the method, on which the claims below run"
)

mirror = notes.given(
    r"w: differentiable strongly-convex(1); x, y, u, \zeta: vector",
    divergence,
    mirror_step,
    prose=[276],
    tacit="the step size is positive, and the norm is Euclidean",
)

mirror_step_expanded = mirror.also(r"\alpha: positive; f: convex; x_t: vector", update).step(
    update.left,
    quote(
        280,
        r"= \arg \min_{y} \left( w(y) - w(x_t) - \langle \nabla w(x_t), y - x_t \rangle + \alpha \langle \nabla f(x_t), y - x_t \rangle \right)",
    ),
    title="The step, written out",
)

# The view from the dual space

inverse = define(r"(\nabla w)^{-1}(#1)", r"\arg \min_{y} (w(y) - \langle #1, y \rangle)")
maps = notes.given(
    r"\alpha: positive; w: differentiable strongly-convex(1); f: convex; x_k: vector", inverse, prose=[291]
)

dual_point = quote(293, r"\theta_k = \nabla w(x)")
dual_step = quote(294, r"\theta_{k+1} = \theta_k - \alpha \nabla f(x_k)")
primal_point = quote(295, r"\overline{x}_{k+1} = (\nabla w)^{-1}(\theta{k+1})")
at_x_k = dual_point.mended("w(x)", "w(x_k)")
indexed = primal_point.mended(r"\theta{k+1}", r"\theta_{k+1}")

mirror_dual_point = (
    maps.also(dual_point, quote(287, r"\theta_ {k+1} = \theta_ k - \alpha \nabla f(x_k)"))
    .definition(r"\theta_{k+1} = \nabla w(x_k) - \alpha \nabla f(x_k)", place=dual_point, title="The dual point")
    .erratum(Fault.NOTATION, "the point that is mapped is $x_k$.", *at_x_k.edits)
)
mirror_primal_point = (
    maps.also(at_x_k, dual_step, primal_point)
    .definition(r"\nabla w(\overline{x}_{k+1}) = \theta_{k+1}", place=primal_point, title="Back in the primal space")
    .erratum(Fault.NOTATION, r"the index of $\theta_{k+1}$ has lost its underscore.", *indexed.edits)
)

dual = maps.also(at_x_k, dual_step, indexed, r"x, y, \zeta: vector", divergence, mirror_step, prose=[284])
MIRROR_STEP = r"\text{Mirror}_{x_k}(\alpha \nabla f(x_k))"
projection = quote(289, r"x_ {k+1} = \arg \min_ {y} V_ {x_{k+1}}(y)")

mirror_projection_step = dual.definition(
    MIRROR_STEP, "=", projection.right, place=projection, title="The projection"
).erratum(
    Fault.NOTATION, r"the point that is projected is $\overline{x}_{k+1}$.", ("{x_{k+1}}", r"{\overline{x}_{k+1}}")
)
mirror_step_dual_view = dual.also(f"x_{{k+1}} = {MIRROR_STEP}").theorem(
    quote(296, r"x_{k+1} = \arg \min_{y} V_{\overline{x}_{k+1}}(y)"),
    title="A gradient step in the dual space is the mirror step",
)
mirror_step_dual_view_constrained = dual.also("Q: convex-set", prose=[289]).theorem(
    r"\arg \min_{y \in Q} V_{\overline{x}_{k+1}}(y) = \arg \min_{y \in Q} (V_{x_k}(y) + \langle \alpha \nabla f(x_k), y - x_k \rangle)",
    place=289,
    title="The same holds on any convex set",
)
mirror_map_surjectivity = (
    dual.also(prose=[298])
    .step(
        quote(298, r"(\nabla w)^{-1}(\overline{x}_{k+1})"),
        r"= \overline{x}_{k+1}",
        title="The preimage that must exist is the new primal point",
    )
    .erratum(Fault.NOTATION, r"the inverse map takes the dual point $\theta_{k+1}$.", (r"\overline{x}", r"\theta"))
)

# Mirror descent and gradient descent

# N is the ℓp norm. The largest entry is taken out first, so that high powers do not underflow.
dual_norm_exponents = notes.given(
    r"x, g: vector(n); p: real; p > 1; q = \frac{p}{p - 1}; h = g / \|g\|_\infty",
    define("N_{#1}(#2)", r"\|#2\|_\infty (\sum_{j=1}^n (|(#2)_j| / \|#2\|_\infty)^{#1})^{1 / (#1)}"),
    prose=[304],
).theorem(
    quote(304, r"\frac{1}{p}+\frac{1}{q}=1"),
    r", \langle g, x \rangle \leq N_q(g) N_p(x)",
    r", \sum_{j=1}^n |g_j| |h_j|^{q-1} = N_q(g) (\sum_{j=1}^n (|h_j|^{q-1})^p)^{1/p}",
    title="Hölder's inequality, and the vector that attains it",
)
gd_as_mirror_descent = notes.given(
    r"L: positive; f: differentiable; x, y, \zeta, x_t: vector",
    quote(306, r"\alpha=\frac{1}{L}"),
    quote(306, r"w(x)=\frac{1}{2} x^2"),
    divergence,
    mirror_step,
    update,
    prose=[306],
).theorem(r"x_{t+1} = x_t - \frac{1}{L} \nabla f(x_t)", place=306, title="The Euclidean mirror step is a gradient step")
euclidean_norm_self_dual = notes.given(r"x, g: vector; |x| \leq 1").theorem(
    r"\langle g, x \rangle \leq |g|, \langle g, g / |g| \rangle = |g|",
    place=306,
    title="The Euclidean norm is its own dual",
)

# The three-point identity

# The identity needs no convexity, so it is checked for every differentiable mirror map.
bregman = notes.given("w: differentiable; x, y, u: vector", divergence)

first_link = quote(
    318, r"\langle - \nabla V_{x_t}(y), y - u \rangle = \langle \nabla w(x) - \nabla w(y), y - u \rangle"
)
last_link = quote(322, r"= V_x(u) - V_x(y) - V_y(u)")
at_x = first_link.mended("V_{x_t}", "V_{x}")

three_point_identity = bregman.theorem(
    at_x.left, last_link, title="The three-point identity", headline="Three-point identity"
)

chain = bregman.also(proving=three_point_identity)

three_point_base_point = chain.step(first_link, title="The base point").erratum(
    Fault.NOTATION, "the base point is $x$ on both sides, not $x_t$.", *at_x.edits
)
three_point_gradient = chain.step(at_x, title="The gradient of the divergence")
three_point_expansion = three_point_gradient.then(
    quote(
        320,
        r"= (w(u) - w(x)) - \langle \nabla w(x), u - x \rangle - (w(y) - w(x) - \langle \nabla w(x), y - x \rangle)",
    ),
    title="Expand",
).erratum(
    Fault.WRONG_STEP,
    "the terms of $V_y(u)$ must be subtracted too.",
    (r"y - x \rangle)", r"y - x \rangle) - (w(u) - w(y) - \langle \nabla w(y), u - y \rangle)"),
)
three_point_regrouping = three_point_expansion.then(last_link, title="Regroup into divergences").erratum(
    Fault.INHERITED, "once the line before has all three divergences, this one stands unchanged.", three_point_expansion
)

# The regret of one step

gradient_bound = quote(314, r"\nabla f(x)\leq \rho")
in_norm = gradient_bound.mended(r"\nabla f(x)", r"||\nabla f(x)||")

md_gradient_assumption = (
    notes.given(r"\rho: positive; f: convex lipschitz(\rho); x: vector", prose=[314])
    .definition(gradient_bound, title="The gradients are bounded")
    .erratum(Fault.NOTATION, "the bound is on the norm of the gradient.", *in_norm.edits)
)

lipschitz = mirror.also(
    r"\rho: positive",
    ("f: convex lipschitz(", gradient_bound.right, ")"),
    r"x^*: minimizer(f); x_0: vector; t, k, T: natural; T \geq 1; \Theta = V_{x_0}(x^*)",
    prose=[314],
    tacit=r"$\Theta$ is as on line 378, and $\overline{x}$ is the mean of $x_0, \dots, x_{T-1}$",
)
AVERAGE = r"\overline{x} = \frac{1}{T} \sum_{t=0}^{T-1} x_t"
run = lipschitz.also(r"\alpha: positive", update, AVERAGE)

average_bound = quote(330, r"f(\overline{x}) - f(x^*) \leq \frac{\alpha}{2} \rho^2 + \frac{\Theta}{\alpha T}")
md_average_iterate_bound = run.theorem(
    average_bound, title="The gap of the average iterate, at any step size", uses=[three_point_identity]
)

steps = run.also(proving=md_average_iterate_bound)

md_convexity = steps.step(
    quote(318, r"\alpha (f(x_{t+1}) - f(u)) \leq \langle \alpha \nabla f(x_t), x_t - u \rangle"), title="Convexity"
).erratum(Fault.WRONG_STEP, "convexity bounds the value at $x_t$, not at $x_{t+1}$.", ("f(x_{t+1})", "f(x_t)"))
md_update_recalled = steps.step(
    quote(318, r"x_{t+1} = \arg \min_{y} \left( V_{x_t}(y) + \langle \alpha \nabla f(x_t), y - x_t \rangle \right)"),
    title="The update again",
)
md_optimality_condition = steps.also(tacit="there is no constraint").step(
    quote(318, r"\alpha \nabla f(x_t) = - \nabla V_{x_t}(x_{t+1})"), title="The step is a stationary point"
)

mixed = [
    quote(
        318,
        r"\alpha (f(x_t) - f(u)) \leq \langle \alpha \nabla f(x_t), x_t - x_{k+1} \rangle + \langle - \nabla V_{x_t}(x_{k+1}), x_{k+1} - u \rangle",
    ),
    quote(
        322,
        r"\alpha (f(x_t) - f(u)) \leq \langle \alpha \nabla f(x_t), x_t - x_{k+1} \rangle + V_{x_k}(u) - V_{x_k}(x_{k+1}) - V_{x_{k+1}}(u)",
    ),
    quote(
        326,
        r"\leq \langle \alpha \nabla f(x_t), x_t - x_{k+1} \rangle- \frac{1}{2} |x_{k+1} - x_t|^2 + V_{x_k}(u) - V_{x_{k+1}}(u)",
    ),
    quote(326, r"\leq \frac{\alpha^2}{2} |\nabla f(x_t)|^2 + V_{x_k}(u) - V_{x_k}(x_{k+1})"),
]
split, by_three_points, by_strong_convexity, by_squares = in_k = [formula.mended("x_t", "x_k") for formula in mixed]

# The last bound has a slip of its own, so here it is only read.
md_iteration_index = (
    steps.also(("B =", mixed[3].right))
    .step(mixed[0], ",", mixed[1], mixed[2], place=mixed[0], title="Two names for the iteration")
    .erratum(
        Fault.NOTATION,
        "$t$ and $k$ are the same index, here and in the three bounds that follow.",
        *dict.fromkeys(edit for formula in in_k for edit in formula.edits),
    )
)
md_regret_split = steps.step(split, title="Split at the next point")
md_regret_three_point = steps.step(by_three_points, title="Apply the three-point identity")
md_regret_strong_convexity = md_regret_three_point.then(by_strong_convexity, title="The mirror map is strongly convex")
md_regret_complete_square = md_regret_strong_convexity.then(by_squares, title="Complete the square").erratum(
    Fault.WRONG_STEP,
    "the last term is $V_{x_{k+1}}(u)$, as in the bound before.",
    ("V_{x_k}(x_{k+1})", "V_{x_{k+1}}(u)"),
)

# The sum of the steps

summed = steps.also(
    define("u", "x^*"),
    (r"\mathrm{LHS} = \sum_{k=0}^{T-1}", by_three_points.left),
    (r"\mathrm{RHS} = \sum_{k=0}^{T-1} (", by_squares.right, ")"),
    define(r"\sum \text{LHS}", r"\mathrm{LHS}"),
    define(r"\sum \text{RHS}", r"\mathrm{RHS}"),
)
INHERITED = "once the bound of one step has $V_{x_{k+1}}(u)$ as its last term, this one stands unchanged."

# No iteration is singled out here, so t is free only where the notes use it outside a sum.
md_jensen = (
    mirror.also(
        r"\alpha: positive; f: convex; x^*: minimizer(f); k, T: natural; T \geq 1; x_k: vector",
        r"\overline{x} = \frac{1}{T} \sum_{k=0}^{T-1} x_k",
        define("u", "x^*"),
        (r"\mathrm{LHS} = \sum_{k=0}^{T-1}", by_three_points.left),
        define(r"\sum \text{LHS}", r"\mathrm{LHS}"),
        proving=md_average_iterate_bound,
    )
    .step(quote(330, r"\alpha T (f(\overline{x}) - f(x_t)) \leq \sum \text{LHS}"), title="Jensen's inequality")
    .erratum(
        Fault.NOTATION,
        "the average is compared with $x^*$, not with $x_t$.",
        (r"f(x_t)) \leq \sum", r"f(x^*)) \leq \sum"),
    )
)
sums = quote(330, r"\sum \text{LHS} \leq \sum \text{RHS}")
md_sum_of_steps = summed.step(sums, title="Add up the steps").erratum(
    Fault.INHERITED, INHERITED, md_regret_complete_square
)
md_telescope = md_sum_of_steps.then(
    quote(330, r"\leq \frac{\alpha^2 T}{2} \cdot \rho^2 + V_{x_0}(x^*) - V_{x_T}(x^*)"), title="Telescope"
).erratum(Fault.INHERITED, INHERITED, md_regret_complete_square)

# The tuned step

tuned_step = quote(330, r"\alpha = \sqrt{\frac{2\Theta}{T \rho^2}}")
rate = quote(332, r"f(x_T) - f(x^*) \leq \sqrt{\frac{2\Theta}{T }}\rho")
numbers = notes.given(r"\rho, \Theta, \epsilon: positive")

md_step_size_choice = numbers.also(r"T: natural; T \geq 1", tuned_step).step(
    average_bound.right, "=", rate.right, place=tuned_step, title="The bound at the tuned step"
)

# The last iterate can miss the bound only in two dimensions or more, in a crease, which the engine's functions lack.
md_rate = (
    notes.given(
        r"a, x, y, \zeta, x_0: vector(n); x^* = 0 a; \rho = |a|; t, T: natural; T \geq 1; w(x) = \frac{1}{2} |x|^2",
        bind("f(#1)", weighted_norm, "a", signature="vector -> real", batched=True),
        bind(r"\nabla f(#1)", weighted_signs, "a", signature="vector -> vector(n)", batched=True),
        divergence,
        mirror_step,
        r"\Theta = V_{x_0}(x^*)",
        tuned_step,
        update,
        AVERAGE,
        prose=[314],
        draws=creases(),
    )
    .theorem(rate, title="The rate of mirror descent", uses=[md_average_iterate_bound, md_step_size_choice])
    .erratum(Fault.WRONG_RESULT, "the bound is for the average iterate, not the last.", ("x_T", r"\overline{x}"))
)

counted = numbers.also(r"T = 2 \Theta \rho^2 / \epsilon^2")
md_steps_for_accuracy = counted.step(
    quote(332, r"\sqrt{\frac{2\Theta}{T }}\rho= \epsilon"), title="The steps that bring the bound down to ε"
)
far_out = counted.also(r"\epsilon \to 0; \rho \to \infty", tacit="the count is of the steps that the bound asks for")
md_iteration_count = far_out.theorem(
    quote(332, r"T = \Omega \left( \frac{\rho^2}{\epsilon^2} \right)"),
    title="The order of that number",
    uses=[md_steps_for_accuracy],
)

# Mirror maps that are far from quadratic, with their constraints and dual norms. Here x^* is any point to compare with.


def with_map(w: MirrorMap, domain: str) -> Any:
    return notes.given(
        domain,
        r"x, y: vector(n); \alpha, \rho: positive; f: convex; t, T: natural; T \geq 1",
        bind("w(#1)", w.value, signature="vector -> real", batched=True),
        bind(r"\nabla w(#1)", w.gradient, signature="vector -> vector(n)", batched=True),
        bind(r"\text{Mirror}_{#1}(#2)", w.step, signature="vector, vector -> vector(n)", batched=True),
        divergence,
        update,
        AVERAGE,
        r"\Theta = V_{x_0}(x^*)",
        (rf"\forall 0 \leq t < T: \|\nabla f(x_t)\|_{w.dual_norm} \leq", gradient_bound.right),
        draws=journeys(w),
    )


md_entropic_bound = with_map(ENTROPY, "x_0, x^*: distribution(n)").theorem(
    average_bound, title="The bound for entropy on the simplex"
)
md_burg_bound = with_map(
    BURG, r"x_0, x^*: vector(n); \forall j \in [n]: 0 < (x_0)_j \leq 1, 0 < (x^*)_j \leq 1"
).theorem(average_bound, title="The bound for Burg's entropy on the unit box")
md_hyperbolic_bound = with_map(HYPERBOLIC, "x_0, x^*: vector(n)").theorem(
    average_bound, title="The bound for the hyperbolic cosine"
)
