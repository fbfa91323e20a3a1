"""Runs each command that the manual shows, and follows each of its links.

A command that would judge a whole suite only collects it. `.ci/wheel` runs those that install.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from lemmata.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {path.relative_to(ROOT).as_posix(): path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
OURS = re.compile(r"(?:pytest|lemmata \w+|make \w+|python benchmarks/\S+)(?: |$)")
INSTALLING = re.compile(r"pip |python3 -m venv ")
PLACEHOLDER = re.compile(r"\b[A-Z]{3,}\b|\.\.\.")
THIS_RUN = (False, "pytest tests")
MAKES_A_SUITE = ("docs/claims.md",)


def tokens(page):
    blocks = MarkdownIt("gfm-like", {"linkify": False}).parse(PAGES[page].read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def fences(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def shell_lines(page):
    """But for scripts, which have tests of their own."""
    lines = [line for block in fences(page, "sh") if not block.startswith("#!") for line in block.splitlines()]
    return [command for line in lines if (command := line.partition("#")[0].strip())]


def commands(page):
    inline = [token.content for token in tokens(page) if token.type == "code_inline"]
    named = [text for text in inline if text not in ("pytest", "lemmata check", "lemmata explain")]
    return [text for text in [*shell_lines(page), *named] if OURS.match(text) and not PLACEHOLDER.search(text)]


COMMANDS = sorted({(page in MAKES_A_SUITE, command) for page in PAGES for command in commands(page)} - {THIS_RUN})


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Links to this checkout, beside a blog that has the recorded formulas."""
    (home := tmp_path / "checkout").mkdir()
    for name in ("theorems", "kernels", "examples", "benchmarks", "pyproject.toml", "Makefile"):
        (home / name).symlink_to(ROOT / name)
    shutil.copy(ROOT / "conftest.py", home)
    (tmp_path / "blog").mkdir()
    rows = map(json.loads, (ROOT / "theorems" / "recorded" / "ml-theory.jsonl").read_text("utf-8").splitlines())
    (tmp_path / "blog" / "post.md").write_text(
        "\n\n".join(f"$${row['latex']}$$" for row in rows if "latex" in row), "utf-8"
    )
    monkeypatch.chdir(home)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def status_of(words):
    if words[0] == "make":
        return subprocess.run([*words, "--dry-run"]).returncode
    if words[0] == "python":
        return subprocess.run([sys.executable, "-m", "py_compile", words[1]]).returncode
    is_whole = (words[0] == "pytest" or words[1] == "suite") and not ("-k" in words and "--mutate" in words)
    arguments = [*words[1:], *["--collect-only"] * is_whole]
    return pytest.main(arguments) if words[0] == "pytest" else main(arguments)


@pytest.mark.parametrize("command", [command for is_own, command in COMMANDS if not is_own])
def test_a_command_in_the_checkout(checkout, capfd, command):
    has_mistakes = command.startswith("lemmata check examples/")
    assert status_of(shlex.split(command)) == has_mistakes
    assert not has_mistakes or re.search(r"\d+ claims: [^\n]* refuted\.", capfd.readouterr().out)


@pytest.mark.parametrize("command", [command for is_own, command in COMMANDS if is_own])
def test_a_command_in_a_suite_of_one_s_own(pytester, monkeypatch, command):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    shutil.copytree(ROOT / "examples" / "own-suite", pytester.path, dirs_exist_ok=True)
    assert pytester.run(sys.executable, "-m", *shlex.split(command)).ret == 0


@pytest.mark.parametrize("page", PAGES)
def test_no_command_is_passed_over(page):
    assert all(OURS.match(line) or INSTALLING.match(line) for line in shell_lines(page))


def test_every_option_exists(checkout, capfd):
    pytest.main(["--help", "theorems"])
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    known = set(re.findall(r"--[a-z][a-z-]+", capfd.readouterr().out))
    spans = [token.content for page in PAGES for token in tokens(page) if token.type == "code_inline"]
    ours = [span.replace("--lemmata-", "--") for span in spans if span.startswith(("--", "pytest ", "lemmata "))]
    assert {option for span in ours for option in re.findall(r"--[a-z][a-z-]+", span)} <= known


def without_counterexample(remark):
    """Its values depend on the draws."""
    return [line[:7] if line.startswith("  With ") else line for line in remark.splitlines()]


def test_the_first_notes_get_the_remark_that_is_shown(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command, shown = fences("docs/checking.md", "console")[0].split("\n", 1)
    Path("notes.md").write_text(fences("docs/checking.md", "markdown")[0], encoding="utf-8")
    assert main(command.removeprefix("$ lemmata").split()) == 1
    assert without_counterexample(capsys.readouterr().out) == without_counterexample(shown)


def test_the_finding_in_the_readme_is_real(checkout, capsys):
    shown = fences("README.md", "")[0]
    assert main(["explain", shown.split()[1]]) == 1
    assert without_counterexample(capsys.readouterr().out) == without_counterexample(shown)


def test_the_configuration_names_the_notes(checkout, tmp_path, capfd):
    Path("pytest.ini").write_text(fences("docs/edits.md", "ini")[0])
    (tmp_path / "blog" / "content").mkdir()
    (tmp_path / "blog" / "post.md").rename(tmp_path / "blog" / "content" / "post.md")
    (tmp_path / "blog" / "notes.lock").write_text("damaged")
    assert pytest.main(["theorems", "--changed"]) == 4 and "notes.lock" in capfd.readouterr().err


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    targets = [
        token.attrs.get("href") or token.attrs["src"] for token in tokens(page) if token.type in ("link_open", "image")
    ]
    for file, _, anchor in (target.partition("#") for target in targets if "://" not in target):
        assert (path := PAGES[page].parent / file if file else PAGES[page]).exists(), file
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert all(f"]({page})" in PAGES["README.md"].read_text(encoding="utf-8") for page in PAGES if page != "README.md")
