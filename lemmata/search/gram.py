"""The SDP over the Gram matrix whose solution is the worst case of a bound, and its rounding to rationals."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from scipy import sparse
from sympy import QQ

from lemmata.errors import TooMuchWork
from lemmata.proof.finding.citing import STRONGEST, Selection
from lemmata.proof.finding.offering import offers
from lemmata.proof.finding.scaling import Flat, Units
from lemmata.proof.finding.solver import Budget, minimize, triangle, unpacked
from lemmata.proof.finding.wording import Wording
from lemmata.proof.trusted.forms import Atom, Form
from lemmata.proof.trusted.goal import Unsupported
from lemmata.proof.trusted.problem import Problem
from lemmata.proof.trusted.ratios import Ratio
from lemmata.settings.evaluation import Evaluator
from lemmata.settings.instances import Instances
from lemmata.settings.numbers import Array, rational
from lemmata.settings.setting import Setting

MAX_VECTORS = 45
LEAST_VIOLATION = 1e-9
Data = dict[Atom, Array]


class Programme:
    """Unknowns: the Gram matrix, packed as the solver wants it, then the other atoms. All are in their own units."""

    def __init__(self, problem: Problem, reach: int | None, budget: Budget) -> None:
        self.budget, setting = budget, problem.goal.setting
        found = offers(problem, Selection(STRONGEST, reach))
        linear = [offer for offer in found if all(len(m) < 2 and not (m and m[0].square) for m in offer.form)]
        forms = [_numeric(problem, form) for form in (problem.target, *(offer.form for offer in linear))]
        if any(len(monomial) > 1 or monomial and monomial[0].square for monomial in problem.target):
            raise Unsupported("the bound is not linear in the Gram matrix")
        exact = [problem.target, *(offer.form for offer in linear)]
        sizes: list[Flat] = [
            {
                (None, m, ()): QQ(*v.as_integer_ratio()) if isinstance(form[m], Ratio) else form[m]
                for m, v in floats.items()
            }
            for form, floats in zip(exact, forms, strict=True)
        ]
        self.units = Units(problem.lowering, sizes)
        atoms = sorted({monomial[0] for form in forms for monomial in form if monomial})
        self.vectors: list[Atom] = sorted({part for atom in atoms if atom.key[0] == "gram" for part in atom.key[1:]})
        self.scalars = [atom for atom in atoms if atom.key[0] != "gram"]
        if (
            not self.vectors
            or len(self.vectors) > MAX_VECTORS
            or any(v.key[0] not in ("symbol", "gradient", "at") for v in self.vectors)
        ):
            raise Unsupported("the vectors are not free")
        pairs = triangle(len(self.vectors))
        column = {("gram", self.vectors[i], self.vectors[j]): n for n, (i, j) in enumerate(pairs)}
        column |= {atom.key: n for n, atom in enumerate(self.scalars, len(pairs))}
        self.packing = np.array([1 if i == j else 2**-0.5 for i, j in pairs] + [1] * (len(self.scalars) + 1))
        rows = np.zeros((len(forms), len(column) + 1))
        for row, form in zip(rows, forms, strict=True):
            for monomial, value in form.items():
                row[column[monomial[0].key] if monomial else -1] = value * float(self.units(monomial))
        rows *= self.packing / np.abs(rows).max(axis=1, keepdims=True)
        is_equation = np.array([offer.relation == "eq" for offer in linear], dtype=bool)
        self.target, self.equations, self.facts = rows[0], rows[1:][is_equation], rows[1:][~is_equation]
        self.is_homogeneous = not rows[:, -1].any()
        self.trace = np.array([float(i == j) for i, j in pairs] + [0] * len(self.scalars))
        self.origin = next((v for v in self.vectors if setting.symbols.get(v.term) == "minimizer"), self.vectors[0])  # type: ignore

    def violation(self, room_for: float = 0.0) -> tuple[float, Array]:
        """The greatest violation; or, given one to keep, the point with most room in every fact."""
        count, size = len(self.trace), len(self.vectors)
        self.budget.spend(2000 + size**4 / 4 + 40 * size * len(self.facts))
        packed, limit = count - len(self.scalars), 1.0 if self.is_homogeneous else 100.0 * size
        box = np.eye(len(self.scalars), count, packed)
        rows = np.vstack([self.equations[:, :-1], self.facts[:, :-1], -self.target[:-1], -self.trace, box, -box])
        right = [
            *self.equations[:, -1],
            *self.facts[:, -1],
            -self.target[-1] - room_for,
            limit,
            *[10 * limit] * (2 * len(box)),
        ]
        room = np.zeros((len(rows), 1))
        room[len(self.equations) + len(self.facts) * (not room_for) : len(self.equations) + len(self.facts) + 1] = 1
        matrix = sparse.vstack([sparse.csc_matrix(np.hstack([-rows, room])), -sparse.eye(packed, count + 1)])
        cost = np.append(self.trace * 0, -1.0)
        zeros = len(self.equations)
        point = minimize(cost, matrix, np.append(right, np.zeros(packed)), zeros, len(rows) - zeros, [size]).point
        return (point[-1] if point[-1] > LEAST_VIOLATION or room_for else 0.0), point[:-1]

    def candidates(self) -> Iterator[Data]:
        """First the worst case itself in simple fractions, then a point well inside the constraints in decimals."""
        violation, point = self.violation()
        if not violation:
            return
        for is_inside in (False, True):
            point = self.violation(violation / 2)[1] if is_inside else point
            if not np.isfinite(point).all():
                return
            levels, directions = np.linalg.eigh(unpacked(point[: len(point) - len(self.scalars)], len(self.vectors)))
            vectors = (directions * np.sqrt(np.maximum(levels, 0)))[:, ::-1]
            for cutoff, digits in ((1e-5, 3), (1e-9, 5), (1e-12, 8), (0, 12)) if is_inside else ((1e-4, 0),):
                kept = vectors[:, : max(1, (levels > cutoff * levels[-1]).sum())]
                for is_centred in (True, False):
                    yield from self._rounded(kept, point[len(point) - len(self.scalars) :], is_centred, digits)

    def _rounded(self, vectors: Array, scalars: Array, is_centred: bool, digits: int) -> Iterator[Data]:
        if is_centred:  # most claims do not change when all points, or all values, are moved together
            is_point = np.array([atom.key[0] != "gradient" for atom in self.vectors])
            vectors = vectors - np.outer(is_point, vectors[self.vectors.index(self.origin)])
            is_value = np.array([atom.key[0] == "call" for atom in self.scalars], dtype=bool)
            scalars = scalars - is_value * scalars[is_value].min(initial=np.inf) if is_value.any() else scalars
        vectors = np.linalg.qr(vectors.T).R.T
        sizes = np.abs(vectors[np.abs(vectors) > 1e-3 * np.abs(vectors).max()])
        if self.is_homogeneous and len(sizes):
            vectors, scalars = vectors / sizes.min(), scalars / sizes.min() ** 2
        vectors = vectors * np.where(vectors[np.abs(vectors).argmax(axis=0), range(vectors.shape[1])] < 0, -1, 1)
        for tolerance in (1e-15,) if digits else (1e-2, 1e-3, 1e-4):
            tidy = [
                rational(np.round(a, digits) if digits else a * (np.abs(a) > tolerance), tolerance)
                for a in (vectors, scalars)
            ]
            units = {atom: self.units((atom,)) for atom in (*self.vectors, *self.scalars)}
            yield {
                a: v * Fraction(int(u.numerator), int(u.denominator))
                for (a, u), v in zip(units.items(), [*tidy[0], *tidy[1]], strict=True)
            }


def _numeric(problem: Problem, form: Form) -> dict:
    """In floats. Any parameter that is left is a constant, such as a root."""
    if not any(isinstance(value, Ratio) for value in form.values()):
        return {monomial: float(value) for monomial, value in form.items()}
    terms = {monomial: Wording(problem.lowering).coefficient(value) for monomial, value in form.items()}
    if any(term.free for term in terms.values()):
        raise Unsupported("a coefficient is not a number")
    evaluate = Evaluator(Setting(), Instances({}, {}, {}, 1))
    values = {monomial: float(evaluate(term)[0]) for monomial, term in terms.items()}
    if not all(map(np.isfinite, values.values())) or not any(values.values()):
        raise TooMuchWork("a coefficient is out of the range of floats")
    return values
