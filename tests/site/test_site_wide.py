"""What is made for the site as a whole, and what stands in every page's head."""

import re
from urllib.parse import unquote

import pytest

from support.courses import CONFIG, CourseFolder
from support.lessons import lesson

OVERRIDE = """{% extends "blockbook/frame.html" %}
{% block footer %}<footer>备案号</footer>{% endblock %}"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = CourseFolder(tmp_path_factory.mktemp("whole"))
    course.add(lesson("第 一", '开头的 "一段" <b>话</b>。', title="区间 [0, 1]"), lesson("old"))
    assert course.blockbook("retire", "old").status == 0
    course.write("docs/notes.md", "# Notes\n\nThe site calls its search 搜索, in Chinese.\n")
    course.write("docs/fr.md", "---\nlang: fr\ndescription: 'Un \"mot\"'\n---\n# Notes\n")
    course.write("docs/extra.css", ":root { --bb-accent: purple; }")
    course.write("overrides/main.html", OVERRIDE)
    config = CONFIG.replace("  language:", "  custom_dir: overrides\n  language:")
    course.write("mkdocs.yml", f"{config}extra_css: [extra.css]\n")
    course.built("--strict")
    return course


def test_llms_txt_lists_each_lessons_twin_and_no_retired_one(built):
    text = (built.site / "llms.txt").read_text(encoding="utf-8-sig")
    assert text.startswith("# 试验课\n")
    assert '- [区间 \\[0, 1\\]](course/blocks/%E7%AC%AC%20%E4%B8%80.md): 开头的 "一段" 话。' in text
    assert all((built.site / unquote(it)).is_file() for it in re.findall(r"\]\((.+?)\)", text))
    assert "old" not in text


def test_llms_txt_has_the_name_that_a_hook_gives_the_site(course):
    course.add(lesson("a"))
    course.write("hook.py", "def on_env(env, config, files):\n    config.site_name = 'Spring'\n")
    course.write("mkdocs.yml", f"{CONFIG}hooks: [hook.py]\n")
    course.built("--strict")
    assert (course.site / "llms.txt").read_text(encoding="utf-8-sig").startswith("# Spring\n")


def test_the_sitemap_leaves_out_retired_lessons(built):
    listed = re.findall("<loc>(.+?)</loc>", (built.site / "sitemap.xml").read_text("utf-8"))
    assert "https://example.org/lec03/course/blocks/%E7%AC%AC%20%E4%B8%80.html" in listed
    assert not [url for url in listed if "old" in url]
    assert built.page("old").find("meta", content="noindex")


def test_descriptions_come_from_the_first_paragraph_or_the_front_matter(built):
    pages = built.page("第 一"), built.html("fr.html")
    descriptions = [page.select_one("meta[name=description]")["content"] for page in pages]
    assert descriptions == ['开头的 "一段" 话。', 'Un "mot"']


def test_a_page_in_another_language_says_so(built):
    names = ("index.html", "notes.html", "fr.html")
    assert [built.html(it).article.get("lang") for it in names] == [None, "en", "fr"]


def test_a_course_may_add_styles_and_override_a_block(built):
    page = built.page("第 一")
    assert page.select("link[rel=stylesheet]")[-1]["href"] == "../../extra.css"
    assert page.footer.text == "备案号"


def test_editing_one_lesson_changes_no_other_page(course):
    course.add(lesson("a", "旧。"), lesson("b"))
    course.built("--strict")
    before = course.site_files()
    course.add(lesson("a", "新。"))
    course.built("--strict")
    changed = {name for name, data in course.site_files().items() if data != before[name]}
    assert {name for name in changed if name.endswith(".html")} == {
        "course/blocks/a.html",
        "course/slides/a.html",
    }
    assert "assets/blockbook/data/versions.js" in changed
