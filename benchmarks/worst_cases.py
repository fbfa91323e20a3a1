"""Worst-case bounds of three methods, beside PEPit: in floats, proved exactly, and as a whole process."""

import math
import sys
from fractions import Fraction
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import pepit_models
from measuring import cost_of, timed

from lemmata.proof.finding.prover import Prover
from lemmata.proof.finding.solver import Budget
from lemmata.proof.trusted.goal import Goal, goal_of
from lemmata.proof.trusted.problem import Problem
from lemmata.search.gram import Programme
from lemmata.settings.given import read_claim
from lemmata.verdicts.judge import room

START = r"x^*: minimizer(f); x_0: vector; k: natural; \|x_0 - x^*\|^2 \le 1"


def gradient_descent(steps: int) -> tuple[str, str, Fraction]:
    given = rf"f: convex smooth(1); {START}; x_{{k+1}} = x_k - \nabla f(x_k)"
    return given, f"f(x_{{{steps}}}) - f(x^*)", Fraction(1, 4 * steps + 2)


def nesterov(steps: int) -> tuple[str, str, Fraction]:
    rule = r"y_0 = x_0; x_{k+1} = y_k - \nabla f(y_k); y_{k+1} = x_{k+1} + \frac{k}{k+3} (x_{k+1} - x_k)"
    return f"f: convex smooth(1); {START}; {rule}", f"f(x_{{{steps}}}) - f(x^*)", Fraction(2, steps**2 + 5 * steps + 6)


def subgradient(steps: int) -> tuple[str, str, Fraction]:
    root = math.isqrt(steps + 1)
    given = rf"f: convex lipschitz(1); {START}; x_{{k+1}} = x_k - \frac{{1}}{{{root}}} \nabla f(x_k)"
    return given, rf"\min_{{0 \le k \le {steps}}} f(x_k) - f(x^*)", Fraction(1, root)


CASES = [(method, steps) for method in (gradient_descent, nesterov) for steps in (1, 5, 10, 20, 30)]
CASES += [(subgradient, steps) for steps in (3, 8, 15, 24)]  # with a rational step size
DOZEN = [(method, steps) for method, steps in CASES if steps < 30]


def goal(given: str, measure: str, bound: Fraction) -> Goal:
    return goal_of(*read_claim([given], rf"{measure} \le {bound}"))


def solved(given: str, measure: str, bound: Fraction) -> float:
    """As the search first asks for it: with the laws of the class between neighbouring points."""
    programme = Programme(Problem(goal(given, measure, bound)), 1, Budget(math.inf))
    return float(bound) * (-programme.target[:-1] @ programme.violation()[1]) / programme.target[-1]


def proved(given: str, measure: str, bound: Fraction) -> bool:
    wanted, prover = goal(given, measure, bound), Prover()
    return bool(prover.prove(wanted, is_thorough=False) or prover.prove(wanted, is_thorough=True))


def in_one_process() -> None:
    pepit_models.worst_case("nesterov", 2), solved(*nesterov(2)), proved(*nesterov(2))  # imports and first calls
    print("| Method | Steps | PEPit | Solved | Ratio | Proved | Ratio |\n| --- |" + " --: |" * 6)
    ratios = []
    for method, steps in CASES:
        given, measure, bound = method(steps)
        expected, theirs = timed(pepit_models.worst_case, method.__name__, steps)
        # Another spelling of the setting for each, so that neither finds it already read.
        value, solving = timed(solved, f"{given}; u_{{{steps}}}: real", measure, bound)
        is_proved, proving = timed(proved, f"{given}; v_{{{steps}}}: real", measure, bound)
        assert is_proved and all(math.isclose(found, bound, rel_tol=1e-3) for found in (expected, value))
        ratios.append((theirs / solving, theirs / proving))
        cells = " | ".join(f"{ours:.3f} s | {theirs / ours:.1f}" for ours in (solving, proving))
        print(f"| {method.__name__.replace('_', ' ')} | {steps} | {theirs:.3f} s | {cells} |", flush=True)
    print("| geometric mean | | | | {:.1f} | | {:.1f} |".format(*map(geometric_mean, zip(*ratios, strict=True))))


def as_whole_processes() -> None:
    blocks = ["<!-- given {} -->\n$$ {} \\le {} $$\n".format(*method(steps)) for method, steps in DOZEN]
    with TemporaryDirectory() as folder:
        (notes := Path(folder, "bounds.md")).write_text("\n".join(blocks))
        ours = cost_of(sys.executable, "-m", "lemmata", "check", notes).wall
    theirs = cost_of(sys.executable, pepit_models.__file__, *(f"{m.__name__}:{steps}" for m, steps in DOZEN)).wall
    print(f"\n{len(DOZEN)} bounds. PEPit: {theirs:.1f} s. `lemmata check`: {ours:.1f} s. Ratio: {theirs / ours:.1f}.")


if __name__ == "__main__":
    with room():
        in_one_process()
    as_whole_processes()
