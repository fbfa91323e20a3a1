import re
import subprocess
import sys
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser

import pytest
from cmarkgfm import Options, github_flavored_markdown_to_html

from lemmata.cli import main
from lemmata.reports.finding import Excerpt, Fault, Finding, KnownErratum, Rewrite
from lemmata.reports.html import as_html
from lemmata.reports.markdown import as_markdown
from lemmata.reports.mathml import typeset, typeset_change
from lemmata.reports.terminal import remark
from lemmata.verdicts.exhibits import Account, Curve, Exhibits, Mark, Picture, Role, Use
from lemmata.verdicts.judgement import BestConstant, Counterexample, Judgement, Verdict

PROVED = Judgement(Verdict.PROVED, "a + b")
REFUTED = Judgement(Verdict.REFUTED, "a - b", counterexample=Counterexample({}, "0", "1", "Take zero."))


def finding(name, judgement=PROVED, fault=None, **more):
    erratum = fault and KnownErratum(fault, "the sign is a plus.", [["-", "+"]], PROVED)
    return Finding(name, "notes", 1, "Sums", name.title(), "theorem", "a", ["a: real"], judgement, erratum, **more)


FINDINGS = [
    finding("theorem", headline="Main"),
    finding("slip", REFUTED, Fault.WRONG_STEP, of="theorem"),
    finding("inner", of="slip"),
    finding("grave", REFUTED, Fault.WRONG_RESULT),
    finding("unknown", REFUTED),
]


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def rendered_markdown(findings, not_covered=None):
    return github_flavored_markdown_to_html(as_markdown(findings, not_covered), Options.CMARK_OPT_UNSAFE)


def test_markdown_has_one_row_for_each_claim_and_folds_the_steps():
    text = as_markdown(FINDINGS)
    rows = r"^\| (?:PASS|FAIL|—) \| [^|]*\| [^|]*`(\w+)`"
    assert re.findall(rows, text, re.M) == ["theorem", "grave", "unknown", "slip", "inner"]
    assert re.findall(rows, text[text.index("<details>") :], re.M) == ["slip", "inner"]
    assert "<summary>Theorem: 2 steps, 1 wrong</summary>" in text


@pytest.mark.parametrize("render", [rendered_markdown, as_html])
def test_errata_come_gravest_first_with_counterexample_and_correction(render):
    text = Parsed(render(FINDINGS)).text
    order = "Headline results.*Errata.*New.*Unknown.*Wrong result.*Grave.*Take zero.*is a plus.*Wrong step.*Slip.*Sums"
    assert re.search(order, text, re.S)


@pytest.mark.parametrize("render", [rendered_markdown, as_html])
def test_every_link_leads_to_a_place_in_the_report(render):
    attributes = Parsed(render(FINDINGS)).attributes
    links = {value for name, value in attributes if name == "href"}
    assert links and links <= {f"#{value}" for name, value in attributes if name in ("id", "name")}


