"""1.2 Gradient descent."""

from lemmata import Fault, define, quote
from theorems.ml_theory import notes
from theorems.ml_theory.s1_1_smooth_and_convex import bregman_gradient_lower_bound

ONE_STEP = "x_t: vector"
WHOLE_RUN = r"x_0: vector; t, T: natural; T \geq 1"
TACIT = "the step size is positive, and $f$ has a minimiser $x^*$"

update = quote(75, r"x_{t+1}=x_{t}-\eta \nabla f(x_t)")
gd_update = notes.unchecked(75, "The update", "it defines the method, on which the claims below run")

# Convex and smooth

convex = notes.given(r"L, \eta: positive; f: convex smooth(L); x^*: minimizer(f)", prose=[77], tacit=TACIT)
update_again = quote(79, r"x_{t+1} = x_t - \eta \nabla f(x_t)")
short_step = quote(85, r"\eta \leq \frac{1}{L}")
convex_run = convex.also(short_step, WHOLE_RUN, update_again)

convex_rate = quote(103, r"f(x_T) - f(x^*) \leq \frac{1}{2\eta T} |x_0 - x^*|^2")
gd_convex_rate = convex_run.theorem(convex_rate, title="The rate on smooth convex functions")

any_step = convex.also(ONE_STEP, update_again, proving=gd_convex_rate)
safe_step = any_step.also(short_step)

gd_descent_lemma = any_step.step(
    quote(81, r"f(x_{t+1}) \leq f(x_t) + \langle \nabla f(x_t), x_{t+1} - x_t \rangle + \frac{L}{2} |x_{t+1} - x_t|^2"),
    title="The quadratic upper bound at the next point",
)
gd_descent_step_expansion = gd_descent_lemma.then(
    quote(83, r"= f(x_t) - \eta |\nabla f(x_t)|^2 - \frac{L \eta^2}{2} |\nabla f(x_t)|^2"), title="Insert the update"
).erratum(Fault.WRONG_STEP, "the last term has a plus sign.", (r"- \frac{L \eta^2}{2}", r"+ \frac{L \eta^2}{2}"))
gd_sufficient_decrease = safe_step.step(
    quote(87, r"f(x_{t+1}) \leq f(x_t) - \frac{\eta}{2} |\nabla f(x_t)|^2"), title="A short step descends"
)
gd_convexity_substitution = safe_step.step(
    quote(91, r"f(x_{t+1}) \leq f(x^*) + \langle \nabla f(x_t), x_t - x^* \rangle - \frac{\eta}{2} |\nabla f(x_t)|^2"),
    title="Compare with the minimum, by convexity",
)
gd_gradient_as_displacement = gd_convexity_substitution.then(
    quote(
        93, r"= f(x^*) - \frac{1}{\eta} \langle x_{t+1} - x_t, x_t - x^* \rangle - \frac{1}{2\eta} |x_{t+1} - x_t|^2"
    ),
    title="Write the gradient as a displacement",
)
gd_complete_square = gd_gradient_as_displacement.then(
    quote(95, r"= f(x^*) - \frac{1}{2\eta} |x_{t+1} - x^*|^2 + \frac{1}{2\eta} |x_t - x^*|^2"),
    title="Complete the square",
)
gd_telescope = convex_run.step(
    quote(99, r"\sum_{t=0}^{T-1} (f(x_{t+1}) - f(x^*)) \leq \frac{1}{2\eta} (|x_0 - x^*|^2 - |x_T - x^*|^2)"),
    title="Telescope",
    of=gd_convex_rate,
)
gd_monotone_values = safe_step.also(prose=[101]).step(
    r"f(x_{t+1}) \leq", quote(101, "f(x_t)"), title="The values never rise"
)

accuracy = notes.given(r"L, \eta, \epsilon: positive; x_0, x^*: vector")
steps_needed = quote(103, r"T = \frac{|x_0 - x^*|^2}{2\eta \epsilon}")

gd_convex_iteration_count = accuracy.also(steps_needed).step(
    quote(103, r"\frac{1}{2\eta T} |x_0 - x^*|^2 = \epsilon"), title="The steps that bring the bound down to ε"
)
gd_convex_complexity = notes.given(
    r"L, c, \epsilon: positive; x_0, x^*: vector; \eta = c / L; \epsilon \to 0; L \to \infty",
    tacit="the step size is a fixed share of $1/L$",
).theorem(
    quote(103, r"\frac{|x_0 - x^*|^2}{2\eta \epsilon} = O\left(\frac{L}{\epsilon}\right)"),
    title="The order of that number",
    uses=[gd_convex_rate],
)
gd_convex_complexity_in_accuracy = accuracy.also(r"\epsilon \to 0").step(
    steps_needed.right, "=", quote(103, r"O(\frac{1}{\epsilon})"), title="Its order in ε alone"
)
horizon = accuracy.also(r"T: natural; T \to \infty")
gd_convex_rate_order = horizon.step(
    convex_rate.right, "=", quote(103, r"O(\frac{1}{T})"), title="The order of the rate"
)

