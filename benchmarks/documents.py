"""CPU time and peak memory of `--notes` and `--errata-patch`, on made-up notes as long as the bundled ones, and longer.

No formula is judged here, since that is the same work for notes of any length.
"""

import random
import resource
import string
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lemmata import Suite
from lemmata.search.plans import Effort
from lemmata.suite.coverage import not_covered
from lemmata.suite.desk import Desk, record
from lemmata.suite.errata import errata_patch
from lemmata.suite.referee import Referee
from lemmata.verdicts.judge import Judge, Question
from lemmata.verdicts.judgement import Judgement, Verdict

SECTIONS = 114  # of five claims each, one of them an erratum
NOTES = """## {words[0]}

{words[1]} $a$ {words[2]} $b$, {words[3]} $a \\leq {n}$ {words[4]} $x$.

{words[5]} $2ab \\leq a^2 + {n} b^2$ {words[6]} $a, b$:
$$(a + {n} b)^2 = a^2 + 2 \\cdot {n} ab + {n}^2 b^2$$
$$\\leq 2 a^2 + 2 \\cdot {n}^2 b^2$$

{words[7]}.

{words[8]} $(a - {n})^2 = a^2 - 2 \\cdot {n} a - {n}^2$, {words[9]} $f$ and $\\nabla f(x)$.

"""
CLAIMS = """
given = notes.given("a, b: positive", quote({line} + 3, r"a \\leq {n}"), prose=[{line} + 3])
bound_{n} = given.theorem(quote({line} + 5, r"2ab \\leq a^2 + {n} b^2"), title="Bound")
square_{n} = given.step(quote({line} + 6, r"(a + {n} b)^2 = a^2 + 2 \\cdot {n} ab + {n}^2 b^2"), title="Square")
link_{n} = square_{n}.then(quote({line} + 7, r"\\leq 2 a^2 + 2 \\cdot {n}^2 b^2"), title="Link")
words_{n} = given.theorem("a > 0", place={line} + 9, title="In words")
slip_{n} = given.step(quote({line} + 11, r"(a - {n})^2 = a^2 - 2 \\cdot {n} a - {n}^2"), title="Slip").erratum(
    Fault.WRONG_STEP, "a sign.", ("a - {n}^2", "a + {n}^2")
)
"""


class KnowsTheSlip(Judge):
    def __call__(self, question: Question) -> Judgement:
        return Judgement(Verdict.REFUTED if question.formula.count(" - ") == 3 else Verdict.PROVED)


def section(number: int, seed: int) -> str:
    rng = random.Random(f"{number} {seed}")
    words = [
        " ".join("".join(rng.choices(string.ascii_lowercase, k=5)) for _ in range(rng.randint(2, 12)))
        for _ in range(10)
    ]
    return NOTES.format(words=words, n=number)


def measured(scale: int, edit: str) -> str:
    numbers, times = range(2, 2 + SECTIONS * scale), []

    @contextmanager
    def timed() -> Iterator[None]:
        start = time.process_time()
        yield
        times.append(time.process_time() - start)

    with TemporaryDirectory() as folder:
        home = Path(folder)
        suite, notes = Suite(home / "made_up", home / "REPORT.md"), home / "notes.md"
        suite.claims.mkdir()
        claims = [CLAIMS.format(n=n, line=place * NOTES.count("\n")) for place, n in enumerate(numbers)]
        for start in range(0, len(claims), 10):
            header = "from lemmata import Fault, Notes, quote\nnotes = Notes('notes')"
            (suite.claims / f"part_{start}.py").write_text(header + "".join(claims[start : start + 10]))
        sections = [section(number, seed=0) for number in numbers]
        notes.write_text("".join(sections))
        with ProcessPoolExecutor(1) as elsewhere:  # so that no cache is warm
            elsewhere.submit(record, suite, "notes=notes.md", home).result()
        if edit != "none":
            changed = numbers[:: 10 if edit == "a tenth" else 1]
            for number in changed:
                sections[number - numbers[0]] = section(number, seed=1).replace(r"\leq 2 a^2", r"\leq 3 a^2")
            chapters = ["".join(sections[start : start + 10]) for start in range(0, len(sections), 10)]
            notes.write_text("".join(reversed(chapters)))
        with timed():
            entries, desk = suite.entries, Desk.with_notes(suite, [notes])
        with timed():
            referee = Referee(suite, Effort(), desk, KnowsTheSlip())
            findings = [referee.finding(entry) for entry in entries]
            not_covered(desk)
        with timed():
            patch = errata_patch(referee, findings, [notes])
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cells = [len(entries), edit, *(f"{each:.2f} s" for each in times), len(patch.mended), f"{megabytes:.0f} MB"]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    print("| Claims | Sections rewritten | Reading | Alignment | Patch | Errata mended | Peak memory |")
    print("| --- " * 7 + "|")
    for edit in ("none", "a tenth", "all"):
        for scale in (1, 10):
            with ProcessPoolExecutor(1) as fresh:
                print(fresh.submit(measured, scale, edit).result(), flush=True)


if __name__ == "__main__":
    main()
