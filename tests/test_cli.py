import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lemmata.cli import main

ROOT = Path(__file__).parents[1]
TRUE = "<!-- given a, b: real -->\n$$ 2ab \\le a^2 + b^2 $$\n"
CHAIN = "<!-- given a: real -->\n$$\n(a+1)^2 = a^2 + 1 \\\\\n= a^2 + 2a + 1 \\\\\n\\ge 0\n$$\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Writes the files, and gives the exit status and all that was printed."""
    monkeypatch.chdir(tmp_path)

    def call(files, *arguments):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(arguments), "".join(capsys.readouterr())

    return call


def claims_in(report):
    return [(c["doc"], c["line"], c["verdict"]) for c in json.loads(Path(report).read_text("utf-8"))["claims"]]


def test_true_notes_pass(run):
    assert run({"a.md": TRUE}, "check", "a.md") == (0, "1 claim: 1 proved\n")


def test_two_wrong_links_do_not_cancel(run):
    status, output = run({"a.md": CHAIN}, "check", "a.md", "--report-json", "r.json", "--report-md", "r.md")
    assert status == 1 and "a.md:3  a-3  FAIL (refuted)" in output
    assert claims_in("r.json") == [("a.md", 3, "refuted"), ("a.md", 4, "refuted"), ("a.md", 5, "proved")]
    assert "**1 pass** and **2 fail**" in Path("r.md").read_text("utf-8")


def test_a_folder_gives_each_document_once(run):
    files = {
        "n/a.md": TRUE,
        "n/more/a.md": TRUE,
        "n/plain.md": "$$ a = b $$",
        "n/.old/a.md": CHAIN,
        "n/main.tex": "\\def\\two{2}\\input{body}",
        "n/body.tex": "% given a: real\n\\[ a + a = \\two a \\]",
    }
    for _ in range(2):  # the second run finds the first one's report among the notes
        status, output = run(files, "check", "n", "n/a.md", "--report-json", "r.json", "--report-md", "n/r.md")
        assert (status, output) == (0, "3 claims: 3 proved. Other displays: 1 not covered\n")
    report = json.loads(Path("r.json").read_text("utf-8"))
    assert [claim["id"] for claim in report["claims"]] == ["a-2", "body-2", "a-2.2"]
    assert report["not_covered"] == [{"file": "n/plain.md", "line": 1, "formula": "a = b"}]


def test_files_as_windows_saves_them(run):
    run({"a.md": b"\xef\xbb\xbf" + CHAIN.replace("\n", "\r\n").encode()}, "check", "a.md", "--report-json", "r.json")
    assert [line for _, line, _ in claims_in("r.json")] == [3, 4, 5]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.md", None, "a.md: cannot be read"),
        ("a.md", "", "<!-- given L: positive"),
        ("a.md", "$$a = b$$", "1 display is not covered"),
        ("a.tex", r"\[a = b\]", "% given L: positive"),
        ("a.md", TRUE.encode() + "é".encode("latin-1"), "a.md:3: is not UTF-8"),
        ("a.md", TRUE.encode("utf-16"), "not UTF-8"),
        ("a.md", TRUE.encode("utf-16-le"), "not UTF-8"),
        pytest.param("a.md", b"x" * 10_000_001, "larger than 10 MB", id="large"),
        ("a.tex", r"\input{a}", "cycle"),
        ("a.pdf", "%PDF", "only Markdown and LaTeX"),
    ],
)
def test_unusable_input_leaves_the_old_report(run, name, content, message):
    files = {"good.md": TRUE, "r.json": "old"} | ({} if content is None else {name: content})
    status, output = run(files, "check", name, "good.md", "--report-json", "r.json")
    assert (status, Path("r.json").read_text("utf-8")) == (2, "old")
    assert message in output and "1 claim: 1 proved" in output


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        pytest.param("a + " * 3000 + "a = a", "longer than 10,000", id="long"),
        pytest.param("(" * 101 + "a" + ")" * 101 + " = a", "deeper than 100", id="deep"),
        (r"\def\m{\m} \m = a", "deeper than 100"),
        (r"\frac{a}{ = a", "never closed"),
        (r"\unknown a = a", "cannot be read"),
    ],
)
def test_one_unreadable_formula_does_not_stop_the_others(run, formula, cause):
    status, output = run({"a.md": f"{TRUE}$$ {formula} $$\n\n$$ a = a $$"}, "check", "a.md")
    assert status == 1 and cause in output and "3 claims: 2 proved, 1 ill-formed" in output


def test_a_report_never_replaces_the_notes(run):
    status, _ = run({"a.md": TRUE}, "check", ".", "--report-md", "a.md")
    assert (status, Path("a.md").read_text("utf-8")) == (2, TRUE)


def test_explain_gives_a_proof_or_a_remark(run):
    status, output = run({"a.md": TRUE}, "explain", "a.md:2")
    assert status == 0 and "a-2  PASS (proved)" in output and "not negative" in output
    status, output = run({"b.md": CHAIN}, "explain", "b.md:4")
    assert status == 1 and "b-4  FAIL (refuted)" in output and "b-3" not in output
    assert run({}, "explain", "b.md:2")[1].count("b.md:") == 3
    assert run({}, "explain", "b.md:40") == (2, "b.md:40: no claim stands here; the nearest is on line 5\n")


def test_explain_finds_the_suite_above(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    command = [sys.executable, "-m", "lemmata", "explain", "half-the-work"]
    assert b"half-the-work  PASS" in subprocess.check_output(command, cwd=ROOT / "examples" / "own-suite" / "claims")


def test_explain_knows_the_bundled_suite_in_any_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["explain", "co-coercivity"]) == 0 and "weight" in capsys.readouterr().out
    assert main(["explain", "co-coercivty"]) == 2 and "did you mean co-coercivity" in capsys.readouterr().err


def test_help_loads_no_library():
    script = "import sys, lemmata.cli; lemmata.cli.parser().format_help(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "argparse" in loaded and not {"numpy", "sympy", "lark", "markdown_it", "pytest"} & set(loaded)


def test_pytest_collects_notes_only_when_asked(pytester):
    pytester.makefile(".md", good=TRUE, bad=CHAIN, plain="No formula.")
    pytester.makepyfile("def test_other(): assert 1 + 1 == 2")
    pytester.runpytest().assert_outcomes(passed=1)
    result = pytester.runpytest("--lectures")
    result.assert_outcomes(passed=3, failed=2)
    result.stdout.fnmatch_lines(["*bad.md:3  bad-3  FAIL (refuted)"])
    pytester.runpytest("--lectures", "good.md").assert_outcomes(passed=1)


def test_check_leaves_nothing_beside_the_notes(tmp_path):
    (tmp_path / "a.md").write_text(CHAIN)
    clean = {name: value for name, value in os.environ.items() if not name.startswith("HYPOTHESIS")}
    command = [sys.executable, "-m", "lemmata", "check", "a.md"]
    assert subprocess.run(command, cwd=tmp_path, env=clean | {"PYTHONPATH": str(ROOT)}).returncode == 1
    assert list(tmp_path.iterdir()) == [tmp_path / "a.md"]
