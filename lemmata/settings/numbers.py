"""One arithmetic on two sorts of array: floats, which propose, and objects, which confirm.

An exact array holds `Fraction`s, and `Ball`s where a value is irrational. Where a value is undefined,
a float array holds NaN, and exact arithmetic raises `Undefined`.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from typing import Any

import flint
import numpy as np

from lemmata.errors import TooClose, TooMuchWork, Undecided, Undefined

Array = np.ndarray[Any, Any]
PRECISION = 512
MAX_BITS = 20_000  # a longer fraction carries on as a ball
MAX_EXPONENT = 2**40


class Ball:
    """A real number that is only known to lie in a narrow interval. A comparison is right, or raises `Undecided`."""

    def __init__(self, value: "Exact | flint.arb", radius: Fraction | int = 0) -> None:
        with flint.ctx.workprec(PRECISION):
            if isinstance(value, int | Fraction):
                value = flint.arb(flint.fmpq(value.numerator, value.denominator))
            elif not isinstance(value, Ball | flint.arb):
                raise TypeError(f"{value!r} is not an exact number")
            self.arb: flint.arb = value.arb if isinstance(value, Ball) else value
            if radius:
                self.arb += flint.arb(0, Ball(radius).arb.upper())
        if not self.arb.is_finite():
            raise Undecided("an interval has grown too wide")

    def through(self, function: Callable[..., flint.arb], *others: "Exact") -> "Ball":
        with flint.ctx.workprec(PRECISION):
            return Ball(function(self.arb, *(Ball(other).arb for other in others)))

    def sign(self, other: "Exact" = 0) -> int:
        gap = (self - other).arb
        if gap > 0 or gap < 0 or gap.is_zero():
            return int(gap > 0) - int(gap < 0)
        raise TooClose("two values are too close to tell apart")

    def ends(self) -> tuple[Fraction, Fraction]:
        parts = [part.man_exp() for part in (self.arb.mid(), self.arb.rad())]
        if any(abs(exponent) > MAX_BITS for _, exponent in parts):
            raise Undecided("a value is too large or too small to write out")
        middle, radius = (int(mantissa) * Fraction(2) ** int(exponent) for mantissa, exponent in parts)
        return middle - radius, middle + radius

    @staticmethod
    def _operator(function: Callable[..., Any], compares: bool = False) -> Callable[["Ball", Any], Any]:
        def method(self: "Ball", other: Any) -> Any:
            if isinstance(other, np.ndarray):
                return NotImplemented
            if function is operator.mul and isinstance(other, int | Fraction) and other == 0:
                return Fraction(0)
            return function(self.sign(other), 0) if compares else self.through(function, other)

        return method

    __add__ = __radd__ = _operator(operator.add)
    __mul__ = __rmul__ = _operator(operator.mul)
    __sub__, __rsub__ = _operator(operator.sub), _operator(lambda a, b: b - a)
    __truediv__, __rtruediv__ = _operator(operator.truediv), _operator(lambda a, b: b / a)
    __lt__, __le__ = _operator(operator.lt, True), _operator(operator.le, True)
    __gt__, __ge__ = _operator(operator.gt, True), _operator(operator.ge, True)
    __eq__ = _operator(operator.eq, True)

    def __neg__(self) -> "Ball":
        return self.through(operator.neg)

    def __abs__(self) -> "Ball":
        return self.through(abs)

    def __float__(self) -> float:
        return float(self.arb)

    def __repr__(self) -> str:
        return f"Ball({self.arb.str(10)})"


Exact = Fraction | int | Ball


def is_exact(values: Any) -> bool:
    return np.asarray(values).dtype == object


def exactly(values: Any) -> Array:
    """An exact array. Floats are refused: a rounded value must never pass for an exact one."""

    def convert(value: Any) -> Exact:
        if type(value) is Fraction:
            return Ball(value) if _bits(value) > MAX_BITS else value
        return Fraction(int(value)) if isinstance(value, int | np.integer) else Ball(value)

    return np.asarray(np.frompyfunc(convert, 1, 1)(np.asarray(values, dtype=object)), dtype=object)


def rational(values: Any, tolerance: float = 1e-13) -> Array:
    """Simple fractions within a relative tolerance of the floats. They are new values, to be checked afresh."""

    def convert(value: float) -> Fraction:
        exact, limit = Fraction(float(value)), 1
        if exact.denominator == 1:
            return exact
        while abs(float(simple := exact.limit_denominator(limit)) - value) > tolerance * abs(value):
            limit = max(10, limit * limit if limit > 10**20 else limit * 10)
        return simple

    return np.asarray(np.frompyfunc(convert, 1, 1)(values), dtype=object)


def rational_unit(vector: Array, tolerance: float = 1e-13) -> Array:
    """A rational vector of length exactly 1 near this direction, by stereographic projection."""
    unit = vector.astype(float) / np.linalg.norm(vector.astype(float))
    pole = int(np.abs(unit).argmax())
    plane = rational(
        np.where((np.arange(len(unit)) == pole) | (np.abs(unit) < tolerance), 0, unit / (1 + abs(unit[pole]))),
        tolerance,
    )
    height = (plane * plane).sum()
    result = 2 * plane / (1 + height)
    result[pole] = (1 - height) / (1 + height) * (1 if unit[pole] > 0 else -1)
    return result


def _bits(value: Fraction | int) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _elementwise(in_floats: Callable[..., Array], in_exact: Callable[..., Exact]) -> Callable[..., Array]:
    def function(*arguments: Any) -> Array:
        for argument in arguments:
            if np.asarray(argument).dtype.hasobject:
                return np.frompyfunc(in_exact, len(arguments), 1)(*arguments)
        return in_floats(*arguments)

    return function


def _divide(top: Exact, bottom: Exact) -> Exact:
    if bottom == 0:
        raise Undefined("division by zero")
    return top / (Fraction(bottom) if isinstance(bottom, int) else bottom)


def _exp(value: Exact) -> Exact:
    if abs(float(Ball(value))) > MAX_EXPONENT:
        raise TooMuchWork("a number in it is astronomically large or small")
    return Fraction(1) if not isinstance(value, Ball) and value == 0 else Ball(value).through(flint.arb.exp)


def _log(value: Exact) -> Exact:
    if value <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return Fraction(0) if not isinstance(value, Ball) and value == 1 else Ball(value).through(flint.arb.log)


def _power(base: Exact, exponent: Exact) -> Exact:
    """As usual, 0^0 = 1, and a negative base has only whole powers."""
    if not isinstance(exponent, Ball) and exponent.denominator == 1:
        if exponent < 0:
            return _divide(1, _power(base, -exponent))
        if not isinstance(base, Ball) and (base in (0, 1, -1) or exponent * _bits(base) <= MAX_BITS):
            return Fraction(base) ** int(exponent)
        if exponent > MAX_EXPONENT:
            raise TooMuchWork("a number in it is astronomically large or small")
        return base * base if exponent == 2 else Ball(base).through(lambda ball: ball ** int(exponent))
    if base == 0 and exponent > 0:
        return Fraction(0)
    if base <= 0:
        raise Undefined("a root of a negative number")
    if not isinstance(base, Ball) and not isinstance(exponent, Ball) and exponent.denominator <= MAX_BITS:
        root = Fraction(*(int(flint.fmpz(part).root(exponent.denominator)) for part in base.as_integer_ratio()))
        if root**exponent.denominator == base:
            return _power(root, exponent.numerator)
    return _exp(exponent * _log(base))


def _floor(value: Exact) -> Exact:
    floors = {math.floor(end) for end in (value.ends() if isinstance(value, Ball) else [value])}
    if len(floors) > 1:
        raise Undecided("a value is too close to a whole number")
    return Fraction(floors.pop())


def _larger(left: Exact, right: Exact) -> Exact:
    try:
        return left if left >= right else right
    except Undecided:
        return Ball(left).through(flint.arb.max, right)


def _binomial(n: Exact, k: Exact) -> Exact:
    if isinstance(n, Ball) or isinstance(k, Ball) or n.denominator * k.denominator != 1 or n < 0:
        raise Undefined("a binomial coefficient of numbers that are not natural")
    if min(k, n - k) > MAX_BITS:
        raise TooMuchWork("a number in it is astronomically large or small")
    return Fraction(math.comb(int(n), int(k)) if k >= 0 else 0)


def _float_binomial(n: float, k: float) -> float:
    if not (n >= 0 and n % 1 == 0 and k % 1 == 0 and n <= 1000):
        return math.nan
    return float(math.comb(int(n), int(k))) if k >= 0 else 0.0


def _at_zero(value: int, function: Callable[..., flint.arb]) -> Callable[[Exact], Exact]:
    return lambda x: Fraction(value) if not isinstance(x, Ball) and x == 0 else Ball(x).through(function)


def _float_power(base: Array, exponent: Array) -> Array:
    undefined = np.isnan(base) | np.isnan(exponent) | (base == 0) & (exponent < 0)
    return np.where(undefined, np.nan, np.power(base, exponent))


divide = _elementwise(lambda top, bottom: top / np.where(bottom == 0, np.nan, bottom), _divide)
power = _elementwise(_float_power, _power)
sqrt = _elementwise(np.sqrt, lambda value: _power(value, Fraction(1, 2)))
exp = _elementwise(np.exp, _exp)
log = _elementwise(lambda values: np.log(np.where(values > 0, values, np.nan)), _log)
sin = _elementwise(np.sin, _at_zero(0, flint.arb.sin))
cos = _elementwise(np.cos, _at_zero(1, flint.arb.cos))
floor = _elementwise(np.floor, _floor)
ceil = _elementwise(np.ceil, lambda value: -_floor(-value))
maximum = _elementwise(np.maximum, _larger)
minimum = _elementwise(np.minimum, lambda left, right: -_larger(-left, -right))
binomial = _elementwise(np.vectorize(_float_binomial, otypes=[float]), _binomial)


def largest(values: Array) -> Array:
    """The maximum over the last axis."""
    return np.asarray(np.frompyfunc(_larger, 2, 1).reduce(values, axis=-1) if is_exact(values) else values.max(axis=-1))


def eigenvalues(matrices: Array) -> Array:
    """In ascending order, for a stack of symmetric matrices. Those of other matrices are undefined."""
    if is_exact(matrices):
        return np.array([_exact_eigenvalues(matrix) for matrix in matrices], dtype=object)
    size = np.abs(matrices).max(axis=(1, 2))
    usable = np.abs(matrices - matrices.transpose(0, 2, 1)).max(axis=(1, 2)) <= 1e-9 * size
    found = np.linalg.eigvalsh(np.where(usable[:, None, None], matrices, 0))
    found = np.where(np.abs(found) < 1e-13 * size[:, None], 0, found)
    # A small entry of a diagonal matrix is no rounding error, however large the others are.
    diagonals = matrices.diagonal(axis1=1, axis2=2)
    is_diagonal = np.count_nonzero(matrices, axis=(1, 2)) == np.count_nonzero(diagonals, axis=1)
    return np.where(usable[:, None], np.where(is_diagonal[:, None], np.sort(diagonals), found), np.nan)


def _exact_eigenvalues(matrix: Array) -> list[Exact]:
    if np.all(matrix[~np.eye(len(matrix), dtype=bool)] == 0):
        entries = list(matrix.diagonal())
        for i, j in combinations(range(len(entries)), 2):  # unlike `sorted`, this bears two balls that overlap
            entries[i], entries[j] = -_larger(-entries[i], -entries[j]), _larger(entries[i], entries[j])
        return entries
    if np.any(matrix - matrix.T > 0):
        raise Undefined("the eigenvalues of a matrix that is not symmetric")
    if any(isinstance(entry, Ball) for entry in matrix.flat):
        raise Undecided("the eigenvalues of a matrix with irrational entries")
    rationals = [flint.fmpq(entry.numerator, entry.denominator) for entry in matrix.flat]
    found: list[Exact] = []
    with flint.ctx.workprec(PRECISION):
        for factor, count in flint.fmpq_mat(*matrix.shape, rationals).charpoly().factor()[1]:
            if factor.degree() == 1:
                root = -factor[0] / factor[1]
                found += [Fraction(int(root.p), int(root.q))] * count
            else:
                found += [Ball(root.real) for root, _ in factor.complex_roots()] * count
    return sorted(found, key=lambda value: value.ends()[0] if isinstance(value, Ball) else value)
