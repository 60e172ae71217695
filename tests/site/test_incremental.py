"""A build from the cache equals a cold one, byte for byte, whatever was edited in between."""

import io
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

import blockbook
from support.computing import DRAWING, EXPERIMENT, FIGURES, add_code, add_figure_lesson
from support.courses import CONFIG, CourseFolder
from support.lessons import alias, figure, lesson
from support.serving import serving, wait_until

EPOCH = {"SOURCE_DATE_EPOCH": "0"}
OPEN = f"{CONFIG}      publish: all\n"


def picture(width):
    stream = io.BytesIO()
    Image.new("L", (width, 10)).save(stream, "png")
    return stream.getvalue()


def watcher():
    """A lesson that is never edited, and leans on everything that the tests do edit."""
    links = "[一](b.html#b-2) [二](b.html#小节) [三](later.html) [四](/notes.html#x) ![图](a.png)"
    shown = figure("/absent.png"), figure("figure:bars"), "```python include=demo.shown.f\n```"
    document = lesson("a", links, "权重是 .01，概率 .9。", *shown, "## 继续阅读与实验")
    document["blocks"][2]["relatedBlocks"] = [
        {"id": "b-1", "url": "b.html#b-1"},
        {"id": "later-1", "url": "later.html#later-1"},
    ]
    return document


def merged():
    document = lesson("b", "合并了。")
    return document | {"aliases": [alias("b-2", document["blocks"][1])]}


def renamed_ids(document):
    for block in document["blocks"][1:2]:
        block.update(id="other", url=f"{document['url']}#other")
    document["blocks"][0]["nextBlock"] = document["blocks"][2]["previousBlock"] = "other"
    return document


OWN_CLAIM = 'claims: [{block: a-2, quote: "概率 {}", value: weights.p}]\n'
BINDINGS = f"reading: [c]\nsources: [p]\n{OWN_CLAIM}"
READING = EXPERIMENT.replace('"p": p,', '"p": p, "note": open("note.txt").read(),')
CLAIM = 'claims: [{block: a-2, quote: "是 {}", value: weights.weight}]'
EDITS = {
    "nothing": lambda course: None,
    "a related block's text": lambda course: course.add(lesson("b", "改了。", "二。", "## 小节")),
    "a linked block merges": lambda course: course.add(merged()),
    "a linked lesson arrives": lambda course: course.add(lesson("later")),
    "it arrives without the id": lambda course: course.add(renamed_ids(lesson("later"))),
    "a linked lesson goes": lambda course: (course.blocks / "b.json").unlink(),
    "an image's size": lambda course: course.write("blocks/a.png", picture(30)),
    "an image arrives": lambda course: course.write("docs/absent.png", picture(30)),
    "a page's anchor goes": lambda course: course.write("docs/notes.md", "# y\n"),
    "its bindings": lambda course: course.write("blocks/a.bindings.yml", "reading: [b]"),
    "a link is acknowledged": lambda course: course.write(
        "blocks/a.bindings.yml", f"{BINDINGS}links: {{later.html: null}}"
    ),
    "a source changes": lambda course: course.write("blocks/bibliography.yml", "p: {title: 新}"),
    "a listed lesson's title": lambda course: course.add(lesson("c", title="新")),
    "another's bindings name it": lambda course: course.write("blocks/b.bindings.yml", CLAIM),
    "the language": lambda course: course.write("mkdocs.yml", OPEN.replace(": zh", ": en")),
    "included code": lambda course: course.write("src/demo/shown.py", "def f():\n    return 2\n"),
    "a module becomes a package": lambda course: course.write(
        "src/demo/shown/__init__.py", "f = 3"
    ),
    "a comment in shown code": lambda course: course.write(
        "src/demo/drawing.py", DRAWING.replace("(3, 2))", "(3, 2))  # Wide.")
    ),
    "a constant breaks nothing": lambda course: course.write("src/demo/constants.py", "GAMMA = 3"),
    "a parameter breaks a claim": lambda course: course.write(
        "blocks/figures.yml", FIGURES.replace("0.9", "0.8")
    ),
    "a figure's alt": lambda course: course.write(
        "blocks/figures.yml", FIGURES.replace("权重", "新")
    ),
    "data that a run reads": lambda course: course.write("note.txt", "2"),
    "a claim's rounding": lambda course: course.write(
        "blocks/a.bindings.yml", BINDINGS.replace(".p}", ".p, rounded: true}")
    ),
    "it is renamed": lambda course: course.blockbook("rename", "a", "z"),
    "a lesson gives way to it": lambda course: course.blockbook("retire", "c", "--successor", "a"),
    "the order": lambda course: course.write("blocks/course.yml", "order: [c, b]"),
    "a page's title": lambda course: course.write("docs/notes.md", "# 新\n\n## x\n"),
    "the site's name": lambda course: course.write("mkdocs.yml", OPEN.replace("试验课", "新")),
    "what is published": lambda course: course.write("mkdocs.yml", CONFIG),
    "the site is removed": lambda course: shutil.rmtree(course.site),
    "an id is taken twice": lambda course: course.add(lesson("a"), name="copy"),
}