# Strongly convex and smooth

strong = notes.given(
    r"L, \mu: positive; f: strongly-convex(\mu) smooth(L); x^*: minimizer(f)", prose=[105], tacit=TACIT
)
full_step = quote(117, r"\eta = \frac{1}{L}")
strong_run = strong.also(full_step, WHOLE_RUN, update)

value_from_distance = quote(119, r"f(x_T)\leq f(x^*)+\frac{L}{2}||x_T-x^*||^2")
unrolled = quote(119, r"\leq f(x^*)+\frac{L}{2}(1 - \frac{\mu}{L})^T||x_0-x^*||^2")
gd_strong_linear_rate = strong_run.theorem(
    value_from_distance.left, unrolled, title="Linear convergence on strongly convex functions"
)

strong_step = strong.also(r"\eta: positive", ONE_STEP, update, proving=gd_strong_linear_rate)

gd_strong_distance_substitution = strong_step.step(
    quote(107, r"|x_{t+1} - x^*|^2 = |x_t - \eta \nabla f(x_t) - x^*|^2"), title="Insert the update"
)
gd_strong_distance_expansion = gd_strong_distance_substitution.then(
    quote(109, r"= |x_t - x^*|^2 - 2\eta \langle \nabla f(x_t), x_t - x^* \rangle + \eta^2 |\nabla f(x_t)|^2"),
    title="Expand the square",
)
gd_strong_convexity_recalled = strong_step.also("x, y: vector").step(
    quote(109, r"f(y) \geq f(x) + \langle \nabla f(x), y - x \rangle + \frac{\mu}{2} |y - x|^2"),
    title="Strong convexity",
)
gd_strong_convexity_at_optimum = strong_step.also(quote(111, "x = x_t"), quote(111, "y = x^*")).step(
    quote(113, r"f(x^*) \geq f(x_t) + \langle \nabla f(x_t), x^* - x_t \rangle + \frac{\mu}{2} |x_t - x^*|^2"),
    title="Strong convexity at the minimiser",
)
gd_strong_inner_product_bound = strong_step.step(
    quote(115, r"\langle \nabla f(x_t), x_t - x^* \rangle \geq f(x_t) - f(x^*) + \frac{\mu}{2} |x_t - x^*|^2"),
    title="Rearrange",
)
gd_strong_distance_bound = strong_step.step(
    quote(
        115,
        r"|x_{t+1} - x^*|^2 \leq |x_t - x^*|^2 - 2\eta (f(x_t) - f(x^*) + \frac{\mu}{2} |x_t - x^*|^2） + \eta^2 |\nabla f(x_t)|^2",
    ),
    title="Bound the inner product",
)
gd_strong_gradient_below_gap = strong_step.step(
    quote(115, r"\frac{1}{2L} |\nabla f(x_t)|^2 \leq f(x_t) - f(x^*)"),
    title="Theorem 1 at the minimiser",
    uses=[bregman_gradient_lower_bound],
)
gd_strong_one_step_recursion = strong_step.step(
    quote(115, r"|x_{t+1} - x^*|^2 \leq (1 - \eta \mu) |x_t - x^*|^2 + (2\eta^2 L - 2\eta )(f(x_t) - f(x^*))"),
    title="One step, of any size",
)
gd_strong_contraction = strong.also(full_step, ONE_STEP, update, proving=gd_strong_linear_rate).step(
    quote(119, r"|x_{t+1} - x^*|^2 \leq (1 - \frac{\mu}{L}) |x_t - x^*|^2"), title="The step 1/L contracts"
)
gd_strong_value_from_distance = strong_run.step(
    value_from_distance, title="From the distance to the value", of=gd_strong_linear_rate
)
gd_strong_unrolled_contraction = gd_strong_value_from_distance.then(unrolled, title="Contract T times")

STEPS_FOR_STRONG = r"\frac{L}{\mu} \log \frac{L |x_0 - x^*|^2}{2 \epsilon}"
gd_strong_iteration_count = strong_run.also(rf"\epsilon: positive; T \geq {STEPS_FOR_STRONG}").step(
    unrolled.right, r"\leq f(x^*) + \epsilon", title="The steps that bring the bound down to ε"
)
gd_strong_complexity = accuracy.also(r"\mu: positive; \epsilon \to 0").step(
    STEPS_FOR_STRONG,
    "=",
    quote(119, r"O(log(\frac{1}{\epsilon}))"),
    title="The order of that number",
    uses=[gd_strong_iteration_count],
)

anywhere = strong.also(r"\mathbf{x}: vector; \mathbf{x}^* = x^*; f^* = f(x^*)", prose=[121])

