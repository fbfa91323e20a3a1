"""Fills a plan with random values of the right sorts. `settling` then moves them to where the hypotheses hold."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from lemmata.errors import BadInput
from lemmata.notation import build
from lemmata.notation.layout import lay_out, spell
from lemmata.notation.tree import SCALAR, Kind, Term, sides
from lemmata.search.plans import DIMENSIONS, Plan
from lemmata.settings import regions
from lemmata.settings.instances import Instances
from lemmata.settings.members import Bounds, Member, Parameters, Shaped
from lemmata.settings.numbers import Array
from lemmata.settings.setting import OUTCOME, Setting
from lemmata.settings.shapes import SHAPES

ROWS = 128
MAX_HORIZON = 36  # where there are sequences
MAX_DIMENSION = 300


def given_values(setting: Setting, plan: Plan) -> dict[Term, Array]:
    """What a kernel's strategy drew, by symbol."""
    by_name = {name.label: name for name in setting.symbols}
    values = {}
    for text, drawn in (plan.drawn or {}).items():
        if (name := by_name.get(_spelled(text))) is None:
            raise BadInput(f"the strategy draws `{text}`, which its setting does not declare")
        values[name] = np.asarray(drawn, dtype={"object": object, "set": bool}.get(name.kind.name, float))
    return values


@cache
def _spelled(text: str) -> str:
    return spell(lay_out(text))


