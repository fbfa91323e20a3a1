"""Polynomials in atoms (vectors, their inner products, function values), with rational functions as coefficients.

In an inner-product space of any dimension, a claim about vectors is such a polynomial in their Gram matrix.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from typing import Any

from sympy import QQ

from lemmata.errors import TooMuchWork
from lemmata.notation.tree import SCALAR, Kind, Term
from lemmata.proof.trusted.ratios import (
    GENERATORS,
    Coefficient,
    Polynomial,
    Ratio,
    expanded,
    lifted,
    places_in,
    ratio,
    without_power,
)

MAX_WORK = 1_500_000


class Sign(IntEnum):
    UNKNOWN = 0
    NONNEGATIVE = 1
    POSITIVE = 2


class Atom(int):
    """An unknown. Atoms are the same if their keys are. `moves_with` has the summation indices that it depends on."""

    key: tuple[Any, ...]
    kind: Kind
    term: Term | None
    moves_with: frozenset[Term]
    sign: Sign
    square: "Form | None"


Monomial = tuple[Atom, ...]
Form = dict[Monomial, Coefficient]  # never changed once it is built; a vector has one vector atom in each monomial


@dataclass(frozen=True)
class Parameter:
    """What a generator of the coefficients' ring stands for."""

    place: int
    key: tuple[Any, ...]
    term: Term
    sign: Sign
    is_natural: bool
    moves_with: frozenset[Term]

    @property
    def value(self) -> Ratio:
        return Ratio(GENERATORS[self.place])


def constant(value: Coefficient) -> Form:
    return {(): value if isinstance(value, Ratio) else QQ(value)} if value else {}


def coefficient_of(form: Form) -> Coefficient | None:
    """The form as a coefficient, if it has no atoms."""
    return form.get((), QQ(0)) if form.keys() <= {()} else None


def combination(parts: Iterable[tuple[Coefficient, Form]]) -> Form:
    total: Form = {}
    for weight, form in parts:
        for monomial, value in form.items() if weight == 1 else [(m, weight * v) for m, v in form.items()]:
            total[monomial] = total[monomial] + value if monomial in total else value
    return {monomial: value for monomial, value in total.items() if value}


def size(form: Form) -> int:
    """Roughly what it costs to compute with."""
    return len(form) + sum([3 * len(v.top) * (1 + len(v.bottom)) - 1 for v in form.values() if type(v) is Ratio])


def frozen(form: Form) -> Hashable:
    return frozenset(form.items())


def fingerprint(form: Form) -> Hashable:
    """Like `frozen`, but only for telling forms apart: a rational's own hash is slow."""
    return frozenset((m, v) if isinstance(v, Ratio) else (m, v.numerator, v.denominator) for m, v in form.items())


