"""Mermaid fences: drawn, or reported and left readable."""

import json
import shutil
import textwrap
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from blockbook.diagrams import drawing
from support.courses import CONFIG
from support.diagrams import KINDS, fence
from support.lessons import lesson
from support.rendering import render

MATERIAL = """\
markdown_extensions:
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
"""
FLOW = "graph TD\nA[起点] --> B[终点]"
INERT = "a link, an image or a script"


def shown(course, *blocks):
    course.add(lesson("flow", *blocks))
    findings, pages = render(course)
    return findings, BeautifulSoup(pages["course/blocks/flow.html"], "html.parser")


def test_each_kind_is_svg_text_that_is_searched_and_two_builds_are_the_same(course):
    course.add(lesson("flow", *map(fence, KINDS.values())))
    course.built("--strict", SOURCE_DATE_EPOCH="0")
    files = course.site_files()
    scripts = b"".join(data for name, data in files.items() if "search" in name).decode()
    for image, label in zip(course.page("flow").select(".bb-diagram img"), KINDS, strict=True):
        svg = files[image["src"].removeprefix("../../")]
        texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
        assert label in "".join(part for it in texts for part in it.itertext())
        assert b"<foreignObject" not in svg
        assert label in image["alt"] and label in scripts
    assert all(fence(it) in files["course/blocks/flow.md"].decode() for it in KINDS.values())
    shutil.rmtree(course.root / "build")
    course.built("--strict", SOURCE_DATE_EPOCH="0")
    assert course.site_files() == files


@pytest.mark.parametrize("settings", ["", MATERIAL], ids=["plain", "material"])
def test_a_written_page_draws_nested_fences_and_tells_the_line_of_a_fault(course, settings):
    course.write("mkdocs.yml", CONFIG + settings)
    course.add(lesson("flow", "正文。"))
    nested, broken = textwrap.indent(fence(FLOW), "    "), fence(FLOW + "\nC[ --> D")
    course.write("docs/page.md", f"# 页\n\n!!! note\n\n{nested}\n\n{broken}\n")
    assert "docs/page.md:13: warning [diagram]" in course.built().text
    page = course.html("page.html")
    assert (course.site / page.select_one(".admonition .bb-diagram img")["src"]).is_file()
    assert "C[ --> D" in page.select_one("article pre").text


def test_a_labs_markdown_cell_draws_one(course):
    course.add(lesson("flow", "正文。"))
    course.write("docs/labs/lab01.py", "# %% [markdown]\n" + textwrap.indent(fence(FLOW), "# "))
    course.built("--strict")
    image = course.html("labs/lab01.html").select_one(".bb-diagram img")
    assert "起点" in image["alt"] and (course.site / "labs" / image["src"]).is_file()


def test_comments_are_published_nowhere(course):
    source = 'graph TD\n%% 私话\nA["100%% 公开"] --> B %% 私话'
    quoted = textwrap.indent(fence(source), "> ")
    talk = "sequenceDiagram\nA->>B: 你好 %% 私话"
    course.add(lesson("flow", quoted, fence(talk), fence(f"{source}\nC["), "```sh\n%% 代码\n```"))
    course.built()
    files = course.site_files()
    assert [name for name, data in files.items() if "私话".encode() in data] == []
    assert "100%% 公开" in course.page("flow").select_one("blockquote img")["alt"]
    twin = files["course/blocks/flow.md"].decode()
    assert '> A["100%% 公开"] --> B' in twin and "%% 代码" in twin
    assert "%% 代码" in json.loads(files["course/blocks/flow.json"])["blocks"][-1]["content"]


