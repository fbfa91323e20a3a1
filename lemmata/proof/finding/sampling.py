"""Numbers for the parameters, at which a proof can be tried cheaply before it is tried for all of them."""

from collections import defaultdict
from functools import cache
from math import prod

import numpy as np
from sympy import QQ

from lemmata.proof.finding.scaling import Flat, Powers, Rational
from lemmata.proof.trusted.lowering import Lowering
from lemmata.settings.numbers import Array

DRAWS = 400
Root = tuple[int, int, dict[Powers, Rational]]


def sample_parameters(
    lowering: Lowering, places: list[int], roots: list[Root], numeric: list[tuple[Flat, str]], target: Flat
) -> list[dict[int, float]]:
    """Two points that meet the facts without atoms. For a target without atoms, the one at which it is least."""
    rng, columns = np.random.default_rng(0), dict[int, Array]()
    for place in places:
        signs = 1 if lowering.parameters[place].sign else rng.choice([-1, 1], DRAWS)
        columns[place] = signs * np.exp(rng.standard_normal(DRAWS) * np.linspace(0.5, 2, DRAWS))

    def total(terms: dict[Powers, Rational]) -> Array:
        parts = (float(c) * prod(columns[n] ** p for n, p in enumerate(powers) if p) for powers, c in terms.items())
        return np.zeros(DRAWS) + sum(parts)

    def is_fixed(terms: dict[Powers, Rational]) -> bool:
        return all(n in columns for powers in terms for n, power in enumerate(powers) if power)

    for place, degree, radicand in reversed(roots):
        if place in columns:
            if not is_fixed(radicand):
                return []
            columns[place] = total(radicand) ** (1 / degree)
    is_met = np.all([np.isfinite(column) for column in columns.values()], axis=0)
    for flat, relation in numeric:
        terms = {powers: value for (_, _, powers), value in flat.items()}
        if len({tag for tag, _, _ in flat}) == 1 and is_fixed(terms):
            is_met &= (total(terms) > 0) & (relation != "eq")
    rows = np.flatnonzero(is_met)
    terms = {powers: value for (_, _, powers), value in target.items()}
    if not any(atoms for _, atoms, _ in target) and is_fixed(terms):
        rows = rows[np.argsort(np.sign(total(terms))[rows], kind="stable")][:1]
    return [{place: float(column[row]) for place, column in columns.items()} for row in rows[:2]]


def evaluated(flats: list[Flat], values: dict[int, float]) -> list[Flat]:
    """What cancels but for rounding is dropped."""

    @cache
    def split(powers: Powers) -> tuple[Powers, float]:
        rest = tuple(0 if n in values else power for n, power in enumerate(powers))
        return rest, prod(value ** powers[n] for n, value in values.items())

    def at_values(flat: Flat) -> Flat:
        terms = defaultdict(list)
        for (tag, atoms, powers), factor in flat.items():
            rest, value = split(powers)
            terms[tag, atoms, rest].append(float(factor) * value)
        sums = {place: sum(parts) for place, parts in terms.items() if abs(sum(parts)) > 1e-13 * max(map(abs, parts))}
        return {place: QQ.dtype(*value.as_integer_ratio()) for place, value in sums.items()}

    return list(map(at_values, flats))
