"""Looks for an identity: multiplier × target = Σ weight × ingredient + Σ squares.

The multiplier and the weights are polynomials in the parameters, with non-negative coefficients.
Several identities, told apart by their tags, can share unknowns.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from operator import add, mul
from typing import NamedTuple

from sympy import QQ

from lemmata.errors import TooMuchWork
from lemmata.proof.finding import cones, feasibility
from lemmata.proof.finding.sampling import evaluated, sample_parameters
from lemmata.proof.finding.scaling import Flat, Powers, Rational, Units, flattened, grade, symmetries
from lemmata.proof.finding.solver import Budget, triangle
from lemmata.proof.trusted.forms import Form, Monomial, Sign, combination
from lemmata.proof.trusted.lowering import Lowering
from lemmata.proof.trusted.ratios import Coefficient, raised
from lemmata.proof.trusted.sums import FIRST_OUTCOME, averaged

MAX_MONOMIALS = 600
MAX_BLOCK = 70
MAX_UNKNOWNS = 6000
SMALL = 100


class Ingredient(NamedTuple):
    """Forms without denominators, by tag. The weight of a zero ingredient may have either sign."""

    parts: dict[Hashable, Form]
    relation: str = "ge"


class Degree(NamedTuple):
    """How far the weights' degree may exceed what the ingredients ask for, and whether squares mix parameters."""

    extra: int
    mixes_parameters: bool


class Identity(NamedTuple):
    """Each square has a weight, and perhaps the number of a condition that multiplies it."""

    multiplier: Coefficient
    weights: dict[int, Coefficient]
    squares: list[tuple[Coefficient, int | None, Form]]