class Filler:
    def __init__(self, setting: Setting, plan: Plan) -> None:
        self.setting, self.plan, self.rng = setting, plan, np.random.default_rng(plan.seed)
        self.given = given_values(setting, plan)
        self.count = len(next(iter(self.given.values()))) if self.given else ROWS
        self.horizon = min(plan.horizon, MAX_HORIZON) if setting.sequences else plan.horizon
        self.directions: dict[tuple[int, ...], Array] = {}

    def instances(self) -> Instances:
        members: dict[Term, Member] = {}
        dimensions = self._dimensions()
        for number, of in enumerate(self.setting.functions.values()):
            possible = [member for shape in SHAPES if (member := Shaped(of, shape)).is_possible] or [
                Shaped(of, SHAPES[0])
            ]
            count = of.count and int(dimensions.get(of.count) or of.count.label)
            for place in range(1, count + 1) if count else [None]:
                turn = self.plan.shape + (number + (place or 1) - 1) * (self.plan.seed % 3)
                member = replace(possible[turn % len(possible)], number=place)
                members[member.name] = member
        empty = Instances({}, members, dimensions, self.count)
        values = {
            name: self.given[name] if name in self.given else self._value(name, sort, empty)
            for name, sort in self.setting.symbols.items()
            if name not in empty.dimensions
        }
        return empty.with_values(values)

    def _dimensions(self) -> dict[Term, int]:
        sizes = {}
        for number, name in enumerate(self.setting.dimensions):
            least = [
                build.constant(sides(h)[0]) for h in self.setting.hypotheses if h.op in _BOUNDS and sides(h)[1] is name
            ]
            floor = min(MAX_DIMENSION, max((math.ceil(value) for value in least if value is not None), default=1))
            size = self.plan.dimension if number == 0 or self.rng.random() < 0.4 else int(self.rng.integers(1, 5))
            if name in (self.setting.scope.chance or ()):
                size = int(self.rng.choice([1, 2, 2, 2, 3, 3, 4])) if size <= max(DIMENSIONS) else 16
            sizes[name] = max(size, floor + (size - 1) * (floor > 2))
        for name, array in self.given.items():
            sizes |= {
                dim: size for dim, size in zip(name.kind.dims, array.shape[1:], strict=False) if dim.op == "symbol"
            }
        return sizes

    def _value(self, name: Term, sort: str, empty: Instances) -> Array:
        length: tuple[int, ...] = ()
        if self.setting.scope.chance and name.label.endswith(OUTCOME):
            length = (1 + empty.shape(Kind("", self.setting.scope.chance[1:]))[0],)
        elif name in self.setting.sequences:
            length = (max(2 * self.horizon + 4, 1 + max(empty.dimensions.values(), default=0)),)
        shape = (self.count, *length, *empty.shape(self.setting.kind_of(name)))
        match sort:
            case "natural" if self.horizon > MAX_HORIZON:
                return np.floor(self.horizon ** self.rng.random(shape))
            case "natural":
                return self.rng.integers(0, self.horizon + 1, shape).astype(float)
            case "positive" | "distribution":
                return self.positive(shape)
            case "convex-set":
                which = self.rng.integers(0, regions.KINDS, (self.count, 1)) * (self.plan.shape % 2)
                return np.stack([self.real(shape), self.real(shape), which + np.zeros(shape)], axis=1)
            case "indices":
                return self.rng.random(shape) < self.rng.random((self.count, 1))
            case "object":
                raise BadInput(f"`{name.label}` is an object, so its setting needs a strategy that draws it")
        values = self.real(shape)
        if sort == "matrix" and shape[-1] == shape[-2]:
            mirrored = values.swapaxes(-1, -2)
            kinds = [values, values + mirrored, values @ mirrored]
            return np.choose(self.rng.integers(0, 3, (self.count,) + (1,) * (len(shape) - 1)), kinds)
        return values

    def among(self, values: tuple[float, ...], shape: int | tuple[int, ...]) -> Array:
        """Like the generator's `choice`, whose checks cost more than the draws."""
        return np.array(values)[(self.rng.random(shape) * len(values)).astype(int)]

    def positive(self, shape: tuple[int, ...]) -> Array:
        if self.plan.style == "integers":
            return self.among((1, 1, 1, 2, 2, 3, 4, 0.5, 0.25), shape)
        if self.plan.style == "close":
            return 1 + self.rng.uniform(-1, 1, shape) * 10 ** self.rng.uniform(-3, 0, shape)
        if self.plan.style == "wild":
            return 10 ** self.rng.uniform(-4, 4, shape)
        return 10 ** self.rng.uniform(-1, 1, shape) * self.among((1, self.plan.scale), shape)

    def real(self, shape: tuple[int, ...]) -> Array:
        each_row = (self.count,) + (1,) * (len(shape) - 1)
        normal = self.rng.standard_normal(shape)
        shared = self.directions.setdefault(shape, normal)
        match self.plan.style:
            case "integers":
                return self.among((0.0, 0, 0, 1, 1, 1, -1, -1, 2, -2, 3), shape)
            case "wild":
                return normal * 10 ** self.rng.uniform(-4, 4, each_row)
            case "close":
                normal = shared + normal * 10 ** self.rng.uniform(-3, 0, each_row)
            case "aligned":
                normal = shared * self.rng.standard_normal(each_row)
            case "sparse":
                normal = normal * (self.rng.random(shape) < 0.5)
        return normal * self.plan.scale

    def parameters(self, member: Shaped, bounds: Bounds, instances: Instances) -> dict[Term, Array]:
        """Around the edges of the class as often as inside it. `Shaped.fitted` then cuts them to size."""
        row, rng = (self.count,), self.rng
        vector = (self.count, 1 if member.of.domain == SCALAR else instances.shape(member.of.domain)[0])
        plain = self.plan.style == "integers"

        def share(shape: tuple[int, ...], *corners: float) -> Array:
            return np.where(plain | (rng.random(shape) < 0.6), self.among(corners, shape), rng.random(shape))

        size = np.abs(self.real(row)) if self.plan.style == "wild" else self.plan.scale
        width = self.positive(row) if plain else size * 10 ** rng.uniform(-2, 0.5, row)
        if bounds.upper is not None and bounds.lower is not None:
            span = bounds.upper - bounds.lower
        else:
            span = self.positive(row) * (bounds.slope / width if bounds.slope is not None else 1)
        floor = bounds.lower if bounds.lower is not None else (0 if bounds.upper is None else bounds.upper) - 2 * span
        bend = floor + span * share(row, 0, 0, 0, 1) * (1 if bounds.lower is not None else 3)
        centre, tilt = (self.real(vector) * (rng.random((self.count, 1)) < 0.5) for _ in range(2))
        height = self.real(row) * (rng.random(row) < 0.3)
        found = Parameters(
            height,
            bend,
            span * share(row, 0, 1, 1, 1),
            width,
            tilt,
            centre,
            share(vector, 0, 1, 1, 1, 1),
            share(row, -1, 0, 1),
        )
        return dict(zip(member.symbols, found, strict=True))


_BOUNDS = ("le", "lt", "ge", "gt", "eq")
