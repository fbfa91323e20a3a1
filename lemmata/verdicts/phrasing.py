"""Writes the prover's terms as a person would."""

import re
from functools import lru_cache

from lemmata.notation import build
from lemmata.notation.printer import latex
from lemmata.notation.tree import Term, meaning, subterms, symbol, variable
from lemmata.proof.trusted.goal import Goal, shifted
from lemmata.proof.trusted.sums import FIRST_OUTCOME
from lemmata.settings.setting import OUTCOME, Setting


def phrased(term: Term, goal: Goal) -> str:
    """Steps and subgradients get the goal's names for them.

    The prover's own symbols lose their braces, and get a prime if the term has that letter too.
    """
    if chance := goal.setting.scope.chance:
        term = _with_random_index(term, variable(chance[0].label))
    names = {part for part in subterms(term) if part.op in ("symbol", "variable")}
    labels = {name.label for name in names}
    own = [name for name in names if re.fullmatch(r"\{.*\}", name.label)]
    renamed = {n: Term(n.op, (), n.kind, n.label[1:-1] + "'" * (n.label[1:-1] in labels)) for n in own}
    return latex(_tidied(term, renamed | _names_in(goal)))


@lru_cache(maxsize=16)
def _names_in(goal: Goal) -> dict[Term, Term]:
    named = [term for term in subterms(goal.conclusion, *goal.hypotheses) if term.op == "named" and not term.args[1:]]
    meant = {meaning(term): term for term in reversed(named)}
    return {term: name for term, name in meant.items() if term.op == "argmin" or term.op == "gradient" and term.label}


def with_slack(setting: Setting) -> dict[Term, Term]:
    """The sequences that the notes only bound, by the slack with which the setting makes each bound a recurrence."""
    return {
        slack: name
        for name, sequence in setting.sequences.items()
        for slack in (sequence.body.free if sequence.body else ())
        if slack.label.startswith(r"\mathrm{slack}(")
    }


def _with_random_index(term: Term, index: Term, first: Term = build.ZERO) -> Term:
    """The prover counts outcomes from 0, or from where its mean starts; the notes' own index counts them from 1."""
    if term is FIRST_OUTCOME:
        return shifted(index, shifted(first, -1))
    if term.op == "mean" and term.args[0] is FIRST_OUTCOME:
        return term.with_args(index, *term.args[1:3], _with_random_index(term.args[3], index, term.args[1]))
    return term.with_args(*(_with_random_index(arg, index, first) for arg in term.args))


def _tidied(term: Term, names: dict[Term, Term]) -> Term:
    """Without the zeros, ones and double signs that a law has once its constants are filled in."""
    if term in names:
        return names[term]
    if term.op == "at" and term.args[0].label.endswith(OUTCOME):
        return symbol(term.args[0].label.removesuffix(OUTCOME), term.kind)
    args = [arg if term.op == "named" and not place else _tidied(arg, names) for place, arg in enumerate(term.args)]
    nothing = [arg is build.ZERO or arg.op == "zero" for arg in args]
    match term.op, args:
        case "parameter", [part]:
            return part
        case "at" | "entry", [whole, Term("add") as index]:
            return term.with_args(whole, shifted(index, 0))
        case "argmin", [pull, build.ZERO, build.ONE, function, region] if function is not build.ZERO:
            below = "z" if region is build.ZERO else rf"z \in {latex(region)}"  # a mirror step is no proximal step
            return symbol(rf"\arg\min_{{{below}}} ({latex(function)}(z) - \langle {latex(pull)}, z \rangle)", term.kind)
        case "add", _:
            return build.add(*[arg for arg, is_zero in zip(args, nothing, strict=True) if not is_zero] or args[:1])
        case "neg" | "mul" | "div", _ if nothing[0] or term.op == "mul" and nothing[1]:
            return build.zero(term.kind)
        case "neg", [Term("neg", (inner,))]:
            return inner
        case "mul" | "div", [Term("neg", (inner,)), other]:
            return build.neg(term.with_args(inner, other))
        case "pow", [Term("neg", (inner,)), build.TWO]:
            return term.with_args(inner, build.TWO)
        case "pow", [build.ONE, _]:
            return build.ONE
        case "mul", [build.ONE, other] | [other, build.ONE]:
            return other
    return term.with_args(*args)
