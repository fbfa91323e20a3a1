"""Makes the exhibits of a verdict from what the judge has already found."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from lemmata.proof.finding.prover import Prover
from lemmata.proof.trusted.checker import Certificate, Proof
from lemmata.verdicts.exhibits import Exhibits
from lemmata.verdicts.explanation import account_of
from lemmata.verdicts.judge import Judge, Question, room
from lemmata.verdicts.judgement import Verdict
from lemmata.verdicts.pictures.graphs import counterexample_pictures
from lemmata.verdicts.pictures.rates import rate_picture
from lemmata.verdicts.pictures.tracing import NO_VALUE

FEW_FACTS, MANY_FACTS = 2, 8  # past these, a certificate is worth a quick and then a thorough second search


def exhibits_of(judge: Judge, question: Question) -> Exhibits:
    verdict, found = judge(question).verdict, judge.workings.get(question)
    if not found or not verdict.passes and verdict != Verdict.REFUTED:
        return Exhibits()
    account, pictures, notices = None, [], list[str]()
    with room(), _noting("The proof was checked, but could not be put into words", notices):
        account = account_of(_tidied(found.proof)) if found.proof and verdict == Verdict.PROVED else None
    with room(), _noting("A picture could not be drawn", notices), suppress(*NO_VALUE):
        if rate := rate_picture(found.setting, found.statement, question.origin, found.failure):
            pictures = [rate]
        elif found.failure:
            setting, failure = found.failure
            pictures = counterexample_pictures(setting, found.statement, question.origin, failure)
    return Exhibits(account, pictures, notices)


def _tidied(proof: Proof) -> Proof:
    """The same rules, with no fact to spare in a certificate. Each new certificate has passed the checker."""
    if not isinstance(proof, Certificate):
        return replace(proof, premises=tuple(map(_tidied, proof.premises)))
    prover, cited = Prover(is_tidy=True), sum(bool(summand.citations) for summand in proof.summands)
    for is_thorough, enough in ((False, FEW_FACTS), (True, MANY_FACTS)):
        if cited > enough and (shorter := prover.prove(proof.problem.goal, is_thorough)):
            return shorter
    return proof


@contextmanager
def _noting(what: str, notices: list[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the verdict stands, so a fault in showing it must not cost the whole report
        notices.append(f"{what} ({type(error).__name__}: {error}).")
