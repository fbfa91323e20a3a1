from pathlib import Path

import pytest

from lemmata.lectures.library import read_library
from lemmata.lectures.referee import finding_of
from lemmata.verdicts.judge import Judge

ROOT = Path(__file__).parents[2]


def verdicts(path):
    judge = Judge()
    return [(step, finding_of(name, step, judge).verdict) for name, step in read_library([path]).steps.items()]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("gradient-methods.md", 4),
        ("subgradient-methods.tex", 4),
        ("proximal-gradient.md", 3),
        ("online-learning.tex", 3),
    ],
)
def test_only_the_marked_mistakes_fail(name, count):
    lines = (ROOT / "examples" / name).read_text(encoding="utf-8").splitlines()
    found = verdicts(ROOT / "examples" / name)
    marks = [number for number, line in enumerate(lines, 1) if line.startswith(("**Mistake", r"\textbf{Mistake"))]
    mistakes = [min(step.line for step, _ in found if step.line > mark) for mark in marks]
    assert len(found) > 20 and len(mistakes) == count
    assert [(step.line, verdict) for step, verdict in found if not verdict.passes] == [(n, "refuted") for n in mistakes]


@pytest.mark.parametrize(("name", "is_true"), [("true.md", True), ("false.md", False)])
def test_shared_cases(name, is_true):
    if not (path := ROOT.parent / "shared" / "cases" / name).exists():
        pytest.skip("the shared cases are not here")
    found = [verdict for _, verdict in verdicts(path)]
    assert len(found) == 15 and all(verdict.passes if is_true else verdict == "refuted" for verdict in found)
