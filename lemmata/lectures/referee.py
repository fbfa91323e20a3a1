"""Puts the steps of a lecture to the judge, and makes findings of the answers."""

from dataclasses import replace

from lemmata.lectures.advice import arranged, suggestion
from lemmata.lectures.lecture import Step
from lemmata.reports.finding import Finding
from lemmata.search.batches import Origin
from lemmata.settings.doubts import doubtful_readings
from lemmata.verdicts.exhibiting import exhibits_of
from lemmata.verdicts.exhibits import Exhibits
from lemmata.verdicts.judge import Judge, Question
from lemmata.verdicts.judgement import Judgement, Verdict

ORIGIN = Origin("lecture")  # one seed for all, so that neither a file's name nor its spelling can move a verdict


def question_of(step: Step) -> Question:
    return Question(arranged(step.clauses, step.link.formula)[0], step.link.formula, ORIGIN)


def finding_of(name: str, step: Step, judge: Judge, *, explains: bool = False) -> Finding:
    clauses, readings = arranged(step.clauses, step.link.formula)
    readings += [*step.link.asides.readings, *doubtful_readings(clauses, step.link.formula)]
    readings += [f"The words `{words.replace('`', '‘')}` are not read." for words in step.link.asides.unread]
    judgement = _judgement(step, clauses, judge)
    is_shown = explains and (judgement.verdict.passes or judgement.counterexample)
    return Finding(
        id=name,
        doc=step.path.as_posix(),
        line=step.line,
        section=step.section,
        title=step.title,
        kind="step",
        source=step.link.formula,
        given=list(clauses),
        judgement=judgement,
        exhibits=exhibits_of(judge, question_of(step)) if is_shown else Exhibits(),
        readings=readings,
    )


def _judgement(step: Step, clauses: tuple[str, ...], judge: Judge) -> Judgement:
    if step.fault:
        return Judgement(Verdict.ILL_FORMED, reason=step.fault)
    if step.link.is_vague:
        return Judgement(Verdict.UNCHECKED, reason="its sign has no exact meaning, so there is nothing to check")
    judgement = judge(Question(clauses, step.link.formula, ORIGIN))
    if judgement.verdict == Verdict.ILL_FORMED and (advice := suggestion(clauses, step.link.formula)):
        return replace(judgement, reason=f"{judgement.reason}; {advice}")
    if judgement.counterexample and step.link.asides.unread:
        # The counterexample may miss a condition that we could not read.
        reason = "it fails without the condition in words beside it; state that in the `given`, and drop the words"
        reason += f". {judgement.counterexample.sentence}"
        return replace(judgement, verdict=Verdict.INCONCLUSIVE, counterexample=None, reason=reason)
    return judgement
