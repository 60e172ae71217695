"""`mkdocs serve` shows every save, whichever file was saved before it."""

from support.courses import CONFIG
from support.lessons import lesson
from support.serving import serving, wait_until


def test_saves_of_one_file_then_of_others_and_a_deletion(course):
    course.add(lesson("a"), lesson("b"))
    with serving(course) as server:

        def save(scope, text):
            course.add(lesson(scope, text))
            wait_until(lambda: text in server.get(f"course/blocks/{scope}.html"), 30)

        for text in ("第一版", "第二版", "第三版"):
            save("a", text)
        save("b", "第四版")
        (course.blocks / "b.json").unlink()
        wait_until(lambda: "课 b" not in server.get("course/blocks/a.html"), 30)
        save("a", "第五版")
        course.add(lesson("b"))
        wait_until(lambda: "课 b" in server.get("course/blocks/a.html"), 30)


def test_a_save_during_a_build_brings_another(course):
    """The hook saves the page once MkDocs has read it."""
    hook = """
        from pathlib import Path
        def on_page_markdown(markdown, page, **_):
            if "第二版" in markdown:
                Path(page.file.abs_src_path).write_text("# 第三版", encoding="utf-8")
    """
    course.add(lesson("a"))
    course.write("hook.py", hook)
    course.write("mkdocs.yml", f"{CONFIG}hooks: [hook.py]\n")
    with serving(course) as server:
        course.write("docs/index.md", "# 第二版")
        wait_until(lambda: "第三版" in server.get("index.html"), 30)
