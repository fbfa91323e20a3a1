"""What the suite says to each kind of edit."""

import json

import pytest

from tests.documents.project import ERRATA, NOTES, edited

DESCENT = r"\frac{\eta}{2} \|"
DIFFERENCE = "a^2 - 2ab - b^2"


def test_untouched_notes_give_the_verdicts_of_the_plain_run(project):
    plain, checked = project.run(), project.check(options=["--tb=short"])
    assert plain.code == checked.code == 0
    assert checked.verdicts == plain.verdicts
    assert {name: claim["line"] for name, claim in checked.claims.items()} == {
        name: claim["line"] for name, claim in plain.claims.items()
    }
    assert {name for name, claim in checked.claims.items() if claim["known_erratum"]} == ERRATA
    assert not checked.changes and not checked.not_covered


def test_a_formula_made_false_by_one_percent_is_refuted_at_its_line(project):
    result = project.check("# Small steps\n", "# Small steps\n\nNew words.\n", DESCENT, r"\frac{1.01\eta}{2} \|")
    assert (result.code, result.changes) == (1, {"descent": "edited"})
    assert result.claims["descent"]["counterexample"]
    assert "notes/steps.md:33  descent  FAIL (edited: refuted)" in result.output
    assert r"Was: f(y) \leq f(x) - \frac{\eta}{2}" in result.output
    assert r"Now: f(y) \leq f(x) - \frac{1.01\eta}{2}" in result.output


def test_a_false_side_fails_the_links_on_either_side_of_it_and_no_others(project):
    result = project.check("= 2(a^2 + b^2)", "= 3(a^2 + b^2)")
    assert result.code == 1
    assert result.verdicts == {"factor": ("refuted", None), "relax": ("refuted", None)}


def test_a_turned_relation_fails_its_own_link(project):
    result = project.check(r"\leq 2(a+b)^2", r"\geq 2(a+b)^2")
    assert (result.code, result.verdicts) == (1, {"relax": ("refuted", None)})


@pytest.mark.parametrize(("bound", "code", "verdict"), [("2", 1, "refuted"), ("0.5", 0, "proved")])
def test_a_changed_hypothesis_rechecks_what_rests_on_it(project, bound, code, verdict):
    result = project.check(r"\frac{1}{L}", rf"\frac{{{bound}}}{{L}}")
    assert (result.code, result.changes) == (code, {"descent": "edited", "least": "edited"})
    assert result.claims["descent"]["verdict"] == verdict
    assert "Was (line 30)" in result.output


def test_a_changed_definition_rechecks_what_rests_on_it(project):
    result = project.check(r"\frac{a}{2b}", r"\frac{4a}{b}")
    assert (result.code, result.changes) == (1, {"rate-below": "fixed", "rate-above": "edited"})
    assert result.claims["rate-above"]["verdict"] == "refuted"


def test_a_deleted_hypothesis_is_no_longer_assumed(project):
    result = project.check(r" with $\eta \leq \frac{1}{L}$", "")
    assert (result.code, result.changes["descent"]) == (1, "hypotheses-changed")
    assert result.claims["descent"]["verdict"] == "refuted"


@pytest.mark.parametrize("new", [r"ab \leq a^2 + \frac{b^2}{3}", r"\frac{1}{a + b} > 0"])
def test_another_true_formula_passes(project, new):
    result = project.check(r"ab \leq a^2 + \frac{b^2}{4}", new)
    assert (result.code, result.changes) == (0, {"weighted": "edited"})
    assert result.claims["weighted"]["source"] == new


def test_a_lemma_that_no_longer_fits_does_not_cost_the_pass(project):
    result = project.check(r"2ab \leq a^2 + b^2", r"a \leq a + b", options=["-k", "product"])
    assert (result.code, result.changes) == (0, {"product": "edited"})


