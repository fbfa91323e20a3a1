"""The value of a term on a batch of instances. The same code runs on floats and on exact numbers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial, reduce

import numpy as np

from lemmata.errors import TooMuchWork, Undecided, Undefined
from lemmata.notation.build import TWO
from lemmata.notation.tree import BINDERS, SCALAR, Kind, Term, substitute, symbol
from lemmata.settings import matrices, numbers, quadrature, regions
from lemmata.settings.classes import FunctionClass
from lemmata.settings.instances import Instances
from lemmata.settings.members import Bounds, Member, Shaped, component
from lemmata.settings.numbers import Array, Ball, exactly
from lemmata.settings.operations import FOLDS, operate, spread
from lemmata.settings.setting import Setting

MAX_STEPS = 5000  # terms of a sum, or steps of a recurrence, times those of the sums around it
MAX_VARYING_STEPS = 300  # where instances differ in their number of steps, longer ones are left out
_NUMERIC = ("number", "vector", "matrix")
_ORDERS = {"call": 0, "gradient": 1, "hessian": 2}

Indices = dict[Term, int]


class Evaluator:
    """`jitter` shakes the last digits of every float, which shows how much of a result is rounding error."""

    def __init__(self, setting: Setting, instances: Instances, jitter: np.random.Generator | None = None) -> None:
        self.setting, self.instances, self.jitter = setting, instances, jitter
        self.known: dict[tuple, Array] = {}
        self.costly = instances.costly if jitter is None else {}
        self.load = 1

    def __call__(self, term: Term, indices: Indices | None = None) -> Array:
        indices = indices or {}
        key = (term, *[pair for pair in indices.items() if pair[0] in term.free]) if indices else (term,)
        is_shared = len(key) == 1 and term.op in BINDERS  # a whole sum, computed once for all the claims of a setting
        store = self.costly if is_shared or term.op == "kernel" else self.known
        if (value := store.get(key)) is None:
            if is_shared:
                with self.loaded(1):
                    value = self.compute(term, {})
            else:
                value = self.compute(term, indices)
            if self.instances.is_exact and term.kind.name in _NUMERIC:
                value = exactly(value)
            elif self.jitter is not None and term.kind.name in _NUMERIC:
                shaken = value * (1 + 1e-13 * self.jitter.standard_normal(value.shape))
                value = np.where(value == np.rint(value), value, shaken)
            store[key] = value
        return value

    def filled(self, value: Fraction | int, kind: Kind = SCALAR) -> Array:
        shape = (self.instances.count, *(self.instances.shape(kind) if kind.dims else ()))
        if self.instances.is_exact:
            return np.full(shape, Fraction(value), dtype=object)
        try:
            return np.zeros(shape) + float(value)
        except OverflowError:
            return np.zeros(shape) + np.inf

    def undefined(self, kind: Kind, cause: str) -> Array:
        if self.instances.is_exact:
            raise Undefined(cause)
        return self.filled(0, kind) + np.nan

    def compute(self, term: Term, indices: Indices) -> Array:
        args = term.args
        match term.op:
            case "number":
                return self.filled(term.label)
            case "symbol":
                size = self.instances.dimensions.get(term)
                return self.instances.values[term] if size is None else self.filled(size)
            case "variable":
                return self.filled(indices[term])
            case "zero" | "identity":
                zero = self.filled(0, term.kind)
                return zero if term.op == "zero" else zero + np.eye(zero.shape[1], dtype=int)
            case "named":
                return self(args[0], indices)
            case "at":
                return self.pick(args[1], indices, term.kind, partial(self.term_of, args[0]))
            case "call" | "gradient" | "hessian":
                applied = partial(self.applied, term, self(args[1], indices))
                return self.of_function(args[0], indices, term.kind, applied)
            case "argmin":
                return self.least_point(term, indices)
            case "integral":
                return self.integral(term, indices)
            case "mean":
                total = self.folded(term, indices, np.add, partial(self, args[3]))
                return total / spread(self(args[2], indices), total)
            case "sum" | "product" | "least" | "greatest":
                return self.folded(term, indices, FOLDS[term.op], partial(self, args[3]))
            case "pow" if _is_an_even_power_of_a_length(term):
                entries = self(args[0].args[0], indices)  # no root is taken, so that the value stays rational
                squared = (entries * entries).sum(axis=1)
                return squared if args[1] is TWO else numbers.power(squared, self.filled(args[1].label / 2))
            case "entry" | "eigenvalue":
                whole = self(args[0], indices)
                parts = whole if term.op == "entry" else numbers.eigenvalues(whole)
                size = parts.shape[1]
                return self.pick(args[1], indices, term.kind, lambda n: parts[:, n - 1] if 1 <= n <= size else None)
            case "matrix_power":
                matrix = self(args[0], indices)
                if (self(args[1], indices) == -1).all():
                    return matrices.inverse(matrix)
                return self.pick(args[1], indices, term.kind, partial(matrices.power, matrix))
            case "kernel":
                return self.from_kernel(term, [self(arg, indices) for arg in args])
        return operate(term, [self(arg, indices) for arg in args], self.instances.is_exact)

    def of_function(self, name: Term, indices: Indices, kind: Kind, compute: Callable[[Member], Array]) -> Array:
        """Something computed from f, or from whichever f_i each instance names."""

        def guarded(key: Term) -> Array:
            if key not in self.instances.members:
                return self.undefined(kind, "an index is out of range")
            try:
                return compute(self.instances.members[key])
            except Undefined as cause:
                return self.undefined(kind, str(cause))

        if name.op == "at":
            return self.pick(name.args[1], indices, kind, lambda place: guarded(component(name.args[0], place)))
        return guarded(name)

    def applied(self, term: Term, points: Array, member: Member) -> Array:
        result = member.evaluate(
            _ORDERS[term.op], points.reshape(len(points), -1), self.instances.values, bool(term.label)
        )
        return result.reshape(len(points)) if term.kind == SCALAR else result

    def least_point(self, term: Term, indices: Indices) -> Array:
        pull, curvature, weight = (self(arg, indices) for arg in term.args[:3])
        function, region = term.args[3:]

        def step(member: Member) -> Array:
            if not isinstance(member, Shaped):
                raise Undecided("a table gives no steps")
            return member.least_point(pull, curvature, weight, self.instances.values)

        if function.op == "number":
            free = numbers.divide(pull, numbers.maximum(curvature, curvature * 0)[:, None])
        else:
            free = self.of_function(function, indices, term.kind, step)
        if region.op == "number":
            return free
        # With a function in it, the sum is separable but not round, so only a box can be projected on.
        return regions.project(self(region, indices), free, boxes_only=function.op != "number")

    def integral(self, term: Term, indices: Indices) -> Array:
        index, first, last, body = term.args
        point = symbol(f"#{index.label}")

        def integrand(rows: Array, values: Array) -> Array:
            repeated = self.instances.rows(rows).with_values({point: values})
            return Evaluator(self.setting, repeated, self.jitter)(substitute(body, {index: point}), indices)

        has_kinks = self.setting.uses(_ORDERS, body)  # halving a range never gets rid of one
        halvings = 0 if has_kinks else quadrature.HALVINGS
        return quadrature.integrate(self(first, indices), self(last, indices), integrand, halvings)

    def bounds(self, of: FunctionClass) -> Bounds:
        lower, upper, slope = (self(bound) if bound else None for bound in (of.lower, of.upper, of.slope))
        return Bounds(lower, upper, slope, [self(point).reshape(self.instances.count, -1) for point in of.minimizers])

    def from_kernel(self, term: Term, inputs: list[Array]) -> Array:
        binding, exact = term.label, self.instances.is_exact
        numeric = term.kind.name in _NUMERIC
        result = np.full(self.filled(0, term.kind).shape, np.nan, dtype=object if exact or not numeric else float)
        usable = np.ones(self.instances.count, dtype=bool)
        for array in inputs:
            if array.dtype == float:
                usable &= np.isfinite(array).reshape(len(array), -1).all(axis=1)
        rows = np.flatnonzero(usable)
        for which in [rows][: len(rows)] if binding.batched else rows:
            try:
                result[which] = binding.kernel(*(array[which] for array in inputs))
            except (Undefined, Undecided):
                if exact:
                    raise
            except np.linalg.LinAlgError as error:
                if exact:
                    raise Undecided("the kernel's linear algebra failed") from error
        return result.astype(bool) if term.kind.name == "set" else result

    def whole_numbers(self, values: Array) -> Array:
        """As floats, with NaN for what is not a whole number or is too far to go."""
        if self.instances.is_exact:
            if any(isinstance(value, Ball) for value in values):
                raise Undecided("an index is not known exactly")
            values = np.array([max(-1e18, min(1e18, v)) if v.denominator == 1 else np.nan for v in values], dtype=float)
        rounded = np.rint(values)
        return np.where(np.abs(values - rounded) <= 1e-9, rounded, np.where(np.isinf(values), values, np.nan))

    def affordable(self, steps: Array) -> Array:
        """Which instances are within the budget. If none is, the formula is."""
        known = steps[~np.isnan(steps)]
        if known.size and known.min() * self.load > MAX_STEPS:
            raise TooMuchWork(f"it needs more than {MAX_STEPS:,} terms of a sum or steps of a recurrence")
        return steps <= max(min(MAX_VARYING_STEPS, MAX_STEPS // self.load), known.min(initial=np.inf))

    def common_value(self, term: Term, indices: Indices) -> int | None:
        """The whole number that an index or a size is in all instances, if that needs no arrays to see."""
        match term.op:
            case "number" if term.label.denominator == 1:
                return term.label.numerator
            case "variable" | "symbol":
                return indices.get(term, self.instances.dimensions.get(term))
            case "add" | "neg":
                parts: list = [self.common_value(part, indices) for part in term.args]
                return None if None in parts else sum(parts) if term.op == "add" else -parts[0]
        return None

    def pick(self, index: Term, indices: Indices, kind: Kind, part: Callable[[int], Array | None]) -> Array:
        """For each instance, the part that its own index names."""
        if (common := self.common_value(index, indices)) is None or abs(common) > MAX_STEPS:
            places = self.whole_numbers(self(index, indices))
            common = int(places[0]) if (places == places[0]).all() and abs(places[0]) <= MAX_STEPS else None
        if common is not None:
            found = part(common)
            return self.undefined(kind, "an index is out of range") if found is None else found
        usable = self.affordable(places) & (places >= 0)
        result = self.filled(0, kind) if usable.all() else self.undefined(kind, "an index is out of range")
        for place in np.unique(places[usable]):
            found = part(int(place))
            chosen = places == place
            result[chosen] = (self.undefined(kind, "an index is out of range") if found is None else found)[chosen]
        return result

    def term_of(self, name: Term, place: int) -> Array | None:
        if (known := self.costly.get((name, place))) is not None:
            return known
        sequence = self.setting.sequences[name]
        if place in sequence.terms:
            return self(sequence.terms[place])
        if sequence.body is None or sequence.index is None:
            drawn = self.instances.values.get(name)
            return drawn[:, place] if drawn is not None and 0 <= place < drawn.shape[1] else None
        if place < sequence.first:
            return None
        start = place  # work forwards from the last known term, so that the stack stays shallow
        while sequence.terms and start > sequence.first + 1 and (name, start - 1) not in self.costly:
            start -= 1
        with self.loaded(max(1, place) if sequence.terms else self.load):
            for step in range(start, place + 1):
                if (name, step) not in self.costly:
                    body = sequence.terms.get(step, sequence.body)
                    self.costly[name, step] = self(body, {sequence.index: step - sequence.offset})
        return self.costly[name, place]

    @contextmanager
    def loaded(self, load: int) -> Iterator[None]:
        """Within it, each term is computed that many times."""
        outer, self.load = self.load, load
        try:
            yield
        finally:
            self.load = outer

    def folded(
        self, term: Term, indices: Indices, fold: Callable[..., Array], body: Callable[[Indices], Array]
    ) -> Array:
        """Runs over every index that some instance needs, and lets each instance take only its own."""
        index, kind = term.args[0], SCALAR if term.op == "all" else term.kind
        start, stop = (self.common_value(end, indices) for end in term.args[1:3])
        if start is not None and stop is not None and 0 < (stop - start + 1) * self.load <= MAX_STEPS:
            with self.loaded(self.load * (stop - start + 1)):
                return reduce(fold, (body(indices | {index: place}) for place in range(start, stop + 1)))
        first, last = (self.whole_numbers(self(end, indices)) for end in term.args[1:3])
        usable = self.affordable(last - first + 1)
        if not self.instances.is_exact:
            usable &= first <= np.min(first[usable], initial=np.inf) + MAX_VARYING_STEPS
        empty = {"sum": 0, "mean": 0, "product": 1, "all": 1}.get(term.op)
        if empty is None:
            usable &= first <= last
        result = self.filled(empty or 0, kind)
        places = range(int(first[usable].min()), int(last[usable].max()) + 1) if usable.any() else range(0)
        with self.loaded(self.load * max(1, len(places))):
            for place in places:
                value = body(indices | {index: place})
                grown = np.where(spread(first == place, value), value, fold(result, value))
                result = np.where(spread((first <= place) & (place <= last), value), grown, result)
        if usable.all():
            return result
        return np.where(spread(usable, result), result, self.undefined(kind, "a range is empty or not whole"))


def _is_an_even_power_of_a_length(power: Term) -> bool:
    base, exponent = power.args
    is_length = base.op == "norm" and base.label == "2" and base.args[0].kind.name == "vector"
    return is_length and exponent.op == "number" and (exponent is TWO or exponent.label % 2 == 0)
