"""The worst cases in PEPit. As a script, it solves those that its arguments name, such as `nesterov:5`."""

import math
import sys

from PEPit import PEP
from PEPit.functions import ConvexLipschitzFunction, SmoothConvexFunction


def worst_case(method: str, steps: int) -> float:
    problem, is_smooth = PEP(), method != "subgradient"
    if is_smooth:
        f = problem.declare_function(SmoothConvexFunction, L=1)
    else:
        f = problem.declare_function(ConvexLipschitzFunction, M=1)
    best, x = f.stationary_point(), problem.set_initial_point()
    problem.set_initial_condition((x - best) ** 2 <= 1)
    y = x
    for k in range(steps):
        if not is_smooth:
            problem.set_performance_metric(f(x) - f(best))
        before, x = x, y - f.gradient(y) / (1 if is_smooth else math.isqrt(steps + 1))
        y = x + k / (k + 3) * (x - before) if method == "nesterov" else x
    problem.set_performance_metric(f(x) - f(best))
    return problem.solve(solver="CLARABEL", verbose=0)


if __name__ == "__main__":
    for name, _, count in (argument.partition(":") for argument in sys.argv[1:]):
        print(worst_case(name, int(count)))
