"""What users wait for: each command as a whole process. The commands on real notes run where those are at hand."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import cost_of, timed

ROOT = Path(__file__).parents[1]
NOTES = ROOT.parent / "shared" / "notes"
LEMMATA, PYTEST = (sys.executable, "-m", "lemmata"), (sys.executable, "-m", "pytest", "theorems")
SECTION = r"""## Section {n}

<!-- given L, \eta: positive; f: convex smooth(L); x, y: vector; \eta \le 1/({n} L); z = x - \eta \nabla f(x) -->
$$ f(z) \le f(x) - \frac{{\eta}}{{2}} \|\nabla f(x)\|^2 $$
$$ f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac{{{n} L}}{{2}} \|y - x\|^2 $$
$$ \|x + {n} y\|^2 = \|x\|^2 + {n}^2 \|y\|^2 $$
$$ \|x - {n} y\| \le \|x\| + {n} \|y\| $$
"""


def show(work: str, *command: str | Path, status: int = 0) -> None:
    cost = cost_of(*command, folder=ROOT, status=status)
    print(f"| {work} | {cost.wall:.2f} s | {cost.cpu:.2f} s | {cost.megabytes:.0f} MB |", flush=True)


def main(folder: Path) -> None:
    cost_of(*PYTEST, "-k", "co_coercivity", folder=ROOT)  # writes the bytecode
    print("| Command | Wall time | CPU time | Peak memory |\n| --- | --: | --: | --: |")
    show("`lemmata --help`", *LEMMATA, "--help")
    show("One claim with `-k`", *PYTEST, "-k", "co_coercivity and not symmetrising")
    show("`lemmata explain`", *LEMMATA, "explain", "co-coercivity")
    for sections in (3, 30, 300):
        (page := folder / "page.md").write_text("\n".join(SECTION.format(n=n + 2) for n in range(sections)))
        show(f"`lemmata check` on {4 * sections} made-up claims", *LEMMATA, "check", page, status=1)
    for example in sorted(ROOT.glob("examples/*-*.*")):
        show(f"`lemmata check {example.name}`", *LEMMATA, "check", example, status=1)
    if NOTES.is_dir():
        copy = shutil.copytree(NOTES, folder / "notes", copy_function=shutil.copyfile) / "ml-theory.txt"
        text = copy.read_text(encoding="utf-8")
        copy.write_text(text.replace(r"\frac{L}{2}", r"\frac{2L}{3}", 1), encoding="utf-8")
        show("`--notes --changed` after one edit", *PYTEST, "--notes", copy, "--changed", status=1)
    show("The whole suite", *PYTEST)
    report = (ROOT / "REPORT.md").read_bytes()
    show("The whole suite with `-n 2 --dist loadfile`", *PYTEST, "-n", "2", "--dist", "loadfile")
    assert (ROOT / "REPORT.md").read_bytes() == report, "two workers wrote another report"
    from search import EXAMPLES, plain_test  # only now: a child's peak memory is never less than its parent's

    plain_test()
    print(f"\nOne plain Hypothesis test of 100 examples takes {timed(plain_test)[1] * 100 / EXAMPLES:.3f} s.")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
