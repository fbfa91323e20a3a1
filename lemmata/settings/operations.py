"""The operators whose value needs only the values of their operands."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from lemmata.errors import Undecided
from lemmata.notation.build import TWO
from lemmata.notation.tree import Term
from lemmata.settings import numbers
from lemmata.settings.numbers import Array

FOLDS: dict[str, Callable[..., Array]] = {
    "sum": np.add,
    "product": np.multiply,
    "least": numbers.minimum,
    "greatest": numbers.maximum,
}
FOLDS |= {"add": np.add, "min": numbers.minimum, "max": numbers.maximum, "cap": np.logical_and, "cup": np.logical_or}
_PLAIN: dict[str, Callable[..., Array]] = {"neg": np.negative, "abs": np.abs, "complement": np.logical_not}
_PLAIN |= {op: getattr(numbers, op) for op in ("sqrt", "exp", "log", "sin", "cos", "floor", "ceil", "binomial")}


def operate(term: Term, values: list[Array], is_exact: bool) -> Array:
    if term.op in FOLDS:
        return reduce(FOLDS[term.op], values)
    if term.op in _PLAIN:
        return _PLAIN[term.op](*values)
    match term.op, values:
        case "mul", [left, right] if left.ndim == 3 and right.ndim > 1:
            return left @ right if right.ndim == 3 else (left @ right[:, :, None])[:, :, 0]
        case "mul", [left, right]:
            return spread(left, right) * spread(right, left)
        case "div", [top, bottom]:
            return numbers.divide(top, spread(bottom, top))
        case "pow", [base, exponent]:
            return base * base if term.args[1] is TWO else numbers.power(base, exponent)
        case "outer", [left, right]:
            return left[:, :, None] * right[:, None, :]
        case "inner", [left, right]:
            return (left * right).sum(axis=1)
        case "norm", [array]:
            return _norm(array, term.label)
        case "transpose", [array]:
            return array.swapaxes(1, -1)
        case "size", [mask]:
            return mask.sum(axis=1).astype(object if is_exact else float)
        case "restrict", [vector, mask]:
            return vector * mask.astype(int)
    raise Undecided("an order of growth has no value")


def spread(values: Array, like: Array) -> Any:
    return values if values.ndim >= like.ndim else values.reshape(values.shape + (1,) * (like.ndim - values.ndim))


def _norm(array: Array, which: str) -> Array:
    if array.ndim == 3 and which == "2":
        return numbers.sqrt(np.abs(numbers.eigenvalues(array.swapaxes(1, 2) @ array)[:, -1]))
    entries = array.reshape(len(array), -1)
    if which == "0":
        return (entries * 0).sum(axis=1) + (entries != 0).sum(axis=1)
    if which in ("1", "inf"):
        return np.abs(entries).sum(axis=1) if which == "1" else numbers.largest(np.abs(entries))
    return numbers.sqrt((entries * entries).sum(axis=1))
