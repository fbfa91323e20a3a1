"""A batch of instances: a value of each symbol, and a member of each class of functions."""

from dataclasses import dataclass, field

from lemmata.notation.tree import Kind, Term
from lemmata.settings.members import Member
from lemmata.settings.numbers import Array


@dataclass(frozen=True)
class Instances:
    """Each value has a leading axis of instances. They share their dimensions and the shapes of their functions."""

    values: dict[Term, Array]
    members: dict[Term, Member]
    dimensions: dict[Term, int]
    count: int
    is_exact: bool = False
    costly: dict[tuple, Array] = field(default_factory=dict, init=False, compare=False, repr=False)

    def with_values(self, values: dict[Term, Array]) -> "Instances":
        changed = Instances(self.values | values, self.members, self.dimensions, self.count, self.is_exact)
        for key, value in self.costly.items():
            if key[0].op == "kernel" and all(name in self.values and name not in values for name in key[0].free):
                changed.costly[key] = value
        return changed

    def rows(self, which: Array | list[int]) -> "Instances":
        values = {name: array[which] for name, array in self.values.items()}
        chosen = Instances(values, self.members, self.dimensions, len(which), self.is_exact)
        chosen.costly.update({key: array[which] for key, array in self.costly.items() if key[0].op == "kernel"})
        return chosen

    def shape(self, kind: Kind) -> tuple[int, ...]:
        return tuple(int(dim.label) if dim.op == "number" else self.dimensions[dim] for dim in kind.dims)