@pytest.mark.parametrize("render", [rendered_markdown, as_html])
@pytest.mark.parametrize(
    "text", ["<script>x</script>", "a | b", r"a \| b", "a ` b", '"><img src=x>', "</summary>{{ 1 }}"]
)
def test_the_authors_text_stays_text(render, text):
    def report(words):
        judgement = replace(REFUTED, formula=rf"\text{{{words}}}")
        erratum = KnownErratum(Fault.WRONG_STEP, words, [[words, "b"]], PROVED)
        first = Finding("a", "notes", 1, words, words, "theorem", words, [words], judgement, erratum, headline=words)
        proof = Account(words, uses=[Use("1", words, [judgement.formula])], parts=[(words, Account(words))])
        curves, marks = [Curve(Role.BOUND, words, [0, 1], [0, 1])], [Mark(words, 0, 0)]
        exhibits = Exhibits(proof, [Picture(words, words, curves, marks)], [words])
        first = replace(first, file=words, exhibits=exhibits, change="edited", rewrites=[Rewrite(1, words, words)])
        step = replace(first, id=words, of="a", judgement=Judgement(Verdict.ILL_FORMED, reason=words))
        page = Parsed(render([first, step], [Excerpt(words, 1, words)]))
        return [tag for tag in page.tags if not tag.startswith("m") and tag != "code"], page.text

    tags, shown = report(text)
    assert tags == report("harmless")[0] and text in shown


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<script>x</script>}",
        r"\text{&#x0003C;img src=x&#x0003E; &#x0D800;}",
        r"\href{javascript:x}{y}",
        r"\style{background:url(x)}{y} \class{ins}{z}",
        r'\hspace{" onclick="x}',
        r"\frac{<img src=x>",
        r"\left( <b>",
    ],
)
def test_a_formula_brings_no_markup_of_its_own(latex):
    page = Parsed(typeset(latex).encode().decode())
    assert page.tags and set(page.tags) <= {"math", "mrow", "mi", "mo", "mtext", "mspace", "mfrac", "code"}
    assert {name for name, _ in page.attributes} <= {"width", "stretchy", "fence", "form"}


def test_a_correction_marks_only_what_changes():
    old, new = typeset_change(r"\frac{a - b}{2}", r"\frac{a + b}{2}")
    assert re.findall(r'class="(\w+)">(.)', old + new) == [("del", "−"), ("ins", "+")]
    assert marked("".join(typeset_change("e^{a b}", "e^a b"))) == ["b", "b"]


def test_a_long_formula_can_break_after_its_outer_signs():
    pieces = typeset(r"(a + b)(c - d) + (a + b)(c - d) \le -(a + b)(c - d)").split("</math>")[:-1]
    assert [Parsed(piece).text for piece in pieces] == ["(a+b)(c−d)+", "(a+b)(c−d)≤", "−(a+b)(c−d)"]


def test_check_writes_a_page_with_the_proof(tmp_path):
    (notes := tmp_path / "a.md").write_text("<!-- given a, b: real -->\n$$ 2ab \\le a^2 + b^2 $$\n")
    assert main(["check", str(notes), "--report-html", str(tmp_path / "r.html")]) == 0
    page = Parsed((tmp_path / "r.html").read_text("utf-8"))
    assert re.search(r"is not negative:\s*\(a−b\)2", page.text) and "math" in page.tags
    assert "src" not in dict(page.attributes) and "link" not in page.tags
    assert main(["check", str(notes), "--report-html", str(notes)]) == 2 and "given" in notes.read_text()


def test_the_page_libraries_load_only_for_a_page():
    code = "import sys, lemmata.plugin.run, lemmata.cli.check, lemmata.lectures.referee; print({'jinja2', 'latex2mathml', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_proof_that_divides_by_an_inner_product_is_put_into_words(tmp_path):
    given = r"x: vector; a: positive; \|x\| > 0; w = a x"
    (notes := tmp_path / "a.md").write_text(f"<!-- given {given} -->\n$$ \\frac{{w^T x}}{{|w^T x|}} = 1 $$\n")
    assert main(["check", str(notes), "--report-html", str(tmp_path / "r.html")]) == 0
    page = (tmp_path / "r.html").read_text("utf-8")
    assert '<details class="proof">' in page and "could not be" not in page


@pytest.mark.parametrize("render", [rendered_markdown, as_html, lambda findings: remark(findings[0])])
@pytest.mark.parametrize(
    ("best", "said"),
    [
        (BestConstant("p", None, True), "Tight: a gain of 1% in p is refuted."),
        (BestConstant("p", "q", True), "It holds with q in place of p (proved)."),
        (BestConstant("p", "q", False), "It seems to hold with q in place of p (observed)."),
    ],
)
def test_a_theorem_has_its_best_constant_and_its_unneeded_hypotheses(render, best, said):
    judgement = Judgement(Verdict.TESTED, "a", instances=500, closest=0.9, best=best, unneeded=["r", "s"])
    text = Parsed(render([finding("a", judgement)])).text.replace("$", "")
    assert said in text and "Proved without assuming r or s." in text and "far apart" not in text


