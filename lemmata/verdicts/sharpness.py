"""How much more a theorem could say: with a better constant, or with fewer hypotheses."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache

from lemmata.errors import TooMuchWork
from lemmata.notation import build
from lemmata.notation.printer import latex
from lemmata.notation.tree import Term
from lemmata.proof.trusted.checker import INEQUALITIES
from lemmata.search.batches import Origin, batches_of
from lemmata.search.premises import settings_within
from lemmata.search.searcher import Search
from lemmata.settings.quantifiers import is_cut_short
from lemmata.settings.setting import Setting
from lemmata.verdicts.judge import Judge, Question, room
from lemmata.verdicts.judgement import BestConstant, Judgement
from lemmata.verdicts.sites import Addend, Site, addends, assumptions

SHARES = tuple(map(Fraction, ["1/100", "1/10", "1/8", "1/4", "1/3", "1/2", "2/3", "3/4", "9/10", "99/100"]))


def appraised(judge: Judge, question: Question) -> Judgement:
    """The judgement, with its best constant and its unneeded hypotheses if it passes."""
    judgement = judge(question)
    if judgement.verdict.passes and question in judge.workings:
        with room(), suppress(TooMuchWork):
            judgement = replace(judgement, best=_best_constant(judge, question))
            judgement = replace(judgement, unneeded=list(_unneeded(judge, question)))
    return judgement


def _best_constant(judge: Judge, question: Question) -> BestConstant | None:
    """The least of the shares of the bound's last term with which the claim still passes."""
    setting, statement, proof, _ = judge.workings[question]
    if is_cut_short(setting) or not (addend := _last_positive_term(setting, statement, question.origin)):
        return None
    once = replace(question.origin, effort=replace(question.origin.effort, repeats=1))

    @cache
    def sampled(share: Fraction) -> Search:
        search = Search(setting, addend.tightened(share), once, shrinks=False)
        search.sample()
        return search

    def survives(share: Fraction) -> bool:
        return not sampled(share).counterexample

    def is_proved(share: Fraction, is_thorough: bool) -> bool:
        return bool(proof and judge.proof(question, setting, sampled(share).statement, is_thorough))

    for share in SHARES[bisect_left(SHARES, True, key=survives) :] if survives(SHARES[-1]) else ():
        if not (is_exact := survives(share) and is_proved(share, is_thorough=False)) and survives(share):
            sampled(share).deepen()
        if survives(share):
            if sampled(share).doubt and not is_exact:
                return None
            is_exact = is_exact or is_proved(share, is_thorough=True)
            # So near the limit, the instances have more likely just not reached it.
            is_better = is_exact or share != SHARES[-1]
            return BestConstant(latex(addend.size), latex(addend.tighter(share)) if is_better else None, is_exact)
    return BestConstant(latex(addend.size), None, is_exact=True)


def _last_positive_term(setting: Setting, statement: Term, origin: Origin) -> Addend | None:
    """A term whose sign varies, such as an inner product, has no best constant."""
    batches = [batch for within in settings_within(setting, origin) for batch in batches_of(within, origin)]
    for addend in addends(Site(statement, lambda term: term)) if statement.op in INEQUALITIES else ():
        sign = build.compare("ge", addend.size, build.ZERO)
        if not addend.is_alone_against_zero and not any((batch.margins(sign) < 0).any() for batch in batches):
            return addend
    return None


def _unneeded(judge: Judge, question: Question) -> Iterator[str]:
    """What is assumed of the theorem's own symbols, if it is still proved without all of that together.

    A notation may rest on a hypothesis, as a probability's does on a sign. So those on every outcome or index are
    left alone, and so are those that say for which inputs a kernel is meant.
    """
    setting, statement, proof, _ = judge.workings[question]
    efforts = (False, True) if "induction" in judge(question).ingredients else (False,)
    for text, drop, term in assumptions(setting, statement) if proof and question.origin.draws is None else ():
        if term and (term.op == "all" or not setting.depends(term) <= setting.depends(statement)):
            continue
        search = Search(weaker := drop(setting), statement, question.origin, shrinks=False)
        search.sample()
        # A hypothesis such as T ≥ 1, that only keeps a term defined, is needed to state the theorem at all.
        is_harmless = search.has_witness and not search.counterexample and not search.left_out
        if is_harmless and any(judge.proof(question, weaker, statement, is_thorough) for is_thorough in efforts):
            setting = weaker
            yield text
