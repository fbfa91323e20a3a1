"""The evidence for a verdict, in a sentence. It is coarse, because the exact counts shift with the machine."""

from collections.abc import Iterator

from lemmata.verdicts.judgement import Judgement, Verdict

# The least |right - left| / (|right| + |left|), and what that says of the two sides.
_APPROACHES = (
    (1e-3, "tight"),
    (1 / 3, "the sides came within a factor of 2"),
    (9 / 11, "the sides came within a factor of 10"),
    (2, "the sides stayed far apart"),
)


def evidence(judgement: Judgement) -> str:
    if judgement.counterexample:
        return judgement.counterexample.sentence
    if judgement.verdict == Verdict.PROVED:
        listed = "; ".join(judgement.ingredients)
        return f"From: {listed}." if listed else "By exact algebra alone, in sympy."
    if judgement.verdict == Verdict.TESTED and not judgement.reason:
        floor = 10 ** (len(str(judgement.instances - 1)) - 1)
        count = f"over {floor:,}" if floor > 1 else str(judgement.instances)
        closest = None if judgement.best else judgement.closest  # the best constant says it better
        approach = "" if closest is None else "; " + next(words for limit, words in _APPROACHES if closest < limit)
        left_out = " Instances on which a term is undefined were left out." if judgement.left_out else ""
        instances = "instance" if judgement.instances == 1 else "instances"
        return f"No counterexample in {count} valid {instances}{approach}.{left_out}"
    return judgement.reason[:1].upper() + judgement.reason[1:].rstrip(".") + "."


def sharpness(judgement: Judgement) -> Iterator[str]:
    """How much more a theorem could say."""
    if (best := judgement.best) and best.better:
        holds, how = ("holds", "proved") if best.is_exact else ("seems to hold", "observed")
        yield f"It {holds} with ${best.better}$ in place of ${best.term}$ ({how})."
    elif best:
        tight, gain = ("Tight", "1%") if best.is_exact else ("It seems tight", "10%")
        yield f"{tight}: a gain of {gain} in ${best.term}$ is refuted."
    if judgement.unneeded:
        yield f"Proved without assuming {' or '.join(f'${hypothesis}$' for hypothesis in judgement.unneeded)}."
