"""Arbitrary drafts and lessons: no traceback, no lost text, no change without an edit."""

import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from support.editing import draft, snapshot, stored, succeed, take, texts
from support.lessons import figure, lesson

SCRAPS = [
    *("\n", "\n\n", "\n\n", "\r\n", "\r", " ", "    ", "\t", "\u3000", "\u2028", "\x0c", "\ufeff"),
    *("# ", "- ", "1. ", "> ", "```", "~~~", "`", "$$", "$", "\\", "---", "===", "|", "|---|"),
    *("<details>", "</details>", "<div>", "</div>", "<pre>", "<script>", "<!--", "-->", "<?"),
    *("![", "](", ")", "[x]: ", "]", '"', "<img src=", "q.png", "figure:", "文", "word", "\x00"),
    *(
        "!!! note",
        '=== "a"',
        ":::",
        "{note}",
        "%%",
        "[^1]: ",
        "\n: ",
        "(a)=",
        "{#fig-a}",
        "> [!tip]",
    ),
    *("\\[", "\\]", "\\begin{align}", "\\end{align}"),
]
MARKERS = [
    *("<!-- x -->\n", "<!-- /x -->\n", "<!-- id: y -->\n", "<!-- page: {id: p} -->\n"),
    *("<!-- page: {", "} -->\n", "---\nchapter: ", "unit: {id: ", "\n---\n", "base: ", "*a", "!!"),
]
TEXTS = st.lists(st.sampled_from(SCRAPS + MARKERS) | st.text(max_size=2), max_size=30).map("".join)
BODIES = st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join)


def empty(course):
    for folder in (course.blocks, course.root / "build"):
        shutil.rmtree(folder, ignore_errors=True)


@settings(max_examples=200)
@given(drafts=st.lists(TEXTS, min_size=1, max_size=3))
def test_a_draft_is_refused_with_a_mend_or_becomes_a_lesson_that_round_trips(course, drafts):
    empty(course)
    for text in drafts:
        before = snapshot(course)
        outcome = take(course, "a", text, "--overwrite")
        if outcome.status:
            assert (outcome.status, "mend:" in outcome.err, snapshot(course)) == (1, True, before)
        else:
            errors = {it["code"] for it in course.findings() if it["severity"] == "error"}
            assert errors <= {"unknown-name"}
            assert take(course, "a", draft(course, "a")).out == "a: unchanged\n"


@settings(max_examples=200)
@given(body=BODIES)
def test_no_text_is_lost_between_blocks(course, body):
    empty(course)
    if take(course, "a", f"题\n\n{body}").status == 0:
        assert "".join("".join(texts(course, "a").values()).split()) == "".join(f"题{body}".split())


@settings(max_examples=200)
@given(contents=st.lists(TEXTS, min_size=1, max_size=4), caption=TEXTS, title=TEXTS)
def test_any_lesson_round_trips_and_an_edit_touches_one_block(course, contents, caption, title):
    empty(course)
    document = lesson("a", *contents, figure("q.png", caption, caption), "末尾", title=title)
    course.add(document)
    text = draft(course, "a")
    assert take(course, "a", text).out == "a: unchanged\n"
    succeed(take(course, "a", f"{text.rstrip()}续"))
    assert stored(course, "a")["blocks"][:-1] == document["blocks"][:-1]