class Algebra:
    """The atoms and parameters of one problem, and the operations that need to know them."""

    def __init__(self) -> None:
        self.atoms: dict[Hashable, Atom] = {}
        self.parameters: list[Parameter] = []
        self.work = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise TooMuchWork("it has too many terms")

    def atom(
        self,
        key: tuple[Hashable, ...],
        kind: Kind,
        moves_with: frozenset[Term],
        term: Term | None = None,
        sign: Sign = Sign.UNKNOWN,
        square: Form | None = None,
    ) -> Atom:
        if (atom := self.atoms.get(key)) is None:
            atom = self.atoms[key] = Atom(len(self.atoms))
            atom.key, atom.kind, atom.moves_with = key, kind, moves_with
            atom.term, atom.sign, atom.square = term, sign, square
        return atom

    def parameter(
        self, key: tuple[Hashable, ...], term: Term, sign: Sign, moves_with: frozenset[Term], is_natural: bool = False
    ) -> Ratio:
        if known := next((parameter for parameter in self.parameters if parameter.key == key), None):
            return known.value
        if len(self.parameters) == len(GENERATORS):
            raise TooMuchWork("it has too many parameters")
        self.parameters.append(Parameter(len(self.parameters), key, term, sign, is_natural, moves_with))
        return self.parameters[-1].value

    def moves_with(self, *forms: Form) -> frozenset[Term]:
        atoms = [atom for form in forms for monomial in form for atom in monomial]
        parameters = [self.parameters[place] for form in forms for value in form.values() for place in places_in(value)]
        return frozenset().union(*(atom.moves_with for atom in atoms), *(known.moves_with for known in parameters))

    def gram(self, left: Atom, right: Atom) -> Atom:
        adjoints = [atom.key[0] == "mul" and atom.key[1].key[0] == "transpose" for atom in (left, right)]
        if sum(adjoints) == 1:  # <Aᵀu, v> is <u, Av>
            (_, transposed, vector), other = (left.key, right) if adjoints[0] else (right.key, left)
            matrix = transposed.key[1]
            image = self.atom(("mul", matrix, other), vector.kind, matrix.moves_with | other.moves_with)
            left, right = vector, image
        key = ("gram", min(left, right), max(left, right))
        if (atom := self.atoms.get(key)) is not None:
            return atom
        sign = Sign.NONNEGATIVE if left == right else Sign.UNKNOWN
        return self.atom(key, SCALAR, left.moves_with | right.moves_with, sign=sign)

    def times(self, left: Form, right: Form) -> Form:
        """The product; of two vectors, the inner product."""
        self.spend(size(left) * size(right) // 4)
        if left.keys() == {()} or right.keys() == {()}:
            return combination([(left[()], right) if left.keys() == {()} else (right[()], left)])
        total: Form = {}
        for first, a in left.items():
            for second, b in right.items():
                for monomial, c in self._product(first, second):
                    value = a * b if c is None else a * b * c
                    total[monomial] = total[monomial] + value if monomial in total else value
        return {monomial: value for monomial, value in total.items() if value}

    def _product(self, left: Monomial, right: Monomial) -> Iterable[tuple[Monomial, Coefficient | None]]:
        if len(left) == len(right) == 1 and left[0].kind.name == right[0].kind.name == "vector":
            return [((self.gram(left[0], right[0]),), None)]
        atoms = [*left, *right]
        if len(vectors := [atom for atom in atoms if atom.kind.name == "vector"]) == 2:
            atoms = [*(atom for atom in atoms if atom.kind.name != "vector"), self.gram(*vectors)]
        roots = [atom for atom in left if atom.square is not None and atom in right]
        rest = tuple(sorted(atom for atom in atoms if atom not in roots))
        return (
            reduce(self.times, (root.square or {} for root in roots), {rest: QQ(1)}).items()
            if roots
            else [(rest, None)]
        )

    def polynomial_sign(self, polynomial: Polynomial) -> Sign:
        """What the signs of its terms show, and no more."""
        best = Sign.NONNEGATIVE
        for powers, value in polynomial.items():
            signs = [(self.parameters[place].sign, power) for place, power in enumerate(powers) if power]
            if value < 0 or any(sign == Sign.UNKNOWN and power % 2 for sign, power in signs):
                return Sign.UNKNOWN
            if all(sign == Sign.POSITIVE for sign, _ in signs):
                best = Sign.POSITIVE
        return best

    def sign(self, value: Coefficient) -> Sign:
        """The sign of a coefficient, wherever it is defined."""
        if not isinstance(value, Ratio):
            return Sign.POSITIVE if value > 0 else Sign.NONNEGATIVE if value == 0 else Sign.UNKNOWN
        if any(count % 2 and not self.polynomial_sign(factor) for factor, count in value.bottom):
            return Sign.UNKNOWN
        return self.polynomial_sign(value.top)

    def is_defined(self, value: Coefficient) -> bool:
        """Whether its denominator vanishes nowhere."""
        return all(self.polynomial_sign(factor) == Sign.POSITIVE for factor, _ in lifted(value).bottom)

    def form_sign(self, form: Form) -> Sign:
        for monomial, value in form.items():
            if not self.sign(value) or any(not atom.sign and monomial.count(atom) % 2 for atom in monomial):
                return Sign.UNKNOWN
        return self.sign(form.get((), QQ(0)))

    def common_denominator(self, *forms: Form) -> Coefficient:
        """A multiple of every denominator that is positive wherever the forms are defined."""
        factors: dict[Polynomial, int] = {}
        for value in (value for form in forms for value in form.values() if isinstance(value, Ratio)):
            for factor, count in value.bottom:
                factors[factor] = max(factors.get(factor, 0), count + (count % 2 and not self.polynomial_sign(factor)))
        return ratio(expanded(factors)) if factors else QQ(1)

    def roots(self) -> list[tuple[int, int, Polynomial]]:
        """The place, degree and radicand of each root of a polynomial. Later ones come first: they may hold others."""
        roots = [known for known in reversed(self.parameters) if known.key[0] == "root"]
        return [(root.place, root.key[2], lifted(root.key[1]).top) for root in roots if not lifted(root.key[1]).bottom]

    def reduced(self, form: Form) -> Form:
        """The same form, with no root raised to its degree."""
        for root in self.roots():
            form = {monomial: without_power(value, *root) for monomial, value in form.items()}
        return {monomial: value for monomial, value in form.items() if value}

    def cleared(self, form: Form) -> Form:
        """A polynomial with the sign of the form."""
        return self.reduced(combination([(self.common_denominator(form), form)]))
