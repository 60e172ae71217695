"""No input gives a traceback, puts a script in a page, or changes a lesson unnoticed."""

import copy
import json
import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from support.courses import CourseFolder
from support.lessons import alias, dumps, figure, lesson
from support.rendering import render

PIECES = [
    *"$ $$ ` ``` \\ { } [ ] ( ) < > \" ' | * ** _ ~ # & ; : ! = - 中 a 1 ^".split(),
    *["\n", "\n\n", " ", "    ", "\t", "\r\n", "\0", "> ", "- ", "](", "![", "]: ", "|---|\n"],
    *["\ufdd0", "\ufdd1", "&#xFDD0;0&#xFDD1;", "\ufdd4", "\\text{", "\\frac", "<!--", "-->"],
    *[
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "javascript:alert(1)",
        "<a href=",
    ],
    *[
        "<img alt=",
        " title=",
        " onclick=alert(1) ",
        "<svg>",
        "<math>",
        "<details>",
        "</div>",
        "<pre>",
    ],
    *[
        "<code>",
        "</code>",
        "<table>",
        "<h1>",
        "data:text/html,x",
        "http://[",
        "a.html",
        "%00",
        "../",
    ],
]
DIALECT = [
    *["\n!!! note ", "\n??? answer\n    ", '\n=== "', '"\n    ', "\n::: ", "\n:::\n", "\n```"],
    *["{note}", "{figure} ", "{tab-set}", "{tab-item} ", "{table} ", "{.hidden}", "\n:name: "],
    *["{.panel-tabset}", "{#fig-a}", "{#eq-a}", "{width=", "@fig-a", "[@", "[^1]", "\n[^1]: "],
    *["> [!note] ", "\n: ", "[[", "]]", "%", "%%", "==", "{ref}`", "\n(a)=\n", "\\(", "\\)"],
    *["\\[", "\\]", "\\\\", "\\begin{align}", "\\end{align}", "\\label{", "\\eqref{", "\\tag{"],
    *["\\def\\m#1{", "\\newcommand{\\m}[1][", "\\m", "#1", "<video src=", "<iframe src="],
]
texts = st.lists(st.sampled_from(PIECES) | st.sampled_from(DIALECT), max_size=25).map("".join)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return CourseFolder(tmp_path_factory.mktemp("fuzz") / "course")


def assert_inert(html):
    for element in BeautifulSoup(html, "html.parser").find_all():
        assert element.name not in ("script", "iframe", "style", "object", "form")
        for name, value in element.attrs.items():
            assert not name.startswith("on")
            assert name not in ("href", "src") or not re.match(
                r"\s*(javascript|data:text)", value, re.I
            )


@settings(max_examples=400)
@given(texts, texts)
def test_any_text_in_any_field_renders_without_a_script(scratch, text, other):
    drawn = figure(other, caption=text, alt=other, labels=[text])
    scratch.add(lesson("a", text, drawn, title=other, chapter=text, unit=other))
    for html in render(scratch)[1].values():
        assert_inert(html)


def sample():
    document = lesson(
        "a", "权重 $x$，见[前文](#old)。", figure("a.png", labels=["队列"]), "## 末节", "完。"
    )
    blocks = document["blocks"]
    blocks[1]["formulas"] = [{"latex": "x", "definitionContext": "课"}]
    blocks[4]["prerequisites"] = [{"id": "a-0", "url": "#a-0", "role": "section-title"}]
    document["aliases"] = [alias("old", blocks[4]), alias("a-1", blocks[1], "move")]
    return document


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.integers(0, 40), st.binary(max_size=4) | texts.map(str.encode))
def test_any_damage_to_the_bytes_is_a_finding_or_nothing(scratch, position, length, inserted):
    data = dumps(sample()).encode()
    position %= len(data)
    scratch.write("blocks/a.json", data[:position] + inserted + data[position + length :])
    assert all(finding["line"] and finding["mend"] for finding in scratch.findings())


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from([*PIECES, "claims", "quote", "&a", "*a", "!!int", "!!set", "<<", "? "])
    )
)
def test_any_bindings_are_findings_or_nothing(scratch, pieces):
    scratch.add(lesson("a"))
    path = scratch.write("blocks/a.bindings.yml", "".join(pieces).encode())
    try:
        assert all(finding["line"] and finding["mend"] for finding in scratch.findings())
    finally:
        path.unlink()


def corruptions(node, path=()):
    """Every way to remove one field, or to give it another value or type."""
    children = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node)
        if isinstance(node, list)
        else ()
    )
    for key, value in children:
        changed = (
            value + "x" if isinstance(value, str) else value + 1 if isinstance(value, int) else "x"
        )
        for other in (KeyError, None, changed, "", []):
            if other != value:
                yield (*path, key), other
        yield from corruptions(value, (*path, key))


def corrupted(document, path, value):
    parent = document = copy.deepcopy(document)
    for step in path[:-1]:
        parent = parent[step]
    if value is KeyError:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return document


def reading(pages):
    """Each block's address and text, in order."""
    page = BeautifulSoup(pages["course/blocks/a.html"], "html.parser")
    return [(block["id"], " ".join(block.text.split())) for block in page.select(".bb-block")]


def unnoticed_corruptions(course, document):
    course.add(document, name="a")
    known, sound = render(course)
    unnoticed = []
    for path, value in corruptions(document):
        course.add(corrupted(document, path, value), name="a")
        findings, pages = render(course)
        if set(findings) <= set(known) and reading(pages) != reading(sound):
            unnoticed.append((path, value))
    return unnoticed


def test_every_corruption_of_one_field_is_reported_or_harmless(course):
    course.write("blocks/a.png", b"")
    assert unnoticed_corruptions(course, sample()) == []


def test_every_corruption_of_an_exported_figure_is_reported_or_harmless(course, exports):
    document = json.loads(exports[1].read_text(encoding="utf-8").replace(exports[1].stem, "a"))
    assert unnoticed_corruptions(course, document) == []