@pytest.mark.parametrize(
    ("source", "alt"),
    [
        ('A["<b>粗</b> h<sub>t-1</sub> W<sup>Q</sup>"]', "Diagram: 粗 hₜ₋₁ W^Q"),
        ("A[<eos>] -->|i<n| B[fa:fa-car 车]", "Diagram: i<n; <eos>; 车"),
        ('A["a<br/>b</br>c<br />d"]', "Diagram: a b c d"),
        ('accTitle: 题\naccDescr: "述" <b\nA', '题 "述" <b'),
        ('%%{init: {"htmlLabels": true, "securityLevel": "loose"}}%%\nA["a<b"]', "Diagram: a<b"),
        ("A[JavaScript: 语言]\nclick A call run()", "Diagram: JavaScript: 语言"),
    ],
)
def test_labels_say_what_the_author_meant(course, source, alt):
    findings, page = shown(course, fence(f"graph TD\n{source}"))
    assert (findings, page.img["alt"]) == ([], alt)


_MANY = " & ".join(f"n{number}" for number in range(300))
_REFUSED = {
    "syntax": (f"{FLOW}\nC[ --> D\nE", "line 3 is 'C[ --> D'"),
    "no kind": ("流程图", "No Mermaid diagram type"),
    "formula": (f'{FLOW}\nC["$$x^2$$"]', "a label has a formula"),
    "script": (f'{FLOW}\nC["<script>run()</script>"]', INERT),
    "handler": (f'{FLOW}\nC["<b onclick=run()>字</b>"]', INERT),
    "image": (f'{FLOW}\nC@{{ img: "https://example.org/a.png" }}', INERT),
    "click": (f'{FLOW}\nclick A "https://example.org/"', "line 3 is 'click A"),
    "menu": ("sequenceDiagram\nA->>B: x\nlink A: 主页 @ https://example.org/", INERT),
    "font": ('%%{init: {"themeCSS": "@import url(//example.org/f.css)"}}%%\n' + FLOW, INERT),
    "long": (FLOW + "\nA --> B" * 3000, "longer than 20,000 characters"),
    "dense": (f"graph TD\n{_MANY} --> {_MANY}", "too many parts"),
    "endless": (
        "gantt\ndateFormat YYYY-MM-DD\ntickInterval 1millisecond\nexcludes weekends\n"
        "a :2020-01-01, 99999999d",
        "more than 5 seconds",
    ),
}


@pytest.mark.parametrize(("source", "reason"), _REFUSED.values(), ids=_REFUSED)
def test_a_bad_one_is_reported_and_stays_a_listing_and_the_next_is_drawn(course, source, reason):
    _, page = shown(course, fence(source), fence(f"{FLOW} --> C[{len(source)}]"))
    assert page.pre.text.strip() == source and not page.script
    assert len(page.select(".bb-diagram")) == 1
    [finding] = course.findings()
    assert (finding["code"], finding["severity"]) == ("diagram", "warning")
    assert finding["block"] == "flow-1" and reason in finding["message"]


def test_without_the_library_the_warning_names_the_extra(course):
    course.add(lesson("flow", fence(FLOW)))
    program = "import sys, blockbook.cli as it; sys.modules['merman'] = None; it.main(['check'])"
    assert "`diagrams` extra" in course.python("-c", program).out


def test_a_page_shows_the_drawings_that_were_checked_however_many(course, monkeypatch):
    """A second drawing might run out of time, with no check to report it."""
    course.add(lesson("flow", *(fence(f"graph LR\n A --> N{it}") for it in range(210))))
    asked, ask = set(), drawing._ask

    def only_once(source):
        is_new = source not in asked
        asked.add(source)
        return ask(source) if is_new else None

    monkeypatch.setattr(drawing, "_ask", only_once)
    findings, pages = render(course)
    page = BeautifulSoup(pages["course/blocks/flow.html"], "html.parser")
    assert findings == [] and len(page.select(".bb-block:has(.bb-diagram)")) == 210


def test_a_diagram_that_ran_out_of_time_is_tried_again_by_the_same_process(course, monkeypatch):
    course.add(lesson("flow", fence(f"{FLOW} --> Z[忙]")))
    with monkeypatch.context() as busy:
        busy.setattr("blockbook.diagrams.drawing._ask", lambda _: None)
        assert [it.code for it in render(course)[0]] == ["diagram"]
    findings, pages = render(course)
    assert findings == [] and "bb-diagram" in pages["course/blocks/flow.html"]
