"""Rational functions of a claim's parameters, on sympy's polynomials.

The denominator is kept as its irreducible factors, so that cancelling needs no gcd. A constant is a plain rational.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

from sympy import QQ, ring

from lemmata.errors import TooMuchWork

RING, *GENERATORS = ring("p:24", QQ)
MAX_TERMS = 400

Polynomial = Any  # an element of RING
Coefficient = Any  # an element of QQ, or a Ratio


@dataclass(frozen=True, eq=False)
class Ratio:
    top: Polynomial
    bottom: frozenset[tuple[Polynomial, int]] = frozenset()

    @cached_property
    def _key(self) -> Hashable:
        """Plain numbers, which compare and hash much sooner than sympy's polynomials."""
        return _plain(self.top), frozenset((_plain(factor), count) for factor, count in self.bottom)

    @cached_property
    def places(self) -> frozenset[int]:
        monomials = [*self.top, *(powers for factor, _ in self.bottom for powers in factor)]
        return frozenset(place for powers in monomials for place in compress(range(len(powers)), powers))

    def __eq__(self, other: object) -> bool:
        return self is other or isinstance(other, Ratio) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __add__(self, other: Coefficient) -> Coefficient:
        return _sum(self, lifted(other)) if other else self

    def __mul__(self, other: Coefficient) -> Coefficient:
        if isinstance(other, Ratio):
            return _product(self, other)
        return self if other == 1 else Ratio(self.top.mul_ground(QQ.dtype(other)), self.bottom) if other else QQ(0)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Ratio":
        return Ratio(-self.top, self.bottom)

    def __sub__(self, other: Coefficient) -> Coefficient:
        return self + -other

    def __rsub__(self, other: Coefficient) -> Coefficient:
        return -self + other


def _plain(polynomial: Polynomial) -> Hashable:
    return frozenset((powers, int(value.numerator), int(value.denominator)) for powers, value in polynomial.items())


def lifted(value: Coefficient) -> Ratio:
    return value if isinstance(value, Ratio) else Ratio(RING(QQ(value)))


def ratio(top: Polynomial, bottom: dict[Polynomial, int] | None = None) -> Coefficient:
    """In lowest terms, given the denominator's irreducible factors."""
    if len(top) > MAX_TERMS:
        raise TooMuchWork("a polynomial has too many terms")
    left = {}
    for factor, count in (bottom or {}).items():
        while count and top and not (division := top.div(factor))[1]:
            top, count = division[0], count - 1
        if count and top:
            left[factor] = count
    return top.coeff(1) if top.is_ground and not left else Ratio(top, frozenset(left.items()))


def expanded(factors: dict[Polynomial, int]) -> Polynomial:
    result = RING.one
    for factor, count in factors.items():
        result *= factor**count
    return result


@lru_cache(maxsize=1 << 15)
def _sum(left: Ratio, right: Ratio) -> Coefficient:
    if left.bottom == right.bottom:
        return ratio(left.top + right.top, dict(left.bottom))
    ours, theirs = Counter(dict(left.bottom)), Counter(dict(right.bottom))
    common = ours | theirs
    return ratio(left.top * expanded(common - ours) + right.top * expanded(common - theirs), common)


@lru_cache(maxsize=1 << 15)
def _product(left: Ratio, right: Ratio) -> Coefficient:
    if len(left.top) * len(right.top) > 50 * MAX_TERMS:
        raise TooMuchWork("a polynomial has too many terms")
    return ratio(left.top * right.top, Counter(dict(left.bottom)) + Counter(dict(right.bottom)))


@lru_cache(maxsize=1 << 12)
def factored(value: Coefficient) -> tuple[Any, dict[Polynomial, int]]:
    """A rational, and irreducible factors with their exponents, those of the denominator negative."""
    if not isinstance(value, Ratio):
        return value, {}
    used = [GENERATORS[place] for place in sorted(places_in(Ratio(value.top)))] or GENERATORS[:1]
    if len(value.top) > 60 or max(map(sum, value.top)) > 40:
        raise TooMuchWork("a polynomial is too large to factor")
    scale, factors = value.top.set_ring(RING.clone(symbols=tuple(map(str, used)))).factor_list()
    exponents = {factor.set_ring(RING): count for factor, count in factors}
    return scale, exponents | {factor: -count for factor, count in value.bottom}


def inverse(value: Coefficient) -> Coefficient:
    scale, exponents = factored(value)
    top = expanded({factor: -count for factor, count in exponents.items() if count < 0})
    return ratio(top.mul_ground(1 / QQ(scale)), {factor: count for factor, count in exponents.items() if count > 0})


def raised(value: Coefficient, exponent: int) -> Coefficient:
    if not isinstance(value, Ratio):
        if abs(exponent) * (value.numerator.bit_length() + value.denominator.bit_length() - 2) > 1 << 16:
            raise TooMuchWork("a number is astronomically large or small")
        return QQ(value) ** exponent
    if abs(exponent) > 200:
        raise TooMuchWork("a polynomial has too high a degree")
    result, base = QQ(1), inverse(value) if exponent < 0 else value
    for _ in range(abs(exponent)):
        result = result * base
    return result


def places_in(value: Coefficient) -> frozenset[int]:
    """Which generators it involves."""
    return value.places if isinstance(value, Ratio) else frozenset()


def without_power(value: Coefficient, place: int, degree: int, worth: Polynomial) -> Coefficient:
    """Replaces that power of a generator in the numerator by what it is worth."""
    if not isinstance(value, Ratio) or value.top.degree(place) < degree:
        return value
    top = RING.zero
    for powers, factor in value.top.items():
        times, rest = divmod(powers[place], degree)
        top += RING({(*powers[:place], rest, *powers[place + 1 :]): factor}) * worth**times
    return ratio(top, dict(value.bottom))
