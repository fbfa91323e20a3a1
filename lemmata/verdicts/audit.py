"""Measures a pass by the mistakes that would have made it fail."""

from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from lemmata.verdicts.judge import Judge, Question, room
from lemmata.verdicts.judgement import Verdict
from lemmata.verdicts.mutants import Mistake, Mutant, mutants

MAX_FURTHER = 12


@dataclass(frozen=True)
class Trial:
    """`text` is the mutant's formula, or the hypothesis that it lacks or has loosened."""

    mistake: Mistake
    text: str
    verdict: Verdict

    @property
    def is_decided(self) -> bool:
        return self.verdict.is_wrong or self.verdict == Verdict.PROVED

    @property
    def shows_strength(self) -> bool:
        """Nearly any instance refutes a flipped direction."""
        return self.verdict == Verdict.REFUTED and self.mistake != Mistake.DIRECTION


def audit(judge: Judge, question: Question, near_miss: str = "") -> list[Trial]:
    """One mutant of each kind that fits. If none of them is refuted, more places are tried until one is."""

    def trial(mistake: Mistake, mutant: Mutant) -> Trial:
        return Trial(mistake, mutant.text, judge.variant(question, mutant.setting, mutant.statement))

    with room():
        planted = mutants(*judge.reading(question))
    trials = [trial(mistake, some[0]) for mistake, some in planted.items()]
    if near_miss:
        trials.append(Trial(Mistake.NEAR_MISS, near_miss, judge(replace(question, formula=near_miss)).verdict))
    further = [[(kind, other) for other in some[1:]] for kind, some in planted.items() if kind != Mistake.DIRECTION]
    for mistake, mutant in [*filter(None, chain(*zip_longest(*further)))][:MAX_FURTHER]:
        if not any(done.shows_strength for done in trials):
            trials.append(trial(mistake, mutant))
    return trials
