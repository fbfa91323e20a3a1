"""From the typed tree to forms. Whatever is not algebra becomes an atom, about which `facts` may know more."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import count

from sympy import QQ

from lemmata.errors import TooMuchWork, Undefined
from lemmata.notation import build
from lemmata.notation.tree import SCALAR, Term, meaning, substitute, variable
from lemmata.proof.trusted import charts, powers, steps, sums
from lemmata.proof.trusted.forms import Algebra, Form, Sign, coefficient_of, combination, constant, frozen, size
from lemmata.proof.trusted.goal import Goal, Ranges, Unsupported, shifted
from lemmata.proof.trusted.ratios import Coefficient, Ratio, inverse, lifted

MAX_UNROLLED = 200


class Lowering(Algebra):
    def __init__(self, goal: Goal) -> None:
        super().__init__()
        self.setting, self.total = goal.setting, goal.total
        self.ranges: Ranges = ()
        self.seen: dict[tuple[Term, Ranges], Form] = {}
        self.charts: dict[Term, charts.Chart] = {}
        self.frozen: dict[tuple[Term, Ranges], Hashable] = {}
        self.steps: dict[Hashable, Term] = {}
        charts.assign(self, goal)

    def __call__(self, term: Term) -> Form:
        key = (term, self.ranges_of(term) if self.ranges else ())
        if (form := self.seen.get(key)) is None:
            form = self.seen[key] = self.lower(term)
            self.spend(8 + size(form))
        return form

    def ranges_of(self, term: Term, among: Ranges | None = None) -> Ranges:
        needed, found = set(term.free), []
        for index, last in reversed(self.ranges if among is None else among):
            if index in needed:
                found.append((index, last))
                needed = needed - {index} | last.free
        return tuple(reversed(found))

    @contextmanager
    def surely_defined(self, *ranges: tuple[Term, Term]) -> Iterator[None]:
        """For terms that the claim does not vouch for."""
        before, self.total, self.ranges = (self.total, self.ranges), True, (*self.ranges, *ranges)
        try:
            yield
        finally:
            self.total, self.ranges = before

    def require(self, is_known: bool, condition: str) -> None:
        if self.total and not is_known:
            raise Unsupported(f"it is not evident that {condition}")

    def lower(self, term: Term) -> Form:
        match term:
            case Term("number"):
                return constant(QQ(term.label.numerator, term.label.denominator))
            case Term("zero"):
                return {}
            case Term("symbol") if term in self.charts:
                return constant(self.charts[term].value)
            case Term("variable") if term in dict(self.ranges):
                return constant(self.parameter(("index", term), term, Sign.NONNEGATIVE, term.free, is_natural=True))
            case Term("named", (body, *_)):
                return self(body)
            case Term("add", parts):
                return combination([(QQ(1), self(part)) for part in parts])
            case Term("neg", (part,)):
                return combination([(QQ(-1), self(part))])
            case Term("mul", (left, right)) if left.kind.name == "matrix" and right.kind != SCALAR:
                return self.multilinear(term, left, right)
            case Term("mul" | "inner", (left, right)):
                return self.times(first, self(right)) if (first := self(left)) else {}
            case Term("div", (top, bottom)):
                return combination([(self.reciprocal(bottom), self(top))])
            case Term("transpose", (part,)):
                return self.multilinear(term, part)
            case Term("restrict", (vector, which)) if meaning(which).op == "complement":
                return self(build.sub(vector, build.part(vector, *meaning(which).args)))
            case Term("restrict", (vector, which)):
                return self.multilinear(term, vector, fixed=which)
            case Term("entry", (whole, which)) if self.setting.symbols.get(whole) == "distribution":
                return constant(self.parameter(self.key(term), term, Sign.POSITIVE, self.moves_with(self(which))))
            case Term("entry", (whole, which)):
                return self.multilinear(term, whole, fixed=which)
            case Term("pow" | "sqrt" | "exp" | "log"):
                return powers.lower(self, term)
            case Term("norm" | "abs", (part,)) if term.label in (None, "2") and part.kind.name != "matrix":
                return self.length(term, self(part))
            case Term("at", (name, index)) if name in self.setting.sequences:
                return self.term_of_sequence(term, name, index)
            case Term("gradient") if (known := steps.known_gradient(self, term)) is not None:
                return known
            case Term("argmin"):
                return steps.lower(self, term)
            case Term("kernel") if term.kind == SCALAR:
                is_natural = term.label.signature.endswith("natural")
                sign = Sign.NONNEGATIVE if is_natural else Sign.UNKNOWN
                moves_with = self.moves_with(*map(self, term.args))
                return constant(self.parameter(self.key(term), term, sign, moves_with, is_natural))
            case Term("sum" | "product" | "least" | "greatest" | "mean"):
                return sums.lower(self, term)
            case Term("parameter", (part,)):
                return constant(self.parameter(self.key(term), part, Sign(term.label), self.moves_with(self(part))))
            case Term("variable" | "all" | "forall" | "order"):
                raise Unsupported("a quantifier stands inside a term")
        return self.opaque(term, sign=Sign.NONNEGATIVE if term.op in ("norm", "size") else Sign.UNKNOWN)

    def key(self, term: Term) -> tuple[Hashable, ...]:
        return (term.op, term.label, term.kind, *map(self.identity, term.args))

    def identity(self, term: Term) -> Hashable:
        if (key := (term, self.ranges_of(term) if self.ranges else ())) not in self.frozen:
            self.frozen[key] = frozen(self(term))
        return self.frozen[key]

    def opaque(self, term: Term, sign: Sign = Sign.UNKNOWN) -> Form:
        moves_with = self.moves_with(*map(self, term.args))
        return {(self.atom(self.key(term), term.kind, moves_with, term, sign),): QQ(1)}

    def coefficient(self, term: Term, sign: Sign = Sign.UNKNOWN) -> Coefficient:
        """The term as a coefficient. One with atoms in it becomes a parameter, and a fact equates the two."""
        if (value := coefficient_of(self(term))) is not None:
            return value
        return self(Term("parameter", (term,), SCALAR, int(sign)))[()]

    def sign_of(self, term: Term) -> Sign:
        """Like `form_sign`, but it sees squares and norms before they are multiplied out."""
        match term:
            case Term("named", (body, *_)):
                return self.sign_of(body)
            case Term("pow", (_, Term("number") as exponent)) if exponent.label % 2 == 0:
                return max(Sign.NONNEGATIVE, self.form_sign(self(term)))
            case Term("add" | "mul", parts) if term.kind == SCALAR and all(signs := [*map(self.sign_of, parts)]):
                return max(signs) if term.op == "add" else min(signs)
        return self.form_sign(self(term))

    def reciprocal(self, term: Term) -> Coefficient:
        sign = self.sign_of(term)
        self.require(Sign.POSITIVE in (sign, self.sign_of(build.neg(term))), "a divisor is not zero")
        if not self(term):
            raise Undefined("division by zero")
        return inverse(self.coefficient(term, Sign.POSITIVE if sign else Sign.UNKNOWN))

    def length(self, term: Term, form: Form) -> Form:
        """A norm or an absolute value, with a factor of known sign taken out."""
        for direction in (QQ(1), QQ(-1)):
            if not form or term.op == "abs" and self.form_sign(combination([(direction, form)])):
                return combination([(direction, form)])
        lead = form[min(form)]
        lead = next((value for value in (lead, -lead) if self.sign(value) == Sign.POSITIVE), QQ(1))
        unit = combination([(inverse(lead), form)])
        unit = combination([(QQ(-1), unit)]) if unit[min(unit)] == -1 else unit
        key, shown = ("length", frozen(unit)), term if lead == 1 else None
        if key not in self.atoms:
            self.atom(key, SCALAR, self.moves_with(unit), shown, Sign.NONNEGATIVE, self.times(unit, unit))
        return {(self.atoms[key],): lead}

    def multilinear(self, term: Term, *operands: Term, fixed: Term | None = None) -> Form:
        """An operator that is linear in each operand acts on their atoms, and leaves numbers outside."""
        pieces: list[tuple[Form, tuple]] = [(constant(1), ())]
        for operand in operands:
            grown = []
            for monomial, value in self(operand).items():
                numbers = {tuple(atom for atom in monomial if atom.kind == SCALAR): value}
                array = next(atom for atom in monomial if atom.kind != SCALAR)
                grown += [(self.times(so_far, numbers), (*arrays, array)) for so_far, arrays in pieces]
            pieces = grown
        others = [self(fixed)] if fixed else []
        parts = []
        for numbers, arrays in pieces:
            if term.op == "mul" and arrays[0].key[0] == "identity":
                atom = arrays[1]
            else:
                moves_with = self.moves_with(*others, {arrays: QQ(1)})
                known = [array.term for array in arrays if array.term]
                shown = term.with_args(*known, *filter(None, [fixed])) if len(known) == len(arrays) else None
                atom = self.atom((term.op, *arrays, *map(frozen, others)), term.kind, moves_with, shown)
            parts.append((QQ(1), self.times(numbers, {(atom,): QQ(1)})))
        return combination(parts)

    def is_whole(self, value: Coefficient | None) -> bool:
        """Whether it is a polynomial in natural parameters with whole coefficients."""
        if value is None or (whole := lifted(value)).bottom:
            return False
        return all(
            factor.denominator == 1 and all(self.parameters[n].is_natural for n, power in enumerate(exps) if power)
            for exps, factor in whole.top.items()
        )

    def term_of_sequence(self, term: Term, name: Term, index: Term) -> Form:
        """A recurrence is unrolled for as long as the index is surely past the declared terms."""
        sequence, place = self.setting.sequences[name], coefficient_of(self(index))
        if place is None or not self.is_whole(place):
            raise Unsupported("an index is not evidently whole")
        if not isinstance(place, Ratio) and int(place) in sequence.terms:
            return self(sequence.terms[int(place)])
        if sequence.body and sequence.index:
            last_declared = max(sequence.terms, default=None)
            if last_declared is None or self.sign(place - last_declared - 1):
                if lifted(place).top.coeff(1) > MAX_UNROLLED:
                    raise TooMuchWork("a recurrence has too many steps")
                body = substitute(sequence.body, {sequence.index: shifted(index, -sequence.offset)})
                if body.op != "gradient" or not body.label:
                    return self(body)
                # Each term of a sequence of subgradients is a choice of its own, even at the same point.
                if self.moves_with(self(index)) <= self.moves_with(self(body.args[1])):
                    return self(Term(body.op, body.args, body.kind, (body.label, lifted(place))))
        sources = [*sequence.terms.values(), *[name] * (name in self.setting.symbols)]
        if not sequence.body and all(self.setting.symbols.get(source) == "positive" for source in sources):
            return constant(self.parameter(self.key(term), term, Sign.POSITIVE, self.moves_with(self(index))))
        return self.opaque(term)

    def fresh_index(self, term: Term, letter: str = "j") -> Term:
        """The same index for sums that differ only in the name of theirs."""
        taken = term.free.union(*(last.free for _, last in self.ranges_of(term)))
        return next(index for n in count() if (index := variable("{" + letter + "'" * n + "}")) not in taken)
