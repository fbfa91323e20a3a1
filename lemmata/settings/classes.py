"""Classes of functions, and the laws that their members obey. These laws are all that a proof assumes of a function."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce

from lemmata.errors import Unreadable
from lemmata.notation import build
from lemmata.notation.calculus import hessian_kind
from lemmata.notation.layout import lay_out
from lemmata.notation.reader import read
from lemmata.notation.scope import Notation, Scope
from lemmata.notation.tree import FUNCTION, SCALAR, Kind, Term, symbol

PROPERTIES = {
    "function": 0,
    "differentiable": 0,
    "twice-differentiable": 0,
    "convex": 0,
    "concave": 0,
    "smooth": 1,
    "strongly-convex": 1,
    "lipschitz": 1,
}

# The curvature of f lies between l and h, its slope is at most G, and z is a global minimiser.
_GAP = r"f(y) - f(x) - \langle \nabla f(x), y - x \rangle"
LOWER = _GAP + r" \geq \frac{l}{2} \|y - x\|^2"
UPPER = _GAP + r" \leq \frac{h}{2} \|y - x\|^2"
SLOPE = r"\|\nabla f(x)\|^2 \leq G^2"
CHANGE = r"f(x) - f(y) \leq G \|x - y\|"
STEEPNESS = r"\|\nabla f(x)\| \leq G"
LEAST = r"f(x) \geq f(z)"
GROWTH = r"f(x) \geq f(z) + \frac{l}{2} \|x - z\|^2"
STATIONARY = r"\nabla f(z) = 0"
HESSIAN_LOWER = r"\lambda_{\min}(\nabla^2 f(x)) \geq l"
HESSIAN_UPPER = r"\lambda_{\max}(\nabla^2 f(x)) \leq h"
# These two follow from the ones above; the tests have the checker confirm it.
INTERPOLATION = (
    rf"(h - l) ({_GAP} - \frac{{l}}{{2}} \|y - x\|^2) \geq \frac{{1}}{{2}} \|\nabla f(y) - \nabla f(x) - l (y - x)\|^2"
)
DESCENT = r"2 h (f(x) - f(z)) \geq \|\nabla f(x)\|^2"


@dataclass(frozen=True)
class Law:
    """A statement that holds for all values of `points`. A derived law follows from the definitions of its class."""

    name: str
    points: tuple[Term, ...]
    statement: Term
    derived: bool = False


@dataclass(frozen=True)
class FunctionClass:
    """The functions with curvature from `lower` to `upper` and slope up to `slope`. None is no bound."""

    function: Term
    domain: Kind
    lower: Term | None = None
    upper: Term | None = None
    slope: Term | None = None
    derivatives: int = 0
    minimizers: tuple[Term, ...] = ()
    properties: tuple[str, ...] = ()
    count: Term | None = None  # of a family f_1, ..., f_n

    def having(self, name: str, constant: Term | None = None) -> "FunctionClass":
        if name in self.properties and constant:
            raise Unreadable(f"`{name}` is given twice for `{self.function.label}`")
        known = replace(self, properties=(*self.properties, name))
        match name, constant:
            case "differentiable" | "twice-differentiable", _:
                return replace(known, derivatives=max(self.derivatives, 1 if name == "differentiable" else 2))
            case "convex", _ if "strongly-convex" not in self.properties:
                return replace(known, lower=build.ZERO)
            case "concave", _:
                return replace(known, upper=build.ZERO)
            case "strongly-convex", _:
                return replace(known, lower=constant)
            case "lipschitz", _:
                return replace(known, slope=constant)
            case "smooth", Term() as bound:
                lower, upper = self.lower or build.neg(bound), self.upper or bound
                return replace(known, lower=lower, upper=upper, derivatives=max(self.derivatives, 1))
        return known

    def without(self, name: str) -> "FunctionClass":
        """It keeps its derivatives; and where it loses strong convexity, it stays convex."""
        constants = {"smooth": self.upper, "strongly-convex": self.lower, "lipschitz": self.slope}
        kept = [own for own in self.properties if own != name] + ["convex"] * (name == "strongly-convex")
        bare = replace(self, lower=None, upper=None, slope=None, properties=())
        return reduce(lambda of, own: of.having(own, constants.get(own)), kept, bare)

    @property
    def is_convex(self) -> bool:
        return not {"convex", "strongly-convex"}.isdisjoint(self.properties)

    @property
    def parameters(self) -> tuple[Term, ...]:
        return (*(bound for bound in (self.lower, self.upper, self.slope, self.count) if bound), *self.minimizers)

    @property
    def conditions(self) -> list[Term]:
        """What the constants must satisfy for the class to have a member."""
        if "strongly-convex" not in self.properties or not self.lower:
            return []
        ceilings = [bound for bound in (self.upper, self.slope and build.ZERO) if bound]
        return [build.compare("le", self.lower, ceiling) for ceiling in ceilings]

    @property
    def is_interpolable(self) -> bool:
        """Whether every finite table of points, values and gradients that obeys the laws extends to a member."""
        extends = self.is_convex or "smooth" in self.properties and not self.slope and "concave" not in self.properties
        return extends and self.derivatives < 2 and not (self.slope and self.lower is not build.ZERO)

    @cached_property
    def laws(self) -> tuple[Law, ...]:
        strong = "strongly-convex" in self.properties
        below = "strong convexity" if strong else "convexity" if self.is_convex else "smoothness"
        above = "concavity" if "concave" in self.properties else "smoothness"
        table = [
            (self.lower, f"definition of {below}", LOWER),
            (self.upper, f"definition of {above}", UPPER),
            (self.lower and self.upper, "interpolation inequality", INTERPOLATION),
            (self.slope, "bounded gradient", SLOPE),
            (self.slope, "Lipschitz continuity", CHANGE),
            (self.slope, "Lipschitz continuity", STEEPNESS),
            (self.lower, "bounds on the Hessian", HESSIAN_LOWER),
            (self.upper, "bounds on the Hessian", HESSIAN_UPPER),
        ]
        at_minimizer = [
            (True, "minimality", GROWTH if strong else LEAST),
            (self.derivatives, "stationarity", STATIONARY),
            (self.upper and not self.is_convex, "descent from any point", DESCENT),
        ]
        laws = [self._law(name, text) for applies, name, text in table if applies]
        laws += [self._law(name, text, z) for z in self.minimizers for applies, name, text in at_minimizer if applies]
        return tuple(laws)

    def notation(self, name: str) -> list[Notation]:
        """`f(x)`, with `f'(x)` and `f''(x)` for its derivatives; or `f_{#1}(x)`."""
        if "#" in name:
            return [Notation(lay_out(name + "(#2)"), lambda holes, order: self.at(holes[1], order, which=holes[0]))]

        def applied(primes: int) -> Notation:
            return Notation(lay_out(name + "'" * primes + "(#1)"), lambda holes, n: self.at(holes[0], primes + n))

        return [applied(primes) for primes in range(3)]

    def at(self, point: Term, order: int = 0, which: Term | None = None) -> Term:
        point = build.zero(self.domain) if point is build.ZERO else point
        if point.kind != self.domain:
            wanted, found = build.describe(self.domain), build.describe(point.kind)
            raise Unreadable(f"`{self.function.label}` takes {wanted}, and is here given {found}")
        if order > 2:
            raise Unreadable("only first and second derivatives can be read")
        kind = (SCALAR, self.domain, hessian_kind(self.domain))[order]
        function = Term("at", (self.function, *build.apply("index", which).args), FUNCTION) if which else self.function
        return Term(("call", "gradient", "hessian")[order], (function, point), kind)

    def _law(self, name: str, text: str, minimizer: Term | None = None) -> Law:
        x, y = symbol("#x", self.domain), symbol("#y", self.domain)
        terms = {"x": x, "y": y, "z": minimizer, "l": self.lower, "h": self.upper, "G": self.slope}
        known = [Notation.of(lay_out(letter), term) for letter, term in terms.items() if term]
        statement = read(text, Scope().with_(*known, *self.notation("f")))
        points = tuple(point for point in (x, y) if point in statement.free)
        return Law(name, points, statement, derived=text in (INTERPOLATION, DESCENT))
