"""Valid instances a second: beside a plain Hypothesis test, and beside a fresh cvxpy problem for each instance."""

import cvxpy as cp
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from measuring import timed

from kernels.sensing.recovery import basis_pursuit
from kernels.sensing.signals import sparse_signals
from lemmata import bind
from lemmata.search.batches import Origin
from lemmata.search.searcher import Search
from lemmata.settings.given import read_claim
from lemmata.verdicts.judge import room

EXAMPLES = 500
ENTRIES = st.floats(-10, 10)
SEARCHES = 10
SMOOTH = ["L: positive; f: convex smooth(L); x, y: vector"]
COERCIVITY = r"\langle \nabla f(x) - \nabla f(y), x - y \rangle \geq \frac{1}{L} \|\nabla f(x) - \nabla f(y)\|^2"
PURSUIT = bind(r"\mathrm{bp}(#1, #2)", basis_pursuit, signature="matrix, vector -> vector(d)", batched=True)
SENSING = ["W: matrix(n, d); s: natural; x: vector(d)", PURSUIT]
MINIMALITY = r"\|\mathrm{bp}(W, W x)\|_1 \leq \|x\|_1"


@settings(max_examples=EXAMPLES, database=None, deadline=None)
@given(arrays(float, (4, 4), elements=ENTRIES), arrays(float, 4, elements=ENTRIES))
def plain_test(root: np.ndarray, step: np.ndarray) -> None:
    hessian = root.T @ root
    change = hessian @ step
    assert np.linalg.eigvalsh(hessian)[-1] * (change @ step) >= change @ change * (1 - 1e-9) - 1e-6


def fresh_problems(search: Search) -> None:
    """On the very instances that the search drew."""
    for batch, _ in search.scored:
        values = {name.label: array for name, array in batch.instances.values.items()}
        for matrix, signal in zip(values["W"], values["x"], strict=True):
            v = cp.Variable(len(signal))
            least = cp.Problem(cp.Minimize(cp.norm1(v)), [matrix @ v == matrix @ signal]).solve(cp.CLARABEL)
            assert least <= np.abs(signal).sum() * (1 + 1e-5) + 1e-6


def searched(clauses: list, formula: str, origin: Origin) -> Search:
    """From a new setting: drawing, meeting the hypotheses, evaluating, and one exact check."""
    search = Search(*read_claim(clauses, formula), origin)
    with room():
        search.sample()
    assert not search.counterexample
    return search


def show(peer: str, theirs: float, ours: float) -> None:
    print(f"| {peer} | {theirs:,.0f} | {ours:,.0f} | {ours / theirs:.1f} |")


def main() -> None:
    print("| Peer | Its valid instances a second | lemmata's | Ratio |\n| --- | --: | --: | --: |")
    searched(SMOOTH, COERCIVITY, Origin("first calls"))
    plain_test()
    theirs = timed(plain_test)[1]
    runs = [timed(searched, SMOOTH, COERCIVITY, Origin(str(number))) for number in range(SEARCHES)]
    show("Plain Hypothesis", EXAMPLES / theirs, sum(run.valid for run, _ in runs) / sum(time for _, time in runs))
    searched(SENSING, MINIMALITY, Origin("first calls", sparse_signals()))
    search, ours = timed(searched, SENSING, MINIMALITY, Origin("pursuit", sparse_signals()))
    show("A fresh cvxpy problem each", search.valid / timed(fresh_problems, search)[1], search.valid / ours)


if __name__ == "__main__":
    main()
