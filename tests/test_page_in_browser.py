import json
import os
import re
import shutil
import subprocess

import pytest

from lemmata.cli import main
from lemmata.reports.finding import Finding
from lemmata.reports.html import as_html
from lemmata.verdicts.judgement import Judgement, Verdict

CHROMIUM = shutil.which("chromium")
FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("LEMMATA_NEEDS_BROWSER"), reason="needs chromium on the PATH"
)

PAGE = as_html(
    [
        Finding(name, "notes", 1, section, title, "theorem", "a", [], Judgement(verdict, "a"), of=of)
        for name, section, title, verdict, of in [
            ("rate", "Descent", "The rate", Verdict.PROVED, None),
            ("slip é", "Descent", "A wrong sign", Verdict.REFUTED, "rate"),
            ("norm", "Norms", "The triangle", Verdict.TESTED, None),
        ]
    ]
)
USER = """<script>
const seen = [];
function choose(name, value) {
  form.reset();
  form.elements[name].value = value;
  form.dispatchEvent(new Event("input"));
  const shown = [...document.querySelectorAll(".claim > .own > .formula")].filter((node) => node.checkVisibility());
  seen.push(shown.map((node) => node.closest(".claim").id.slice(6)).join("+"));
}
choose("words", "");
choose("words", "TRIANGLE the");
choose("verdict", "refuted");
choose("section", "section-1");
choose("words", "absent");
document.title = seen.join(";");
</script>"""


LOOKS = """<script>
for (const node of document.querySelectorAll("details")) node.open = true;
const strokes = ["subject", "bound", "violation"].map((role) => getComputedStyle(document.querySelector("svg ." + role)).stroke);
const fraction = [...document.querySelector(".proof mfrac").children].map((node) => node.getBoundingClientRect().top);
document.title = JSON.stringify({
  colours: [getComputedStyle(document.body).backgroundColor, ...strokes],
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  isTypeset: fraction[0] < fraction[1],
});
</script>"""


def with_script(page, script):
    return re.sub("<meta http-equiv.*", "", page) + script  # the page's policy allows no script but its own


def loaded(page, folder, fragment="", *more):
    assert CHROMIUM, "chromium is not on the PATH"
    (path := folder / "report.html").write_text(page, "utf-8")
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    options = [*FLAGS.split(), *as_root, *more, f"--user-data-dir={folder / 'profile'}", "--dump-dom"]
    return subprocess.check_output([CHROMIUM, *options, path.as_uri() + fragment], encoding="utf-8", timeout=120)


def test_a_link_unfolds_its_step(tmp_path):
    assert '<details class="steps flawed" open="">' in loaded(PAGE, tmp_path, "#claim-slip%20%C3%A9")


def test_search_and_filters_leave_the_claims_that_match(tmp_path):
    page = with_script(PAGE, USER)
    assert "<title>rate+norm;norm;slip é;rate+slip é;</title>" in loaded(page, tmp_path)


@pytest.mark.parametrize("is_dark", [False, True])
def test_a_narrow_page_holds_its_formulas_and_its_pictures_stand_out(tmp_path, is_dark):
    long = " + ".join(["a^2"] * 40)
    (notes := tmp_path / "a.md").write_text(
        f"<!-- given a: real -->\n$$ a \\le a^2 $$\n$$ \\frac{{a^2}}{{2}} \\le {long} $$"
    )
    main(["check", str(notes), "--report-html", str(tmp_path / "a.html")])
    page = with_script((tmp_path / "a.html").read_text("utf-8"), LOOKS)
    options = "--window-size=500,800", f"--blink-settings=preferredColorScheme={int(not is_dark)}"
    seen = json.loads(re.search("<title>(.*)</title>", loaded(page, tmp_path, "", *options))[1])
    paper, *strokes = (sum(map(int, re.findall(r"\d+", colour))) / 3 for colour in seen["colours"])
    assert (paper < 128) == is_dark and all(abs(stroke - paper) > 100 for stroke in strokes)
    assert len(set(seen["colours"])) == 4 and seen["overflow"] == 0 and seen["isTypeset"]
