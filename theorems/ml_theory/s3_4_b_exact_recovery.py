"""3.4 Compressed sensing: exact recovery (Theorems 1 and 2)."""

from kernels.sensing.frames import COARSE_FRAMES
from kernels.sensing.signals import sparse_signals, with_tolerances
from lemmata import quote
from theorems.ml_theory import notes
from theorems.ml_theory.s3_4_a_restricted_isometry import coarse, l0_minimiser, l1_minimiser, matrix, sensing

below_one = quote(671, r"\epsilon < 1")
reconstruction = (quote(673, r"y = Wx"), quote(673, r"\tilde{x} \in \arg \min_{{v}: W{v}=y} ||{v}||_0"))
isometry = (r"\mathrm{RIP}", quote(671, r"(\epsilon, 2s)"))
sparsity = quote(671, r"||x||_0\leq s")
searched = coarse.also(
    l0_minimiser,
    below_one,
    isometry,
    sparsity,
    *reconstruction,
    prose=[671, 673],
)

l0_recovery = searched.theorem(quote(673, r"\tilde{x} = x"), title="Theorem 1: the sparsest solution is the signal")
l0_recovery_in_words = notes.unchecked(675, "What Theorem 1 means", "it repeats the theorem in words")

difference = quote(677, r"h = \tilde{x} - x")

# These steps need no isometry. With it the error is 0, and any bound on it would pass.
solved = matrix.also(
    "x: vector(d)", l0_minimiser, *reconstruction, difference, proving=l0_recovery, draws=sparse_signals(COARSE_FRAMES)
)
error = solved.also(sparsity, prose=[671, 673])

l0_minimality = solved.step(quote(679, r"|\tilde{x}|_0 \leq |x|_0"), title="The signal is a solution too")
l0_sparsity = l0_minimality.then(quote(679, r"\leq s"), title="The signal is sparse", given=error)
l0_difference_sparse = error.step(r"\|h\|_0 \leq", quote(681, "2s"), title="The error is sparse")

# The error turns out to be 0, so these two are checked for every sparse h.
any_error = sensing.also(
    "h: vector(d)",
    isometry,
    l0_difference_sparse.formula,
    proving=l0_recovery,
    draws=sparse_signals(COARSE_FRAMES, "h", times=2),
)
l0_rip_lower = any_error.step(quote(683, r"(1 - \epsilon) |h|^2 \leq |Wh|^2"), title="The isometry, from below")
l0_rip_upper = l0_rip_lower.then(quote(683, r"\leq (1 + \epsilon) |h|^2"), title="The isometry, from above")

measured_error, vanishes = quote(685, r"Wh = W(\tilde{x} - x)"), quote(685, "= 0")

l0_difference_image = solved.step(measured_error, title="Measure the error", near_miss=r"Wh = W(\tilde{x} + x)")
l0_difference_kernel = l0_difference_image.then(
    vanishes, title="The measurements agree", near_miss=r"\tilde{x} - x = 0"
)

# The last two steps need only the lines before them.
deduced = solved.also(r"\epsilon: real", draws=with_tolerances(sparse_signals(COARSE_FRAMES)))
l0_norm_zero = deduced.also(below_one, l0_rip_lower.formula, (measured_error.left, vanishes)).step(
    quote(687, r"|h|^2 = 0"), title="So the error has no length"
)
l0_conclusion = deduced.also(l0_norm_zero.formula).step(
    quote(689, r"\tilde{x} = x"), title="So the signal is recovered"
)

l0_hardness = notes.unchecked(
    691, "No fast algorithm finds the sparsest solution", "it reports the state of knowledge on an NP-hard problem"
)

sparse_signal = sensing.also(
    "x: vector(d)",
    l0_minimiser,
    l1_minimiser,
    (r"\mathrm{RIP}", quote(695, r"(\epsilon, 2s)")),
    quote(695, r"|x|_0 \leq s"),
    quote(697, r"y = Wx"),
    quote(697, r"\epsilon < \frac{1}{1 + \sqrt{2}}"),
    prose=[695, 697],
    draws=sparse_signals(),
)
by_l0 = quote(699, r"x=\arg \min_{v: Wv = y} ||v||_ {0}")

sparse_vector_is_l0_minimiser = sparse_signal.theorem(by_l0, title="Theorem 2: the signal is the sparsest solution")
l1_exact_recovery = sparse_signal.theorem(
    by_l0,
    quote(699, r"=\arg \min_{v:Wv = y}||v||_1"),
    title="Theorem 2: basis pursuit recovers a sparse signal",
    headline="ℓ1 recovery",
)
