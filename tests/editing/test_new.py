"""`blockbook new`."""

import pytest

from support.editing import succeed, write_draft, write_export
from support.lessons import lesson

NAME = "新课: 深度 #1"


def test_a_new_course_builds_strictly_without_torch(course):
    absent = course.write("absent/torch.py", "raise ImportError").parent
    script = f"import sys, runpy; sys.path.insert(0, {str(absent)!r}); runpy.run_module"
    succeed(course.python("-c", f"{script}('blockbook', run_name='__main__')", "new", NAME))
    build = ("build", "--strict", "--config-file", f"{NAME}/mkdocs.yml")
    succeed(course.python("-c", f"{script}('mkdocs', run_name='__main__')", *build))
    home = (course.root / NAME / "build/site/index.html").read_text(encoding="utf-8")
    assert NAME in home
    assert "course/blocks/first-lesson.html" in home
    assert "blocks/*.json -text" in (course.root / NAME / ".gitattributes").read_text()


def test_the_given_files_take_the_starters_place_in_an_empty_folder(course):
    (course.root / "empty").mkdir()
    files = write_export(course, lesson("a")), write_draft(course, "b", "# 题")
    succeed(course.blockbook("new", "empty", *files))
    blocks = course.root / "empty" / "blocks"
    assert sorted(path.name for path in blocks.iterdir()) == ["a.json", "b.json", "history"]
    assert (blocks / "a.json").read_bytes() == files[0].read_bytes()
    assert course.findings("empty") == []


@pytest.mark.parametrize("folder", ["docs", "mkdocs.yml", "absent/../docs"])
def test_a_place_that_is_in_use_is_refused(course, folder):
    before = sorted(course.root.rglob("*"))
    assert course.blockbook("new", folder).status == 2
    assert sorted(course.root.rglob("*")) == before


@pytest.mark.parametrize("folder", ["empty", "deep/er"])
@pytest.mark.parametrize("text", ["---\nchapter: [1, 2]\n---\n文字", "<!-- a-1 -->\n别课的块"])
def test_bad_input_leaves_nothing_behind(course, folder, text):
    (course.root / "empty").mkdir()
    files = write_export(course, lesson("a")), write_draft(course, "b", text)
    before = sorted(course.root.rglob("*"))
    assert course.blockbook("new", folder, *files).status == 1
    assert sorted(course.root.rglob("*")) == before


def test_an_import_outside_any_course_says_how_to_make_one(course):
    (course.root / "mkdocs.yml").unlink()
    course.blocks.rmdir()
    outcome = course.blockbook("import", write_draft(course, "a", "文"))
    assert (outcome.status, "blockbook new" in outcome.err) == (2, True)