@pytest.mark.parametrize("new", [r"2ab \leq a^2 + c^2", r"2ab \leq (a^2 + b^2", r"2ab \leq", "2ab", r"2ab \oplus 1"])
def test_an_edit_that_cannot_be_read_fails(project, new):
    result = project.check(r"2ab \leq a^2 + b^2", new)
    assert (result.code, result.verdicts) == (1, {"product": ("ill-formed", None)})


@pytest.mark.parametrize("new", ["a^2 - 2ab + b^2", "b^2 + a(a - 2b)"])
def test_a_mended_erratum_is_fixed(project, new):
    result = project.check(DIFFERENCE, new)
    assert (result.code, result.changes) == (0, {"difference": "fixed", "regroup": "fixed"})


@pytest.mark.parametrize("new", [r"(a+b) \cdot 2", r"((a+b)) \cdot 2", r"2 \left( b+a \right)"])
def test_our_mend_gives_way_to_the_authors(project, new):
    result = project.check(r"((a+b) \cdot 2", new)
    assert (result.code, result.changes["bracket"]) == (0, "fixed")


def test_our_mend_follows_an_edit_elsewhere_in_its_formula(project):
    result = project.check(r"\cdot 2 = 2a + 2b", r"\times 3 = 3a + 3b")
    assert result.claims["double"]["verdict"] == "proved"
    assert result.claims["double"]["source"] == r"(a+b) \times 3 = 3a + 3b"


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        (DIFFERENCE, "a^2 - 2ab - 2b^2", "difference"),
        (r"a^2 \leq a$", r"a^3 \leq a$", "shrink"),  # its correction would still pass
        (r"\frac{a}{2b}", r"\frac{1.1a}{2b}", "rate-below"),  # likewise
        (r"\rho b \geq a", r"\rho b \geq 0.9a", "rate-below"),
    ],
)
def test_another_mistake_is_not_the_known_one(project, old, new, name):
    result = project.check(old, new)
    assert (result.code, result.changes[name]) == (1, "edited")
    assert not result.claims[name]["known_erratum"]
    assert "This is not the known erratum" in result.output


def test_an_erratum_stays_known_while_its_own_relation_stands(project):
    result = project.check(r"4ab \leq (a+b)^2", r"4ab \leq 2(a+b)^2", r"2b \geq 2a", r"2b \geq a")
    assert (result.code, result.changes) == (0, {"drop": "edited", "forget": "edited"})


@pytest.mark.parametrize(("bound", "code", "correction"), [("3", 0, "proved"), ("5", 1, "refuted")])
def test_an_erratum_does_not_hide_a_changed_hypothesis(project, bound, code, correction):
    project.add(r"""
slow = stepping.theorem(r"\eta L \leq 4 -", quote(13, "a^2").mended("a^2", "0"), "- 4", title="Slow").erratum(
    Fault.WRONG_RESULT, "it is 4.", instead=(r"\eta L \leq 4",))
""")
    result = project.check(r"\frac{1}{L}", rf"\frac{{{bound}}}{{L}}", options=["-k", "slow"])
    assert (result.code, result.changes) == (code, {"slow": "edited"})
    assert result.claims["slow"]["correction"] == correction


def test_a_respelled_erratum_stays_known_when_a_hypothesis_changes(project):
    project.add(r"""
both = rate.also(r"L, \eta: positive", quote(30, r"\eta \leq \frac{1}{L}")).theorem(
    quote(39, r"\rho b \geq a"), r"\eta L", title="Both").erratum(Fault.WRONG_RESULT, "no 2.", ("2b", "b"))
""")
    result = project.check(r"\frac{a}{2b}", r"a/{2b}", r"\frac{1}{L}", r"\frac{0.9}{L}", options=["-k", "both"])
    assert (result.code, result.changes) == (0, {"both": "edited"})
    assert result.claims["both"]["known_erratum"]