gap_above_distance = anywhere.theorem(
    quote(121, r"\frac{\mu}{2} | \mathbf{x}^* - \mathbf{x} |^2 \leq f(\mathbf{x}) - f^*"),
    title="The distance bounds the gap from below",
)
gap_below_distance = anywhere.theorem(
    quote(121, r"f(\mathbf{x}) - f^* \leq \frac{L}{2} | \mathbf{x}^* - \mathbf{x} |^2"),
    title="The distance bounds the gap from above",
)
gap_above_gradient = anywhere.theorem(
    quote(121, r"\frac{1}{2L} | \nabla f(\mathbf{x}) |^2 \leq f(\mathbf{x}) - f^*"),
    title="The gradient bounds the gap from below",
)
gap_below_gradient = anywhere.theorem(
    quote(121, r"f(\mathbf{x}) - f^* \leq \frac{1}{2\mu} | \nabla f(\mathbf{x}) |^2"),
    title="The gradient bounds the gap from above",
)
gd_strong_shorter_proof = notes.unchecked(121, "A shorter proof", "the proof is mentioned, and not given")

# Smooth alone

smooth = notes.given(
    r"L, \eta: positive; f: smooth(L); x^*: minimizer(f)",
    short_step,
    prose=[123, 125],
    tacit=f"{TACIT}; the bound on the step size carries over from the convex case",
)
smooth_run = smooth.also(WHOLE_RUN, update)

least_gradient = quote(129, r"\min_{k \in [T]} |\nabla f(x_t)|^2 \leq \frac{2L(f(x_0) - f(x^*))}{T}")
over_t = least_gradient.mended(r"k \in [T]", r"0 \leq t < T")

gd_nonconvex_telescope = smooth_run.step(
    r"\frac{\eta}{2} \sum_{t=0}^{T-1} |\nabla f(x_t)|^2 \leq f(x_0) - f(x_T)", place=127, title="Telescope"
)
gd_nonconvex_gradient_bound = smooth_run.theorem(
    over_t, title="Some iterate has a small gradient", uses=[gd_nonconvex_telescope]
).erratum(
    Fault.WRONG_RESULT,
    r"the factor is $2/\eta$, which is $2L$ only for the step $\eta = 1/L$.",
    (r"\frac{2L(f(x_0) - f(x^*))}{T}", r"\frac{2(f(x_0) - f(x^*))}{\eta T}"),
)
gd_nonconvex_decrease = smooth.also(ONE_STEP, update, proving=gd_nonconvex_gradient_bound).step(
    quote(125, r"f(x_{t+1}) - f(x_t) \leq -\frac{\eta}{2} |\nabla f(x_t)|^2"), title="Descent needs no convexity"
)
# Here the run's index is s, so that t means something only if the minimum binds it.
gd_nonconvex_minimum_index = (
    notes.given(
        r"L: positive; f: smooth(L); x^*: minimizer(f); x_0: vector; s, T: natural; T \geq 1",
        r"\eta = \frac{1}{L}; x_{s+1} = x_s - \eta \nabla f(x_s)",
        proving=gd_nonconvex_gradient_bound,
    )
    .step(least_gradient, title="The index of the minimum, at the step 1/L")
    .erratum(
        Fault.NOTATION, "the minimum runs over the $t$ of the steps that were added up, not over $k$.", *over_t.edits
    )
)

# The orders depend on f only through its first gap.
gap = notes.given(r"L, \eta, \Delta: positive; f^*: real", define("f(x_0)", r"f^* + \Delta"), define("f(x^*)", "f^*"))
STEPS_FOR_SMOOTH = r"\frac{2 (f(x_0) - f(x^*))}{\eta \epsilon}"

gd_nonconvex_iteration_count = gap.also(
    r"\epsilon: positive; \eta = \frac{1}{L}; T = \frac{2L (f(x_0) - f(x^*))}{\epsilon^2}"
).step(quote(129, r"\frac{2L(f(x_0) - f(x^*))}{T} = \epsilon^2"), title="The steps that bring the bound down to ε²")
gd_nonconvex_accuracy = smooth_run.also(rf"\epsilon: positive; T > {STEPS_FOR_SMOOTH}").step(
    r"\min_{0 \leq t < T}",
    quote(129, r"|\nabla f(x_t)|^2<\epsilon"),
    title="The steps that suffice for a small gradient",
)
gd_nonconvex_complexity = gap.also(rf"\epsilon: positive; \epsilon \to 0; T = {STEPS_FOR_SMOOTH}").theorem(
    quote(129, r"T = O\left(\frac{1}{\epsilon^2}\right)"),
    title="The order of that number",
    uses=[gd_nonconvex_accuracy],
    near_miss=r"T = O(\frac{1}{\sqrt{\epsilon}})",
)
gd_nonconvex_rate = gap.also(r"T: natural; T \to \infty").theorem(
    r"\sqrt{",
    least_gradient.right,
    "} =",
    quote(129, r"O\left(\frac{1}{\sqrt{T}}\right)"),
    title="The order of the least gradient",
)

gd_recap_table = notes.unchecked(133, "The three rates in a table", "it is a figure, of the rates above")
