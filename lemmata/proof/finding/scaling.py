"""Scales a problem for the solver. The certificate is scaled back, so the claim keeps all of its parameters."""

from collections.abc import Hashable, Iterable
from functools import cache
from math import isqrt
from typing import Any

from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from lemmata.errors import Undefined
from lemmata.notation.tree import family
from lemmata.proof.trusted.forms import Atom, Form, Monomial, Sign, coefficient_of
from lemmata.proof.trusted.goal import Unsupported
from lemmata.proof.trusted.lowering import Lowering
from lemmata.proof.trusted.ratios import Ratio, lifted

Rational = Any
Powers = tuple[int, ...]
Place = tuple[Hashable, Monomial, Powers]  # which identity, which atoms, and which powers of the parameters
Flat = dict[Place, Rational]
Grading = dict[Hashable, Rational]
_ONE = QQ(1)


def flattened(parts: dict[Hashable, Form], count: int) -> Flat:
    """Forms without denominators, as one polynomial."""
    return {
        (tag, monomial, powers[:count]): factor
        for tag, form in parts.items()
        for monomial, value in form.items()
        for powers, factor in (value.top.items() if isinstance(value, Ratio) else [((0,) * count, value)])
    }


def factors(monomial: Monomial) -> list[Atom]:
    """An inner product scales as its two vectors, and a mean as what it averages."""
    found = []
    for atom in monomial:
        if atom.key[0] == "gram":
            found += factors(atom.key[1:])
        elif atom.key[0] == "mean" and (inside := next(iter(atom.key[3])))[1] == 1:
            found += factors(inside[0])
        else:
            found.append(atom)
    return found


def _degrees(place: Place) -> dict[Hashable, int]:
    tag, monomial, powers = place
    degrees: dict[Hashable, int] = {("tag", tag): 1} | {("power", n): power for n, power in enumerate(powers) if power}
    for atom in factors(monomial):
        degrees["atom", atom] = degrees.get(("atom", atom), 0) + 1
    return degrees


def grade(place: Place, grading: Grading) -> Rational:
    return sum((count * grading.get(name, 0) for name, count in _degrees(place).items()), QQ(0))


def symmetries(lowering: Lowering, polynomials: list[Flat], tied: set[int]) -> dict[int, Grading]:
    """Positive parameters that only set a scale, such as L, each with the degrees that make everything homogeneous."""
    used = {n for flat in polynomials for _, _, powers in flat for n, power in enumerate(powers) if power}
    scales = [n for n in sorted(used - tied, reverse=True) if lowering.parameters[n].sign == Sign.POSITIVE]
    if not scales:
        return {}
    count = len(lowering.parameters)
    for atom in {atom for flat in polynomials for _, monomial, _ in flat for atom in monomial if atom.square}:
        if any(lifted(value).bottom for value in atom.square.values()):  # type: ignore[union-attr]
            return {}
        polynomials = [*polynomials, flattened({None: {(atom, atom): QQ(1)} | atom.square}, count)]  # type: ignore
    differences, degrees = set(), cache(_degrees)
    for first, *others in (list(map(degrees, flat)) for flat in polynomials if flat):
        for other in others:
            names = [*first, *(name for name in other if name not in first)]
            differences.add(tuple((n, gap) for n in names if (gap := first.get(n, 0) - other.get(n, 0))))
    differences |= {((("power", n), 1),) for n in tied}
    names = sorted({name for row in differences for name, _ in row} - {("power", n) for n in scales}, key=str)
    names += [("power", n) for n in scales]
    column = {name: n for n, name in enumerate(names)}
    rows = [{column[name]: QQ(gap) for name, gap in row} for row in differences if row]
    reduced, pivots = DomainMatrix(dict(enumerate(rows)), (len(rows), len(names)), QQ).rref(method="GJ")
    solved = {names[pivots[n]]: row for n, row in reduced.to_sdm().items()}
    return {
        n: {("power", n): QQ(1)} | {name: -row.get(column["power", n], 0) for name, row in solved.items()}
        for n in scales
        if ("power", n) not in solved
    }


class Units:
    """The natural size of each atom: a gradient of a function with L = 10⁴ is measured in units of 10⁴."""

    def __init__(self, lowering: Lowering, polynomials: Iterable[Flat]) -> None:
        self.lowering, self.length, self.known = lowering, QQ(1), dict[Atom, Rational]()
        polynomials = list(polynomials)
        for flat in polynomials:
            self._learn_length(flat)
        for atom in {
            atom for monomial in {m for flat in polynomials for _, m, _ in flat} for atom in factors(monomial)
        }:
            if (unit := self._natural(atom)) is not None:
                self.known[atom] = unit
        for flat in sorted(polynomials, key=len):
            self._balance(flat)

    def __call__(self, monomial: Monomial) -> Rational:
        unit = _ONE
        for atom in factors(monomial):
            unit *= self.known.get(atom, _ONE)
        return unit

    def _learn_length(self, flat: Flat) -> None:
        """A hypothesis such as |x - y|² ≤ 100 sets the unit of length."""
        if all(monomial for _, monomial, _ in flat):
            return
        sizes = {monomial: abs(value) for (_, monomial, _), value in flat.items()}
        squares = [size for monomial, size in sizes.items() if len(factors(monomial)) == 2 == 2 * len(monomial)]
        is_about_points = all(atom.key[0] == "symbol" for monomial in sizes for atom in factors(monomial))
        if () in sizes and squares and is_about_points:
            self.length = _root(sizes[()] / min(squares))

    def _natural(self, atom: Atom) -> Rational | None:
        if atom.key[0] not in ("call", "gradient") or atom.term is None:
            return self.length if atom.kind.name == "vector" else None
        of = self.lowering.setting.functions[family(atom.term.args[0])]
        slope = QQ(1)
        for bound, length in ((of.lower, self.length), (of.slope, 1), (of.upper, self.length)):
            try:
                value = coefficient_of(self.lowering(bound)) if bound else None
            except (Unsupported, Undefined):
                value = None
            if value and not isinstance(value, Ratio):
                slope = abs(value) * length
        return slope * self.length if atom.key[0] == "call" else slope

    def _balance(self, flat: Flat) -> None:
        """Any other atom gets the size of the terms beside which it first stands."""
        if all(len(m) != 1 or m[0].key[0] == "gram" or m[0] in self.known for _, m, _ in flat):
            return
        sized = [abs(v) * self(m) for (_, m, _), v in flat.items() if all(a in self.known for a in factors(m))]
        for (_, monomial, _), value in flat.items():
            if len(monomial) == 1 and monomial[0].key[0] != "gram" and monomial[0] not in self.known:
                square = [abs(c) * self(m) for m, c in (monomial[0].square or {}).items() if not isinstance(c, Ratio)]
                if square or sized:
                    self.known[monomial[0]] = _root(max(square)) if square else max(sized) / abs(value)


def _root(value: Rational) -> Rational:
    """The square root if it is rational, and otherwise a power of two near it."""
    root = QQ(isqrt(value.numerator), isqrt(value.denominator))
    if root * root == value:
        return root
    return QQ(2) ** ((value.numerator.bit_length() - value.denominator.bit_length()) // 2)