def test_an_erratum_does_not_hide_changed_words(project):
    result = project.check("be positive numbers", "be real numbers", options=["-k", "shrink"])
    assert (result.code, result.changes) == (1, {"shrink": "hypotheses-changed"})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("is convex", "is concave"),
        ("Here the function", "Not here the function"),
        ("$L > 0$.", "$L > 0$, or not."),
        ("$L > 0$", "$L > 1$"),
        ("$L > 0$", ""),
        ("Here the function is convex，and its gradient is Lipschitz with $L > 0$.", ""),
    ],
)
def test_changed_words_that_carry_a_hypothesis_must_be_reread(project, old, new):
    result = project.check(old, new)
    assert result.code == 1
    assert result.changes == dict.fromkeys(["descent", "least", "tangent"], "hypotheses-changed")
    assert "Reread notes/steps.md:2" in result.output


def test_the_passage_to_reread_is_shown(project):
    result = project.check("is convex", "is concave")
    assert "Reread notes/steps.md:28: Here the function is concave" in result.output


def test_a_statement_in_words_is_watched(project):
    assert project.check("lies below the graph", "lies above the graph").changes == {"tangent": "hypotheses-changed"}
    assert project.check("The tangent lies below the graph.\n", "").changes == {"tangent": "missing"}


def test_a_part_of_a_formula_that_no_claim_reads_is_watched(project):
    project.claims.write_text(project.claims.read_text().replace("\ndrop =", "\n# drop ="))
    result = project.check(r"4ab \leq (a+b)^2", r"4ab \geq (a+b)^2")
    assert (result.code, result.changes) == (1, {"regroup": "hypotheses-changed"})


@pytest.mark.parametrize(
    ("old", "name"),
    [
        (r"The product never beats the squares: $2ab \leq a^2 + b^2$.", "product"),
        (r"For the record, once more: $2ab \leq a^2 + b^2$.", "product-again"),
        (r"$ab \leq a^2 + \frac{b^2}{4}$", "weighted"),
        (r"Some say that $\pi \approx 3$, which is a matter of taste.", "taste"),
    ],
)
@pytest.mark.parametrize("leftover", ["", "<!-- {} -->"])
def test_a_deleted_statement_is_missing_though_its_like_stands_nearby(project, old, name, leftover):
    result = project.check(old, leftover.format(old))
    assert (result.code, result.changes) == (1, {name: "missing"})


def exchanged(one, other):
    return edited(one, "@", other, one, "@", other) if NOTES.index(other) < NOTES.index(one) else exchanged(other, one)


@pytest.mark.parametrize(
    ("one", "other", "name"),
    [
        (r"$$\leq 2a^2 + 2b^2$$", r"$$= 2(a^2 + b^2) \leq 2(a+b)^2.$$", "estimate"),
        (r"$a^2 \leq a$", r"$ab \leq a^2 + \frac{b^2}{4}$", "weighted"),
    ],
)
def test_formulas_that_change_places_among_the_same_words_are_edits(project, one, other, name):
    project.write(exchanged(one, other))
    result = project.check()
    assert (result.code, result.changes[name], result.claims[name]["verdict"]) == (1, "edited", "refuted")


@pytest.mark.parametrize(
    ("formula", "name", "change"),
    [(r"$\eta \leq \frac{1}{L}$", "descent", "hypotheses-changed"), (r"$$\leq 2a^2 + 2b^2$$", "estimate", "missing")],
)
def test_a_hypothesis_or_a_link_is_not_found_again_in_another_passage(project, formula, name, change):
    result = project.check(formula, "", "Small numbers", f"Elsewhere one meets {formula} too.\n\nSmall numbers")
    assert (result.code, result.changes[name]) == (1, change)


def test_words_do_not_carry_a_hypothesis_from_below_the_next_formula(project):
    project.add('late = numbers.also(prose=[20]).step(quote(21, "2a^2 + 2b^2"), "> 0", title="Late")')
    project.run("--record-notes", "notes")
    words = "By the first estimate, this is\n"
    result = project.check(words, "", "For the record", words + "For the record")
    assert (result.code, result.changes) == (1, {"late": "hypotheses-changed"})


