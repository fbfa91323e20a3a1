"""Writes a checked proof as a person would: each inequality with its weight, and what is left as a sum of squares."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from textwrap import indent

from lemmata.notation import build
from lemmata.notation.plain import plain, plain_sentence
from lemmata.notation.tree import SCALAR, Term, substitute, variable
from lemmata.proof.finding.wording import Wording
from lemmata.proof.trusted.checker import ABSURD, Certificate, Proof, Step, Summand
from lemmata.proof.trusted.forms import Form, combination
from lemmata.proof.trusted.goal import Goal, shifted
from lemmata.proof.trusted.ratios import Coefficient, inverse
from lemmata.proof.trusted.sums import FIRST_OUTCOME, averaged
from lemmata.settings.setting import Setting
from lemmata.verdicts.exhibits import Account, Use
from lemmata.verdicts.phrasing import phrased, with_slack


def explain(proof: Proof) -> str:
    """For a terminal."""
    return "\n".join(_lines(account_of(proof)))


def _lines(account: Account) -> Iterator[str]:
    yield f"{plain_sentence(account.opening)}  {plain(account.formula) if account.formula else ''}".rstrip()
    yield from ["Add these, each times its weight:"] * bool(account.uses)
    for use in account.uses:
        yield f"  weight {plain(use.weight)}, {plain_sentence(use.name)}:"
        yield from (f"      {plain(statement)}" for statement in use.statements)
    yield from filter(None, [account.closing])
    yield from (f"  {'+' if number else ' '} {plain(term)}" for number, term in enumerate(account.remainder))
    for heading, part in account.parts:
        yield from ["", heading] if heading else [""]
        yield from (indent(line, "  ") for line in _lines(part))


def account_of(proof: Proof) -> Account:
    account, goal = _account(proof), _goal_in(proof)
    for slack, name in with_slack(goal.setting).items():
        sequence = goal.setting.sequences[name]
        if sequence.body and sequence.index and slack.label.partition("_")[0] in "".join(_formulas(account)):
            term = Term("at", (name, shifted(sequence.index, sequence.offset)), sequence.kind)
            index = {sequence.index: variable(sequence.index.label.rstrip("'"))}
            rule = phrased(substitute(build.compare("eq", term, sequence.body), index), goal)
            account = Account("Each term falls short of its bound by some slack:", rule, parts=[("", account)])
    return account


def _formulas(account: Account) -> Iterator[str]:
    yield from [account.formula, *account.remainder, *(use.weight for use in account.uses)]
    yield from (formula for _, part in account.parts for formula in _formulas(part))


def _account(proof: Proof) -> Account:
    if isinstance(proof, Certificate):
        return _certificate(proof)
    about = [phrased(term, _goal_in(proof)) for term in proof.about]
    opening, headings = _introduction(proof, about)
    parts = [(h, _account(premise)) for h, premise in zip(headings, proof.premises, strict=False) if h is not None]
    return Account(opening, about[1] if proof.rule == "induction" else "", parts=parts)


def _goal_in(proof: Proof) -> Goal:
    if isinstance(proof, Certificate):
        return proof.problem.goal
    return _goal_in(proof.premises[0]) if proof.premises else Goal(Setting(), (), ABSURD)


def _introduction(step: Step, about: list[str]) -> tuple[str, list[str | None]]:
    """A sentence on the rule, and a heading for each of its premises; None for one that goes without saying."""
    count = len(step.premises)
    match step.rule:
        case "induction":
            opening = f"By induction on ${about[0]}$, from ${about[2]}$ to ${about[3]}$:"
            return opening, [None, "At the start:", "From each index to the next:", "At the end:"]
        case "edge":
            return f"The hypothesis ${about[0]}$ holds strictly or with equality.", ["Strictly:", "With equality:"]
        case "cases":
            return f"${about[0]}$ is one of its candidates.", [f"Case {number + 1}:" for number in range(count)]
        case "length":
            return f"${about[0]}$ is zero, or has a positive length $r$.", ["If it is zero:", "Otherwise:"]
        case "squares":
            return "The larger side is not negative, so the squares may be compared.", ["The sign:", "The squares:"]
        case "absurd":
            return "This case cannot occur.", [""]
    if not count:
        return "It lies in the set, as a projection or by hypothesis.", []
    return "It is enough to show this." if count == 1 else "It is enough to show each of these.", [""] * count


def _certificate(certificate: Certificate) -> Account:
    problem = certificate.problem
    algebra, wording, goal = problem.lowering, Wording(problem.lowering), problem.goal
    claim = phrased(goal.conclusion, goal)
    if not certificate.summands:
        is_identity = not problem.is_undefined and not problem.target and problem.relation != "gt"
        why = "Multiplied out, the two sides are the same." if is_identity else "Nothing is defined or admissible here."
        return Account("Claim:", claim, closing=why)
    scale = inverse(certificate.multiplier * algebra.common_denominator(problem.target))

    def weight(summand: Summand) -> Coefficient:
        denominators = (algebra.common_denominator(problem.fact(citation).form) for citation in summand.citations)
        return reduce(lambda a, b: a * b, denominators, summand.weight * scale)

    rest = []
    cited: dict[tuple[str, ...], list[Term]] = defaultdict(list)  # like facts, and like squares, are added up
    squares: dict[tuple[Term, ...], Coefficient] = defaultdict(int)
    for summand in certificate.summands:
        facts = [problem.fact(citation) for citation in summand.citations]
        if summand.square is not None:
            lead, square = _square(summand.square, wording)
            squares[*(build.slack(fact.statement) for fact in facts), square] += weight(summand) * lead * lead
            continue
        factor = wording.coefficient(weight(summand), wording.form(summand.cofactor) if summand.cofactor else None)
        if not facts:
            rest.append(factor)
        elif not any(_is_idle(fact.statement, goal) for fact in facts):
            name = " times ".join(fact.name for fact in facts)
            cited[name, *(phrased(fact.statement, goal) for fact in facts)].append(factor)
    uses = [Use(phrased(build.add(*factors), goal), name, shown) for (name, *shown), factors in cited.items()]
    rest += [reduce(_times, factors, wording.coefficient(total)) for factors, total in squares.items()]
    gap = f"What {'then remains of the gap' if uses else 'separates the two sides'} is not negative:"
    remainder = [phrased(term, goal) for term in rest]
    return Account("Claim:", claim, uses, gap if rest else "The sum is exactly the claim.", remainder)


def _is_idle(statement: Term, goal: Goal) -> bool:
    """The prover's abbreviations say nothing once they are written out."""
    return statement.op == "eq" and len({phrased(side, goal) for side in statement.args}) == 1


def _square(form: Form, wording: Wording) -> tuple[Coefficient, Term]:
    """The square of the form, with its first coefficient taken out if that is a factor that cannot vanish."""
    lead = form[first := min(form)]
    lead = lead if wording.lowering.sign(lead * lead) > 1 and len(form) + len(first) > 1 else lead * 0 + 1
    square = build.power(wording.form(combination([(inverse(lead), dict(sorted(form.items())))])), build.TWO)
    if averaged(wording.lowering, form) != form:
        square = Term("mean", (FIRST_OUTCOME, build.ZERO, build.ZERO, square))  # its range is never printed
    return lead, square


def _times(left: Term, right: Term) -> Term:
    return Term("mul", (left, right), SCALAR)