@pytest.fixture(scope="module")
def warm(tmp_path_factory):
    course = CourseFolder(tmp_path_factory.mktemp("memory") / "course")
    add_code(course, experiment=READING, shown="def f():\n    return 1\n")
    course.write("note.txt", "1")
    course.write("mkdocs.yml", OPEN)
    course.add(watcher(), lesson("b", "一。", "二。", "## 小节"), lesson("c"))
    course.write("blocks/a.bindings.yml", BINDINGS)
    course.write("blocks/bibliography.yml", "p: {title: 旧}")
    course.write("blocks/a.png", picture(20))
    course.write("docs/notes.md", "# x\n")
    course.built(**EPOCH)
    return course


def outcome(course, **environment):
    built = course.build(**EPOCH, **environment)
    findings = re.findall(r"\S+: (?:error|warning|note) \[.*", built.text)
    return built.status, findings, built.status == 0 and course.site_files()


@contextmanager
def one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_after_an_edit_elsewhere(warm, course, edit):
    shutil.copytree(warm.root, course.root, dirs_exist_ok=True)
    course.built(**EPOCH)  # The copy's files are not the ones that the cache remembers.
    edit(course)
    cached = outcome(course)
    shutil.rmtree(course.site, ignore_errors=True)
    for entry in course.root.glob("build/cache/*"):
        if entry.name.startswith(("page-", "written-", "memo", "site-", "files")):
            entry.unlink()
    assert cached == outcome(course)


def test_a_cached_page_under_docs_follows_the_lessons_that_it_links_to(course):
    course.add(lesson("a"), lesson("b"))
    course.write("docs/about.md", "# 关于\n\n[课文](course/blocks/a.html)\n")
    course.built("--strict")
    assert [*course.root.glob("build/cache/written-*")]
    assert course.blockbook("rename", "a", "c").status == 0
    course.built("--strict")
    assert course.html("about.html").find("a", string="课文")["href"] == "course/blocks/c.html"


def test_an_unchanged_page_under_docs_follows_its_nav_title_and_the_pages_beside_it(course):
    course.add(lesson("a"))
    course.write("docs/about.md", "# 关于 *本课*\n\n[说明](guide/README.md#一)\n")
    course.write("docs/guide/README.md", "# 一\n")
    for _ in range(2):
        course.built("--strict")
        assert course.html("about.html").title.text.startswith("关于 本课")
        assert course.html("about.html").find("a", string="说明")["href"].startswith("guide/index")
    course.write("mkdocs.yml", f"{CONFIG}nav: [简介: about.md]\n")
    course.built("--strict")
    assert course.html("about.html").title.text.startswith("简介")
    (course.root / "docs/guide/README.md").rename(course.root / "docs/guide/other.md")
    assert "dead-link" in course.build("--strict").text


def test_an_edited_page_has_its_extensions_after_one_that_was_not_converted_again(course):
    course.add(lesson("a"))
    for words in ("第一版", "第二版"):
        course.write("docs/later.md", f"# 后\n\n!!! note\n\n    {words}\n")
        course.built("--strict")
        text = course.html("later.html").select_one("article").text
        assert words in text and "!!!" not in text


def test_a_page_follows_a_file_that_the_courses_own_extension_reads(course):
    course.add(lesson("a"))
    course.write("mkdocs.yml", f"{CONFIG}markdown_extensions: [pymdownx.snippets]\n")
    course.write("docs/about.md", '# 关于\n\n--8<-- "part.txt"\n')
    for words in ("第一版", "第二版"):
        course.write("part.txt", words)
        course.built("--strict")
        assert words in course.html("about.html").text


def test_an_svg_that_gains_a_script_is_no_longer_published(course):
    course.add(lesson("a", "![图](a.svg)"))
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><{}/></svg>'
    course.write("blocks/a.svg", svg.format("circle"))
    course.built("--strict")
    course.built("--strict")
    course.write("blocks/a.svg", svg.format("script"))
    assert "missing-image" in course.build().text
    assert not (course.site / "course/blocks/a.svg").exists()