@dataclass(eq=False)
class System:
    """`conditions` are the numbers of ingredients without atoms that may multiply squares.

    `private` names the parameters that only one identity may use.
    """

    lowering: Lowering
    target: Ingredient
    ingredients: Sequence[Ingredient]
    conditions: Sequence[int] = ()
    private: dict[int, Hashable] | None = None

    def __post_init__(self) -> None:
        self.count = len(self.lowering.parameters)
        self.even_steps = tuple(1 + self._is_real(n) for n in range(self.count))  # a real's square has a sign
        self.original = [flattened(item.parts, self.count) for item in (self.target, *self.ingredients)]
        self.roots = [
            (place, degree, {powers[: self.count]: value for powers, value in radicand.items()})
            for place, degree, radicand in self.lowering.roots()
            if any(powers[place] for flat in self.original for _, _, powers in flat)
        ]
        tied = {n for place, _, radicand in self.roots for powers in radicand for n, p in enumerate(powers) if p}
        self.symmetries = symmetries(self.lowering, self.original, tied | {place for place, _, _ in self.roots})
        self.units = Units(self.lowering, self.original)
        self.scaled = [self._scaled(flat) for flat in self.original]
        self.is_hopeless: dict[Degree, bool] = {}
        self._measure()

    def _measure(self) -> None:
        everything = [powers for flat in self.scaled for _, _, powers in flat]
        everything += [powers for _, _, radicand in self.roots for powers in radicand]
        self.degrees = [max(column) for column in zip(*everything, strict=True)]
        self.total_degree = max(map(sum, everything), default=0)
        self.tags = list(dict.fromkeys(tag for flat in self.scaled for tag, _, _ in flat))

    @property
    def has_parameters(self) -> bool:
        return any(self.degrees)

    def solve(self, degree: Degree, budget: Budget) -> Identity | None:
        left = Degree(0, degree.mixes_parameters and bool(self.private))  # for the parameters that get no number
        if left not in self.is_hopeless:
            samples = (self._at(values)._cone(left, budget)[0] for values in self._samples())
            self.is_hopeless[left] = not all(feasibility.seems_solvable(cone, budget) for cone in samples)
        if self.is_hopeless[left]:
            return None
        cone, sizes = self._cone(degree, budget)
        found = feasibility.solve(cone, budget)
        return self._restored(found, sizes) if found else None

    def _samples(self) -> list[dict[int, float]]:
        """An identity must exist for fixed numbers if it does for all. That is quick to test, and rules out most."""
        places = [n for n, degree in enumerate(self.degrees) if degree and n not in (self.private or {})]
        if not places or sum(map(len, self.scaled)) * prod(1 + degree for degree in self.degrees) < SMALL:
            return []
        facts = zip(self.scaled[1:], self.ingredients, strict=True)
        numeric = [(flat, item.relation) for flat, item in facts if not any(atoms for _, atoms, _ in flat)]
        return sample_parameters(self.lowering, places, self.roots, numeric, self.scaled[0])

    def _at(self, values: dict[int, float]) -> "System":
        fixed = copy(self)
        fixed.scaled = evaluated(self.scaled, values)
        fixed.roots, fixed.conditions = [root for root in self.roots if root[0] not in values], ()
        fixed._measure()
        return fixed

    def _cone(self, degree: Degree, budget: Budget) -> tuple[cones.Cone, list[Rational]]:
        """With the size by which each ingredient was divided."""
        weights: dict[Hashable, cones.Column] = {}
        free: dict[Hashable, cones.Column] = {}
        sizes = [max(map(abs, flat.values()), default=QQ(1)) for flat in self.scaled]
        relations = ["gt", *(item.relation for item in self.ingredients)]
        strict: list[set[Hashable]] = [set(), set()]
        for number, (flat, relation) in enumerate(zip(self.scaled, relations, strict=True)):
            unit = {place: value / (sizes[number] if number else -sizes[0]) for place, value in flat.items()}
            for powers in self._multipliers(flat, degree.extra, is_signed=relation != "eq"):
                (free if relation == "eq" else weights)[number, powers] = self._times(unit, powers)
                if relation == "gt" and self._is_positive(powers):
                    strict[number > 0].add((number, powers))
            if len(weights) + len(free) > MAX_UNKNOWNS:
                raise TooMuchWork("the identity has too many unknowns")
        blocks, unknowns = [], len(weights) + len(free)
        for block in (block for tag in self.tags for block in self._blocks(tag, degree)):
            blocks.append(block)
            if (unknowns := unknowns + len(block.products)) > MAX_UNKNOWNS:
                break
        budget.spend(20 * unknowns + 5 * sum(map(len, [*weights.values(), *free.values()])))
        if unknowns > MAX_UNKNOWNS:
            raise TooMuchWork("the identity has too many unknowns")
        needed = strict if self.target.relation == "gt" else strict[:1]
        return cones.Cone(weights, free, blocks, needed), sizes

    def _scaled(self, flat: Flat) -> Flat:
        """With each scale set to 1, and each atom in its own unit."""
        kept = [n not in self.symmetries for n in range(self.count)]
        return {
            (tag, monomial, tuple(map(mul, powers, kept))): value * self.units(monomial)
            for (tag, monomial, powers), value in flat.items()
        }

    def _times(self, flat: Flat, powers: Powers, factor: Rational = 1) -> dict:
        """The product with a monomial in the parameters, with no root raised to its degree."""
        if factor == 1 and not any(powers):
            return flat
        result = _shifted(flat, powers, factor)
        for place, degree, radicand in self.roots:
            while high := {row: value for row, value in result.items() if row[2][place] >= degree}:
                lower = [(c, _shifted(high, (*p[:place], -degree, *p[place + 1 :]))) for p, c in radicand.items()]
                result = cones.mixed([(1, result), (-1, high), *lower])
        return result

    def _is_positive(self, powers: Powers) -> bool:
        return all(self.lowering.parameters[n].sign == Sign.POSITIVE for n, power in enumerate(powers) if power)

    def _is_real(self, place: int) -> bool:
        return not self.lowering.parameters[place].sign

    def _room(self, flat: Flat, extra: int) -> tuple[Powers, int]:
        """The degrees that are left for what multiplies it: in each parameter, and in all."""
        tags, private, everything = {tag for tag, _, _ in flat}, self.private or {}, [powers for _, _, powers in flat]
        room = [
            max(0, degree + extra - max(own)) if degree and (n not in private or tags == {private[n]}) else 0
            for n, (degree, own) in enumerate(zip(self.degrees, zip(*everything, strict=True), strict=True))
        ]
        for place, degree, _ in self.roots:
            room[place] = degree - 1 + min(extra, 1)
        return tuple(room), self.total_degree + extra + len(self.roots) - max(map(sum, everything))

    def _multipliers(self, flat: Flat, extra: int, is_signed: bool) -> list[Powers]:
        found = _monomials(*self._room(flat, extra), self.even_steps if is_signed else None) if flat else []
        for place, degree, _ in self.roots:
            found = [powers for powers in found if powers[place] < degree]
        return found

    def _blocks(self, tag: Hashable, degree: Degree) -> Iterator[cones.Block]:
        """A block is a monomial in the signed parameters, times a square in the atoms and the other parameters."""
        one: Flat = {(tag, (), (0,) * self.count): QQ(1)}
        conditions = {n: self.scaled[n + 1] for n in self.conditions if tag in self.ingredients[n].parts}
        inside = [degree.mixes_parameters or self._is_real(n) for n in range(self.count)]
        for elements in self._elements(tag):
            plain = {(a, b): self._product(tag, a, b) for a in elements for b in elements}
            for number, condition in [(None, one), *conditions.items()]:
                room, total = self._room(condition, degree.extra)
                outside = [0 if self._is_real(n) else min(1, r) if inside[n] else r for n, r in enumerate(room)]
                products = {
                    pair: cones.mixed((c, self._times(flat, powers)) for (_, _, powers), c in condition.items())
                    for pair, flat in plain.items()
                }
                for common in _monomials(tuple(outside), total):
                    half = [(r - used) // 2 * is_in for r, used, is_in in zip(room, common, inside, strict=True)]
                    inner = _monomials(tuple(half), (total - sum(common)) // 2)
                    basis = [(element, powers) for powers in inner for element in elements]
                    if len(basis) > max(MAX_BLOCK, len(elements)):
                        raise TooMuchWork("a block of the identity is too large")
                    yield self._block((tag, common, number), basis, products)

    def _product(self, tag: Hashable, left: Monomial, right: Monomial) -> Flat:
        product = averaged(self.lowering, self.lowering.times({left: QQ(1)}, {right: QQ(1)}))
        return self._scaled(flattened({tag: product}, self.count))

    def _block(self, label: tuple, basis: list[tuple[Monomial, Powers]], products: dict) -> cones.Block:
        units, columns = [1 / self.units(element) for element, _ in basis], {}
        for i, j in triangle(len(basis)):
            powers = _sum(label[1], _sum(basis[i][1], basis[j][1]))
            columns[i, j] = self._times(products[basis[i][0], basis[j][0]], powers, units[i] * units[j])
        return cones.Block(label, [{element: unit} for element, unit in zip(basis, units, strict=True)], columns)

    def _elements(self, tag: Hashable) -> list[list[Monomial]]:
        """What a square may be made of: numbers whose squares occur, and in each space, vectors whose squares do."""
        monomials = {monomial for flat in self.scaled for other, monomial, _ in flat if other == tag}
        roots = {atom: atom.square for monomial in monomials for atom in monomial if atom.square and len(monomial) > 1}
        roots = {atom: square for atom, square in roots.items() if self.lowering.common_denominator(square) == 1}
        monomials |= {monomial for square in roots.values() for monomial in square}
        means = [m[0] for m in monomials if len(m) == 1 and m[0].key[0] == "mean" and m[0].key[1] is FIRST_OUTCOME]
        monomials |= {inside for mean in means for inside, _ in mean.key[3]}  # a square may be a random one
        numbers = {m[::2] for m in monomials if m[::2] == m[1::2]} | {(root,) for root in roots}
        spaces = defaultdict(list)
        for monomial in sorted(monomials):
            if len(monomial) == 1 and monomial[0].key[0] == "gram" and monomial[0].sign:
                spaces[monomial[0].key[1].kind].append(monomial[0].key[1:2])
        return [group for group in (sorted(numbers), *spaces.values()) if group]

    def _restored(self, found: cones.Solution, sizes: list[Rational]) -> Identity | None:
        """Puts the scales back: each term gets the power of each scale that makes the identity homogeneous."""

        def grades(number: int | None, tag: Hashable, monomial: Monomial, powers: Powers) -> dict[int, Rational]:
            if number is not None:
                tag, own, own_powers = next(iter(self.original[number]))
                monomial, powers = monomial + own, tuple(map(add, powers, own_powers))
            return {n: grade((tag, monomial, powers), grading) for n, grading in self.symmetries.items()}

        def monomial(powers: Powers, present: dict[int, Rational], wanted: dict[int, Rational]) -> Coefficient:
            lacking = {n: wanted[n] - present[n] for n in wanted}
            if any(power.denominator != 1 for power in lacking.values()):
                raise ArithmeticError
            return prod(raised(p.value, int(lacking.get(p.place, e))) for p, e in zip(parameters, powers, strict=False))

        parameters, weights, squares = self.lowering.parameters, dict[int, Coefficient](), []
        goal = grades(0, None, (), next(powers for number, powers in found.values if number == 0))
        try:
            for (number, powers), value in found.values.items():
                weight = monomial(powers, grades(number, None, (), powers), goal) * (value * sizes[0] / sizes[number])
                weights[number - 1] = weights.get(number - 1, 0) + weight
            for (tag, common, condition), weight, parts in found.squares:
                lead, lead_powers = next(iter(parts))
                level = grades(None, tag, lead, lead_powers)
                terms = [(monomial(p, grades(None, tag, e, p), level) * v, {e: QQ(1)}) for (e, p), v in parts.items()]
                powers = tuple(c + 2 * p for c, p in zip(common, lead_powers, strict=True))
                present = grades(None if condition is None else condition + 1, tag, lead + lead, powers)
                squares.append((monomial(common, present, goal) * (weight * sizes[0]), condition, combination(terms)))
        except ArithmeticError:
            return None
        return Identity(weights.pop(-1), weights, squares)


def _shifted(flat: dict, powers: Powers, factor: Rational = 1) -> dict:
    values = flat.values() if factor == 1 else [value * factor for value in flat.values()]
    return dict(zip([(tag, atoms, _sum(own, powers)) for tag, atoms, own in flat], values, strict=True))


@lru_cache(maxsize=1 << 16)
def _sum(left: Powers, right: Powers) -> Powers:
    return tuple(map(add, left, right))


@lru_cache(maxsize=1 << 12)
def _monomials(limits: Powers, total: int, steps: Powers | None = None) -> list[Powers]:
    found: list[Powers] = [()]
    for place, limit in enumerate(limits):
        step = steps[place] if steps else 1
        found = [(*start, p) for start in found for p in range(0, max(0, min(limit, total - sum(start))) + 1, step)]
        if len(found) > MAX_MONOMIALS:
            raise TooMuchWork("the weights have too many terms")
    return found
