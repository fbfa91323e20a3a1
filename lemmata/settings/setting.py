"""A setting, once it has been read: its symbols, functions, sequences and hypotheses."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from graphlib import TopologicalSorter

from lemmata.notation import build
from lemmata.notation.scope import Scope
from lemmata.notation.tree import SCALAR, Kind, Term, family, meaning, subterms
from lemmata.settings.classes import FunctionClass

OUTCOME = "[#1]"  # ends the name of the sequence that holds a random symbol's outcomes


@dataclass(frozen=True)
class Sequence:
    """`terms` are declared one by one. Any later term i is `body` with `index` = i - `offset`."""

    kind: Kind
    terms: dict[int, Term] = field(default_factory=dict)
    index: Term | None = None
    offset: int = 0
    body: Term | None = None

    @property
    def first(self) -> int:
        return min(self.terms, default=max(self.offset, 0))


@dataclass(frozen=True, eq=False)
class Setting:
    """`symbols` gives the sort of everything that an instance chooses freely, in the order of declaration."""

    scope: Scope = Scope()
    symbols: dict[Term, str] = field(default_factory=dict)
    functions: dict[Term, FunctionClass] = field(default_factory=dict)
    sequences: dict[Term, Sequence] = field(default_factory=dict)
    stated: tuple[Term, ...] = ()
    limits: dict[Term, bool] = field(default_factory=dict)  # for O(·): to infinity, or else to zero
    facts: tuple[tuple[str, str], ...] = ()

    @cached_property
    def dimensions(self) -> list[Term]:
        kinds = [self.kind_of(name) for name in self.symbols] + [of.domain for of in self.functions.values()]
        sizes = [*(dim for kind in kinds for dim in kind.dims), *(self.scope.chance or ())]
        return list(dict.fromkeys(size for size in sizes if size.op == "symbol"))

    @cached_property
    def signs(self) -> list[Term]:
        """What the sorts of the numbers imply."""
        ops = {"positive": "gt", "natural": "ge"}
        return [
            build.compare(ops[sort], name, build.ONE if name in self.dimensions else build.ZERO)
            for name, sort in self.symbols.items()
            if sort in ops and name.kind == SCALAR
        ]

    @cached_property
    def hypotheses(self) -> tuple[Term, ...]:
        """Those that the sorts and the classes imply, then the stated ones. Each is about one instance."""
        implied = [*self.signs, *(condition for of in self.functions.values() for condition in of.conditions)]
        return tuple(dict.fromkeys([*implied, *(term for term in self.stated if term.op != "forall")]))

    @property
    def premises(self) -> tuple[Term, ...]:
        """The hypotheses that are about every point."""
        return tuple(term for term in self.stated if term.op == "forall")

    @lru_cache(maxsize=256)  # noqa: B019 (settings compare by identity, so the same question needs the same answer)
    def with_symbol(self, name: Term, sort: str) -> "Setting":
        return replace(self, symbols=self.symbols | {name: sort})

    def extends(self, other: "Setting") -> bool:
        """Whether it has all that the other declares and assumes, unchanged."""
        pairs = ((self.symbols, other.symbols), (self.sequences, other.sequences))
        same = all(ours.get(name) == value for ours, theirs in pairs for name, value in theirs.items())
        for name, of in other.functions.items():
            ours = self.functions.get(name)
            same &= bool(ours and replace(ours, minimizers=ours.minimizers[: len(of.minimizers)]) == of)
        return same and set(other.stated) <= set(self.stated)

    def subgradient(self, gradient: Term, name: str) -> Term:
        """A subgradient that need not be the one that `∇f` denotes."""
        is_unique = self.functions[family(gradient.args[0])].derivatives
        return gradient if is_unique else Term("gradient", gradient.args, gradient.kind, name)

    def kind_of(self, name: Term) -> Kind:
        return self.sequences[name].kind if name in self.sequences else name.kind

    def reach(self, *terms: Term) -> list[Term]:
        """The terms, with all that the sequences and functions in them are defined by."""
        found, seen = list(terms), set[Term]()
        for term in found:
            for name in sorted(term.free - seen, key=lambda free: free.label):
                seen.add(name)
                found += self.kind_of(name).dims
                if sequence := self.sequences.get(name):
                    found += [*sequence.terms.values(), *filter(None, [sequence.body])]
                elif of := self.functions.get(name):
                    found += [*of.parameters, *of.domain.dims]
        return found

    @lru_cache(maxsize=4096)  # noqa: B019
    def depends(self, *terms: Term) -> frozenset[Term]:
        """Every symbol on which the value of the terms depends."""
        return frozenset(name for term in self.reach(*terms) for name in term.free if name.op == "symbol")

    def uses(self, ops: Iterable[str], *terms: Term) -> bool:
        return not self._operators(*terms).isdisjoint(ops)

    @lru_cache(maxsize=1024)  # noqa: B019
    def _operators(self, *terms: Term) -> frozenset[str]:
        return frozenset(term.op for term in subterms(*self.reach(*terms)))

    def ranges(self, hypotheses: Iterable[Term], fixed: Iterable[Term] = ()) -> dict[Term, list[Term]]:
        """Gives each hypothesis, where it can, to one number in which it is affine, and which it thereby bounds.

        The result has every symbol and function, each after all that its bounds depend on.
        """
        needs = {name: set[Term]() for name in self.symbols}
        needs |= {name: set(self.depends(*of.parameters)) for name, of in self.functions.items()}
        bounds: dict[Term, list[Term]] = {}
        numbers = [name for name in reversed(self.symbols) if name.kind == SCALAR and name not in set(fixed)]
        numbers = [name for name in numbers if self.symbols[name] != "minimizer"]
        for hypothesis in map(meaning, hypotheses):
            relation = hypothesis.args[3] if hypothesis.op == "all" else hypothesis
            if relation.op not in ("le", "lt", "ge", "gt", "eq") or relation.args[0].kind != SCALAR:
                continue
            bare = [name for name in numbers if name in map(meaning, relation.args)]
            involved = self.depends(hypothesis) & needs.keys()
            candidates = bare if hypothesis.op == "all" else bare + numbers
            for name in sorted(candidates, key=lambda name: self.symbols[name] == "natural" and name not in bare):
                others = involved - {name}
                if self.degree(build.slack(relation), name) == 1 and name not in _ancestors(others, needs):
                    bounds.setdefault(name, []).append(hypothesis)
                    needs[name] |= others
                    break
        place = {name: number for number, name in enumerate(needs)}
        graph = {name: sorted(needed & place.keys(), key=place.__getitem__) for name, needed in needs.items()}
        return {name: bounds.get(name, []) for name in TopologicalSorter(graph).static_order()}

    def degree(self, root: Term, name: Term) -> int:
        """0 if the term does not depend on the number, 1 if it is affine in it, and more otherwise."""
        degrees: dict[Term, int] = {}
        for term in sorted(subterms(root), key=lambda term: term.depth):
            inner = [degrees[arg] for arg in term.args]
            if not inner:
                degrees[term] = 1 if term is name else 2 * (name in self.depends(term))
            elif term.op in ("add", "neg"):
                degrees[term] = max(inner)
            elif term.op in ("sum", "mean") and not any(inner[:3]):
                degrees[term] = inner[3]
            elif term.op == "at" and term.args[0] is name and not inner[1]:
                degrees[term] = 1
            elif term.op == "named" or term.op == "div" and not inner[1]:
                degrees[term] = inner[0]
            else:
                degrees[term] = min(2, sum(inner) if term.op == "mul" else 2 * max(inner))
        return degrees[root]


def _ancestors(names: Iterable[Term], needs: dict[Term, set[Term]]) -> set[Term]:
    found, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += needs.get(name, ())
    return found