@pytest.mark.parametrize("render", [rendered_markdown, as_html])
def test_a_correction_has_its_best_constant(render):
    erratum = KnownErratum(Fault.WRONG_RESULT, "a slip.", [], replace(PROVED, best=BestConstant("p", None, True)))
    assert "Tight" in render([replace(finding("a", REFUTED), erratum=erratum)])


def marked(page):
    return ["".join(re.findall(rf'class="{mark}">([^<]*)', page)) for mark in ("del", "ins")]


def corrected(judgement, correction, source="a", given=("a: real",)):
    erratum = KnownErratum(Fault.NOTATION, "a slip.", [], correction, source, list(given))
    page = as_html([replace(finding("slip", judgement), erratum=erratum)])
    return page[page.index("<section") :]


def test_a_correction_is_marked_in_a_formula_that_could_not_be_read():
    assert marked(corrected(Judgement(Verdict.ILL_FORMED, reason="no"), PROVED, "b")) == ["a", "b"]


def test_a_correction_is_marked_in_the_setting():
    same = replace(PROVED, formula=REFUTED.formula)
    assert marked(corrected(REFUTED, same, given=["a: real", "a > 1"])) == ["", "a&gt;1"]
    assert marked(corrected(REFUTED, same, given=["a: positive"])) == ["real", "positive"]


def formulas_on_github(findings):
    """A code span between dollar signs, which must stand apart from the words around it."""
    found = re.findall(r"(?<=[ >(\n])\$<code>(.*?)</code>\$(?!\w)", page := rendered_markdown(findings))
    assert page.count("$<code>") == len(found)
    return [unescape(formula) for formula in found]


@pytest.mark.parametrize(
    ("latex", "typeset"),
    [
        (r"|a| < \|x\|_2", r"\vert a\vert \lt \Vert x\Vert _2"),
        (r"\{a_1\}^* \, b_2 > [c](d)", r"\{a_1\}^* \, b_2 \gt [c](d)"),
        (r"\begin{matrix} a &not \\|b| \end{matrix}", r"\begin{matrix} a & not \\\vert b\vert \end{matrix}"),
        (r"\operatorname{tr} A", r"\mathrm{tr} A"),
        (r"\phantom{a} b", None),
        (r"\text{a|b}", None),
        ("a % b", None),
        (r"\begin{array} c", None),
        ("{a}" * 100, None),
    ],
)
def test_a_formula_reaches_github_whole_or_as_text(latex, typeset):
    findings = [finding("a", replace(PROVED, formula=latex))]
    assert formulas_on_github(findings) == [typeset] * bool(typeset)
    assert re.search(r"<code>.+</code>\$?</td>\s*<td>By exact algebra", rendered_markdown(findings))


def test_a_formula_that_touches_a_word_is_text():
    titled = replace(finding("a"), title=r"Top-$\eta$ of $n$ in $k$th place")
    assert formulas_on_github([titled]) == ["n", "a + b"]
    assert "Top-η of" in as_markdown([titled])


def test_a_long_report_keeps_within_what_github_typesets():
    step = replace(PROVED, formula=r"\frac{\eta}{2}")
    findings = FINDINGS + [finding(f"step-{number}", step, of="theorem") for number in range(700)]
    assert sum(1 + formula.count("{") for formula in formulas_on_github(findings[:600])) > 1700
    formulas, text = formulas_on_github(findings), as_markdown(findings)
    assert sum(1 + formula.count("{") for formula in formulas) <= 2000
    assert "a - b" in formulas and text.count("`η/2`") + formulas.count(step.formula) == 700 and "plain text" in text