def test_a_warning_follows_its_line_when_only_the_sources_layout_changes(course):
    for gap, line in (("\n", 3), ("\n", 3), ("\n\n\n", 5)):
        course.write("lessons/a.md", f"# 一\n{gap}[二](absent.md)\n")
        course.blockbook("import")
        assert f"lessons/a.md:{line}:" in course.build().text


def test_a_cached_lesson_is_not_rendered_again_until_the_tool_changes(warm, course, tmp_path):
    shutil.copytree(warm.root, course.root, dirs_exist_ok=True)

    def entries():
        return {it.name: it.stat().st_ino for it in course.root.glob("build/cache/page-*")}

    before = entries()
    course.built()
    assert entries() == before
    course.add(lesson("c", "改了。"))
    course.built()
    assert len(entries().items() - before.items()) == 1

    upgraded = shutil.copytree(Path(blockbook.__file__).parent, tmp_path / "newer" / "blockbook")
    template = upgraded / "writers/templates/given_figure.html"
    template.write_text("upgraded" + template.read_text(encoding="utf-8"), encoding="utf-8")
    course.built(PYTHONPATH=str(upgraded.parent))
    assert "upgraded" in course.page("a").text


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_many_lessons_come_out_the_same_on_one_core_as_on_several(course):
    course.write("blocks/a.png", picture(20))
    texts = (f"$x_{{{n}}}$ [前](n{n // 2}.html#n{n // 2}-1) ![图](a.png)" for n in range(120))
    course.add(*(lesson(f"n{n}", text, "[x](absent.html)") for n, text in enumerate(texts)))
    shared = outcome(course)
    shutil.rmtree(course.root / "build")
    with one_core():
        assert outcome(course) == shared
    assert len(shared[1]) == 120


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_pages_framed_on_several_cores_from_the_cache_equal_a_cold_build_on_one(course):
    """From 200 pages on, processes share the framing. A new title is in every page's frame."""
    course.add(*(lesson(f"n{n}", chapter=f"C{n // 30}") for n in range(210)))
    course.built("--strict", **EPOCH)
    course.add(lesson("n0", chapter="C0", title="新"))
    shared = outcome(course)
    assert "新" in course.page("n1").select_one(".bb-menu").text
    shutil.rmtree(course.root / "build")
    with one_core():
        assert outcome(course) == shared


def test_a_file_changed_in_the_old_site_does_not_get_into_the_new(warm, course):
    shutil.copytree(warm.root, course.root, dirs_exist_ok=True)
    course.built(**EPOCH)
    course.write("build/site/course/blocks/b.md", "changed")
    course.built(**EPOCH)
    assert course.site_files() == warm.site_files()


def test_a_result_that_is_forced_again_shows(course):
    """The variable is read as a C library would, which no cache can see."""
    getenv = "from ctypes import *\ngetenv = CDLL(None).getenv\ngetenv.restype = c_char_p\n"
    add_code(course, constants=f"{getenv}GAMMA = int(getenv(b'GAMMA'))\n")
    add_figure_lesson(course)
    course.built(GAMMA="2")
    assert course.python("-m", "blockbook", "run", "--force", GAMMA="3").status == 0
    course.built(GAMMA="2")
    assert "算得 0.0010" in course.page("focal").text


def test_serve_follows_data_and_a_package_that_arrives(course, tmp_path):
    course.add(lesson("focal"))
    data = tmp_path / "gamma.txt"
    data.write_text("2")
    with serving(course) as server:

        def shows(text):
            wait_until(lambda: text in server.get("course/blocks/focal.html"))

        add_code(course, constants=f"GAMMA = int(open({str(data)!r}).read())")
        add_figure_lesson(course)
        shows("算得 0.0100")
        data.write_text("3")
        shows("算得 0.0010")
        course.write("src/demo/constants.py", "GAMMA = 1")
        shows("算得 0.1000")


@pytest.mark.parametrize("failure", ["int(open(NAME).read())", "os._exit(1)"])
def test_serve_follows_the_data_of_a_job_that_failed(course, tmp_path, failure):
    course.add(lesson("focal"))
    data = tmp_path / "gamma.txt"
    with serving(course) as server:
        gamma = f"int(open(NAME).read()) if os.path.exists(NAME) else {failure}"
        add_code(course, constants=f"import os\nNAME = {str(data)!r}\nGAMMA = {gamma}")
        add_figure_lesson(course)
        wait_until(lambda: "failed" in server.log)
        data.write_text("3")
        wait_until(lambda: "算得 0.0010" in server.get("course/blocks/focal.html"))