def test_relations_that_change_places_in_a_watched_passage_must_be_reread(project):
    project.add('turned = rate.also(prose=[39]).step(quote(39, r"\\rho b \\leq 3a"), title="Turned")')
    project.run("--record-notes", "notes")
    project.write(exchanged(r"\rho = \frac{a}{2b}", r"\rho b \leq 3a"))
    assert project.check().changes["turned"] == "hypotheses-changed"


def test_a_definition_among_watched_words_is_watched_though_its_own_check_passes(project):
    project.add('meaning = rate.definition(quote(39, r"\\rho b \\leq 3a"), title="Meaning")')
    project.add('user = numbers.also(prose=[39]).step(quote(21, "2a^2 + 2b^2"), "> 0", title="User")')
    project.run("--record-notes", "notes")
    result = project.check(r"\leq 3a", r"\leq 4a")
    assert (result.code, result.changes["meaning"], result.changes["user"]) == (1, "edited", "hypotheses-changed")


def test_a_sentence_can_be_moved_and_edited_at_once(project):
    sentence = r"A minimiser lies below every point, so that $f(x^\*) \leq f(y)$."
    result = project.check(sentence, "", "## Means", sentence.replace("leq", "geq") + "\n\n## Means")
    assert (result.code, result.changes, result.claims["least"]["line"]) == (1, {"least": "edited"}, 9)


def test_an_unchecked_line_without_formulas_is_found_again(project):
    project.add('heading = notes.unchecked(37, "A heading", "it says nothing")')
    project.run("--record-notes", "notes")
    result = project.check("## Slips", "More\n\nwords.\n\n## Slips", options=["-k", "heading"])
    assert (result.changes, result.claims["heading"]["line"]) == ({}, 41)


def test_an_edit_to_an_unchecked_formula_is_only_noted(project):
    result = project.check(r"\approx 3", r"\approx 4")
    assert (result.code, result.changes) == (0, {"taste": "edited"})


def test_an_added_formula_is_listed(project):
    result = project.check("## Descent", "Also $2ab \\leq a^2 + b^3$, for some $b$.\n\n## Descent")
    assert (result.code, result.changes) == (0, {})
    assert result.not_covered == [(26, r"2ab \leq a^2 + b^3")]
    assert r"notes/steps.md:26  not covered: 2ab \leq a^2 + b^3" in result.output


@pytest.mark.parametrize(("side", "code"), [("2a^2 + 2b^2", 0), ("a^2 + b", 1)])
@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("$$= 2(a^2", "$$= {}$$\n$$= 2(a^2", "factor"),
        ("$$= 2(a^2", "$$= {}$$ as $a$ is positive, $$= 2(a^2", "factor"),
        (r"b^2) \leq 2(a+b)^2", r"b^2) = {} \leq 2(a+b)^2", "relax"),
        (r"$$\leq 2a^2 + 2b^2$$", r"$$\leq {} = 2a^2 + 2b^2$$", "estimate"),
        (r"2(a+b)^2.$$", r"2(a+b)^2 \geq {}.$$", "relax"),
        (r"2(a+b)^2.$$", r"2(a+b)^2$$ $$\geq {}$$", "relax"),
        (r"once more: $2ab", r"once more: ${} \geq 2ab", "product-again"),
    ],
)
def test_an_inserted_link_is_judged(project, old, new, name, side, code):
    result = project.check(old, new.format(side))
    assert (result.code, result.changes) == (code, {name: "edited"})
    assert not result.not_covered


def test_the_next_link_starts_from_a_side_that_was_appended(project):
    result = project.check(r"$$\leq 2a^2 + 2b^2$$", r"$$\leq 2a^2 + 2b^2 \leq 3a^2 + 2b^2$$")
    assert result.verdicts == {"estimate": ("proved", None), "factor": ("refuted", None)}


@pytest.mark.parametrize(
    ("old", "gone", "name", "source", "verdict"),
    [
        (r"$$\leq 2a^2 + 2b^2$$", "estimate", "factor", "a^2 + 2ab + b^2 = 2(a^2 + b^2)", "refuted"),
        ("= 2(a^2 + b^2) ", "factor", "relax", r"2a^2 + 2b^2 \leq 2(a+b)^2", "proved"),
    ],
)
def test_a_chain_is_judged_across_a_removed_link(project, old, gone, name, source, verdict):
    result = project.check(old, "")
    assert (result.code, result.changes) == (1, {gone: "missing", name: "edited"})
    assert (result.claims[name]["source"], result.claims[name]["verdict"]) == (source, verdict)


def _moved_sections():
    start, means, descent, slips = NOTES.split("## ")
    return "## ".join([start, slips, "New\n\nOf $a$ and $f$, nothing.\n\n", descent, means])


HARMLESS = {
    "moved": _moved_sections(),
    "reworded": edited("A difference behaves alike", "Differences, too", "By the first estimate, this is", "Hence"),
    "respelled": NOTES.replace(r"\leq", r"\le").replace(r"\|", "||").replace(r"\frac", r"\dfrac").replace("^2", "^{2}"),
    "respelled deeply": edited(r"\frac{1}{L}", "1/L", r"\eta \nabla", r"\eta \cdot \nabla", r"\frac{a}{2b}", "a/(2b)"),
    "sized": NOTES.replace("(a+b)", r"\left( a + b \right)"),
    "punctuated": edited("convex，and", "convex, and", "2(a+b)^2.", "2(a+b)^2", "(a-b)^2", "（a-b）^2"),
    "stressed": edited("is convex", "is **convex**", "Let $a$", "1. Let $a$"),
    "wrapped": edited("its gradient is", "its\ngradient is"),
    "other delimiters": edited(r"$$\leq 2a^2 + 2b^2$$", r"\[\leq 2a^2 + 2b^2\]", r"$L > 0$", r"\(L \gt 0\)"),
    "split": edited(r"b^2) \leq 2(a+b)^2", "b^2)$$\n$$\\leq 2(a+b)^2"),
    "joined": edited("2b^2$$\n$$= 2(a^2", "2b^2 \\\\ &= 2(a^2"),
    "windows": "\ufeff" + NOTES.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("kind", HARMLESS)
def test_a_harmless_edit_raises_no_alarm(project, kind):
    project.write(HARMLESS[kind])
    project.notes.rename(project.notes.with_name("other name.txt"))
    result = project.check()
    assert (result.code, result.claims, result.not_covered) == (0, {}, [])
    assert "No edit touches a claim." in result.output


def test_moved_claims_keep_their_verdicts_and_have_their_new_lines(project):
    plain = project.run()
    project.write(text := HARMLESS["moved"].replace(r"\leq", r"\le"))
    result = project.check(options=[])
    assert (result.code, result.changes, result.verdicts) == (0, {}, plain.verdicts)
    marks = {"product": "never beats", "product-again": "once more", "expand": "(a+b)^2 =", "tangent": "The tangent"}
    for name, mark in (marks | {"taste": "Some say"}).items():
        assert mark in text.split("\n")[result.claims[name]["line"] - 1]


def test_a_passage_to_reread_does_not_stretch_to_a_like_symbol_far_away(project):
    filler = "".join(f"\nRemark on $z_{{{n}}}$.\n" for n in range(30))
    old = "Let $a$ and $b$ be positive numbers."
    project.write(
        edited(old, "Let $a$ and its partner be negative.") + f"{filler}\nAlso, and $b$ be positive numbers.\n"
    )
    result = project.check()
    assert result.changes["product"] == "hypotheses-changed" and "z_{20}" not in json.dumps(result.claims["product"])
