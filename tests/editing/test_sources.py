"""Lessons that are written in lessons/, with blocks/ as their lock file."""

import json
import re
import shutil
import time

import pytest
from PIL import Image

from support.editing import (
    commit,
    draft,
    edit,
    replaced,
    snapshot,
    stored,
    succeed,
    take,
    take_export,
    texts,
    whereabouts,
)
from support.lessons import lesson
from support.notebooks import cell, notebook
from support.rendering import render
from support.serving import serving, wait_until
from support.sources import LESSON, PARAGRAPHS, change, ids, imported, source

A, B, C, D = PARAGRAPHS


@pytest.fixture
def written(course):
    source(course, "a.md", LESSON)
    imported(course)
    commit(course.root)
    return course


def picture(course, name, colour):
    Image.new("RGB", (8, 6), colour).save(course.write(f"lessons/{name}", b""))


def test_an_import_leaves_the_source_alone_and_a_second_one_does_nothing(written):
    before = snapshot(written)
    assert "up to date" in imported(written).out
    assert snapshot(written) == before
    assert (written.root / "lessons/a.md").read_text(encoding="utf-8") == LESSON
    assert [*texts(written, "a").values()] == ["# 对比学习", *PARAGRAPHS]
    assert written.findings("--strict") == []


def test_a_source_that_is_not_imported_is_what_is_published_and_fails_a_strict_check(written):
    written.built("--strict")
    before, first = snapshot(written), ids(written, "a")[1]
    change(written, "a.md", "最近几个批次", "最近四个批次")
    picture(written, "图 1.png", "red")
    source(written, "b.md", "# 新课\n\n![红](<图 1.png>)\n")
    found = [(it["code"], it["file"]) for it in written.findings()]
    assert found == [("stale-lesson", "lessons/a.md"), ("stale-lesson", "lessons/b.md")]
    assert [written.blockbook("check", *it).status for it in ((), ["--strict"])] == [0, 1]
    assert written.build("--strict").status == 1
    written.built()
    previewed = written.site_files()
    assert "最近四个批次" in written.page("a").find(id=first).text
    assert not any("最近几个批次".encode() in it for it in previewed.values())
    assert snapshot(written) == before
    imported(written)
    written.built("--strict")
    assert written.site_files() == previewed


def test_among_many_sources_only_the_edited_one_is_stale(course):
    for number in range(50):
        source(course, f"{number}.md", f"# 第 {number} 课\n\n见[首课](0.md)。\n")
    imported(course)
    change(course, "17.md", "见", "另见")
    (course.root / "lessons/30.md").rename(course.root / "lessons/thirty.md")
    found = [(it["code"], it["file"]) for it in course.findings()]
    assert found == [("stale-lesson", f"lessons/{it}.md") for it in ("17", "thirty")]


@pytest.mark.parametrize("count", [2, 50])
def test_a_damaged_lesson_is_reported_however_many_sources_there_are(course, count):
    for number in range(count):
        source(course, f"{number}.md", f"# 第 {number} 课\n\n正文。\n")
    imported(course)
    lesson = json.loads((course.root / "blocks/1.json").read_bytes())
    lesson["blocks"][0]["content"] = 3
    course.write("blocks/1.json", json.dumps(lesson))
    for outcome in (course.blockbook("check"), course.build()):
        assert outcome.status == 1
        assert re.search(r"blocks.1\.json.*\[field\]", outcome.text)
        assert "Traceback" not in outcome.text


def test_a_changed_image_is_noticed_and_its_old_copy_goes(course):
    picture(course, "a.png", "red")
    source(course, "a.md", "# 题\n\n![图](a.png)\n")
    imported(course)
    course.built("--strict")
    course.built("--strict")
    picture(course, "a.png", "blue")
    assert "stale-lesson" in course.built().text
    [shown] = course.page("a").select(".bb-block img")
    assert Image.open(course.site / "course/blocks" / shown["src"]).getpixel((0, 0)) == (0, 0, 255)
    imported(course)
    assert len([*(course.blocks / "files").iterdir()]) == 1
    shutil.rmtree(course.blocks / "files")
    assert course.codes() == ["stale-lesson"]


@pytest.mark.parametrize(
    "typed", ["## 新的小节", "先插入一段别的话。", "## 小节\n\n还有一句引言。"]
)
def test_what_is_typed_under_an_id_comment_does_not_take_the_id(course, typed):
    source(course, "a.md", f"# 题\n\n<!-- a-queue -->\n{A}\n")
    imported(course)
    change(course, "a.md", A, f"{typed}\n\n{A}")
    imported(course)
    assert texts(course, "a")["a-queue"] == A
    assert course.findings() == []


def test_a_heading_does_not_take_the_id_of_a_paragraph_that_is_reworded_too(course):
    succeed(take(course, "a", f"# 题\n\n<!-- a-queue -->\n{A}\n"))
    edit(course, "a", A, f"## 队列\n{A.replace('几个', '四个')}")
    assert "四个批次" in texts(course, "a")["a-queue"]


def test_a_block_that_is_copied_with_its_comment_gets_an_id_of_its_own(course):
    source(course, "a.md", f"# 甲\n\n<!-- a-queue -->\n{A}\n")
    imported(course)
    source(course, "b.md", f"# 乙\n\n<!-- a-queue -->\n{A}\n")
    change(course, "a.md", "# 甲", f"# 甲\n\n<!-- a-queue -->\n{B}")
    imported(course)
    assert texts(course, "a")["a-queue"] == A
    assert course.findings() == []


@pytest.mark.parametrize(
    ("name", "scope"),
    [("第二章 队列/a.md", "a"), ("b.md", "b"), ("x/A.md", "a"), ("x/c d.qmd", "c d")],
)
def test_a_source_that_is_moved_or_renamed_keeps_every_address(written, name, scope):
    published = ids(written, "a")
    (written.root / "lessons/a.md").unlink()
    source(written, name, replaced(LESSON, "几个", "四个"))
    imported(written)
    assert [whereabouts(written, it) for it in published] == [f"{scope}#{it}" for it in published]
    assert written.findings("--against", "HEAD") == []


def test_a_deleted_source_is_retired_and_comes_back_with_its_ids(written):
    published = ids(written, "a")
    source(written, "b.md", "# 另一课\n")
    (written.root / "lessons/a.md").unlink()
    written.built()
    assert A not in written.page("a").text
    imported(written)
    assert {whereabouts(written, it) for it in published} == {"deleted"}
    assert written.findings("--against", "HEAD") == []
    source(written, "a.md", LESSON)
    imported(written)
    assert ids(written, "a") == published
    assert written.findings("--against", "HEAD") == []


def test_a_source_that_is_pasted_into_another_forwards_to_it(written):
    other = "# 另一课\n\n" + "\n\n".join(f"Paragraph number {it} of the other." for it in range(9))
    source(written, "b.md", other)
    imported(written)
    published = ids(written, "a")
    (written.root / "lessons/a.md").unlink()
    source(written, "b.md", "\n\n".join([other, A, B, C]))
    imported(written)
    ends = [whereabouts(written, it) for it in published]
    assert ends == ["deleted", *(f"b#{it}" for it in published[1:4]), "deleted"]
    assert written.findings("--against", "HEAD") == []


def test_the_rename_and_retire_commands_take_the_source_along(written):
    source(written, "b.md", "# 另一课\n")
    imported(written)
    succeed(written.blockbook("rename", "a", "c"))
    assert sorted(it.name for it in (written.root / "lessons").iterdir()) == ["b.md", "c.md"]
    assert written.findings("--against", "HEAD") == []
    change(written, "c.md", A, "还没有导入的话。")
    assert written.blockbook("retire", "c").status == 1
    imported(written)
    succeed(written.blockbook("retire", "c", "--successor", "b"))
    assert [it.name for it in (written.root / "lessons").iterdir()] == ["b.md"]
    assert written.findings("--against", "HEAD") == []


@pytest.mark.parametrize("is_printed", [False, True])
def test_draft_gives_a_json_lesson_a_source(course, is_printed):
    succeed(take_export(course, lesson("a", "# 题", "- 甲", "- 乙", A, "第一段\n\n第二段", A)))
    commit(course.root)
    before = texts(course, "a")
    if is_printed:
        source(course, "x/a.md", draft(course, "a"))
        imported(course)
    else:
        succeed(course.blockbook("draft", "a", "-o", "lessons/x/a.md"))
    assert texts(course, "a") == before
    change(course, "x/a.md", "- 乙", "- 乙和丙")
    imported(course)
    assert [*texts(course, "a")] == [*before]
    assert course.findings("--against", "HEAD") == []


def test_a_source_does_not_replace_another_lesson_of_its_name(course):
    course.add(lesson("a", "# 别人的课"))
    source(course, "a.md", LESSON)
    assert "conflict" in course.codes()
    assert [course.blockbook("import", *it).status for it in ((), ["--overwrite"])] == [1, 0]


def test_a_draft_of_a_lesson_with_a_source_is_written_into_that_source(course):
    picture(course, "x/a.png", "red")
    typed = f"---\ntags: [a]\ndraft: true\n---\n\n# 题\n\n![图](a.png)\n\n{A}\n\n{B}\n"
    path = source(course, "x/a.md", typed)
    imported(course)
    before = ids(course, "a")
    edit(course, "a", A, "完全不同的话。")
    assert ids(course, "a") == before
    expected = replaced(typed, A, f"<!-- {before[2]} -->\n完全不同的话。")
    assert path.read_text(encoding="utf-8") == expected
    assert course.findings() == []
    old = draft(course, "a")
    change(course, "x/a.md", B, C)
    assert take(course, "a", replaced(old, "# 题", "# 新题")).status == 1
    assert C in path.read_text(encoding="utf-8")


def test_a_block_that_is_edited_in_a_draft_keeps_its_addresses_as_they_were_typed(course):
    picture(course, "x/photos/a 1.png", "red")
    source(course, "y/b.md", "# 乙\n")
    block = (
        '旧话 ![图](<photos/a 1.png>) ![[a 1.png]] <img src="photos/a%201.png"> [乙](../y/b.md#乙)'
    )
    path = source(course, "x/a.md", f"# 题\n\n{block}\n")
    imported(course)
    edit(course, "a", "旧话", "新话")
    assert replaced(block, "旧话", "新话") in path.read_text(encoding="utf-8")
    picture(course, "x/photos/a 1.png", "blue")
    assert course.codes() == ["stale-lesson"]


def test_an_empty_note_gets_no_place_in_the_order(course):
    for name, text in {"z/a.md": "# 甲\n", "z/empty.md": "", "y/b.md": "# 乙\n"}.items():
        course.write(name, text)
    imported(course, "z", "y")
    assert (course.blocks / "course.yml").read_text(encoding="utf-8") == "order:\n  - a\n  - b\n"


def test_findings_name_the_line_of_the_source(course):
    source(course, "a.md", "---\nlabs: [no]\n---\n# 题\n\n- 一\n- [二](nowhere.md)\n")
    expected = [("lessons/a.md", 2), ("lessons/a.md", 7)]
    assert "lessons/a.md:7: warning [dead-link]" in imported(course).err
    assert [(it["file"], it["line"]) for it in course.findings()] == expected
    assert [(it["file"], it["line"]) for it in course.findings("lessons/a.md")] == expected
    assert "lessons/a.md:7: warning [dead-link]" in course.built().text


def test_json_that_was_edited_by_hand_is_made_again(written):
    before, document = snapshot(written), stored(written, "a")
    document["blocks"][1]["content"] = "手改的话"
    written.write("blocks/a.json", json.dumps(document))
    assert written.codes() == ["stale-lesson"]
    imported(written)
    assert [*texts(written, "a").values()] == ["# 对比学习", *PARAGRAPHS]
    assert snapshot(written).keys() == before.keys()


def test_a_draft_lesson_leaves_no_trace(course):
    picture(course, "zebras/zebra.png", "red")
    secret = (
        "---\ndraft: true\n---\n# Zebra\n\n<!-- zebra-1 -->\nzebra [@zebra]\n\n![z](zebra.png)\n"
    )
    picture(course, "../blocks/images/zebra.png", "red")  # From before it had a source.
    course.write("blocks/works.bib", "@book{zebra, title={Zebra}, author={A B}, year=2020}")
    source(course, "zebras/zebra.md", secret)
    source(course, "zebra-gone.md", "---\ndraft: true\n---\n# Zebra that is deleted\n")
    source(course, "a.md", "---\nreading: [later]\n---\n# 公开\n\n[下一课](later.md)\n")
    source(course, "later.md", "---\ndraft: yes\n---\n# Zebra next week\n")
    imported(course)
    (course.root / "lessons/zebra-gone.md").unlink()
    (course.root / "lessons/zebras/zebra.md").rename(course.root / "lessons/zebras/zebra2.md")
    imported(course)
    assert course.findings("--strict") == []
    course.built("--strict")
    files = course.site_files()
    assert [name for name, data in files.items() if b"zebra" in name.encode() + data.lower()] == []
    assert "later.html" not in str(course.page("a"))
    change(course, "later.md", "draft: yes", "draft: no")
    course.built()
    assert "Zebra next week" in course.page("a").text


def test_a_course_of_drafts_alone_builds(course):
    succeed(take(course, "a", "---\ndraft: true\n---\n# Zebra\n"))
    assert (course.root / "lessons/a.md").exists()
    course.built("--strict")
    assert not any(b"Zebra" in it for it in course.site_files().values())


@pytest.mark.parametrize(
    "line",
    [
        "draft: ture",
        "answers: hide",
        "draft：true",
        "Draft: true",
        "drafts: yes # later",
        "answer: hidden",
        "solutions: 'hide'",
    ],
)
def test_a_mistyped_way_to_withhold_is_an_error(course, line):
    source(course, "a.md", f"---\n{line}\n---\n# 题\n")
    assert {(it["severity"], it["line"]) for it in course.findings()} == {("error", 2)}


def test_other_tools_keys_that_look_like_ours_are_passed_over(course):
    source(course, "a.md", "---\nanswer: yes\nDraft: false\n---\n# 题\n")
    assert "not used from the front matter" in imported(course).err


@pytest.mark.parametrize(
    "private",
    ["<!-- it is {} -->", "题 <!-- it is {} -->", "```{{python}}\n#| echo: false\nx = {}\n```"],
)
def test_ids_do_not_confirm_a_guess_at_private_text(course, private):
    found = []
    for answer in (1, 2):
        source(course, "a.md", f"# 题\n\n{private.format(answer)}\n\n{A}\n")
        imported(course)
        found.append(ids(course, "a"))
        (course.blocks / "a.json").unlink()
    assert found[0] == found[1]


@pytest.mark.parametrize("way", ["renamed", "moved", "both renamed", "command"])
def test_links_to_a_source_outlive_its_name(course, way):
    lessons = course.root / "lessons"
    source(course, "1-x/a.md", LESSON)
    source(course, "2-y/links.md", "# 链接\n\n[甲](../1-x/a.md#对比学习) [[1-x/a]]\n")
    imported(course)
    if way == "command":
        succeed(course.blockbook("rename", "a", "b"))
    else:
        (lessons / "1-x/a.md").rename(lessons / ("a.md" if way == "moved" else "1-x/b.md"))
        if way == "both renamed":
            (lessons / "2-y/links.md").rename(lessons / "2-y/more.md")
        imported(course)
    assert course.findings("--strict") == []
    course.built("--strict")
    page = course.page("more" if way == "both renamed" else "links")
    targets = [it["href"].partition("#")[0] for it in page.select(".bb-block p a")]
    assert targets == ["a.html" if way == "moved" else "b.html"] * 2


def test_a_link_into_the_wrong_folder_is_not_taken_for_a_namesake(course):
    source(course, "1-x/a.md", LESSON)
    imported(course)
    source(course, "2-y/links.md", "# 链接\n\n[甲](../3-z/a.md)\n")
    assert "[dead-link]" in imported(course).err


def test_a_chapters_new_title_reaches_a_cached_lesson_that_names_it_by_id(course):
    source(course, "a.md", "---\nchapter: {id: 7}\n---\n# 甲\n")
    source(course, "b.md", "---\nchapter: {id: 7, title: Zebra}\n---\n# 乙\n")
    imported(course)
    course.built()
    change(course, "b.md", "Zebra", "Horse")
    course.built()
    assert [name for name, data in course.site_files().items() if b"Zebra" in data] == []


def test_serve_follows_an_image_outside_the_lessons(course):
    def shown():
        return re.findall(r"files/\w+/a.png", server.get("course/blocks/a.html"))

    Image.new("RGB", (8, 6), "red").save(image := course.write("pictures/a.png", b""))
    source(course, "a.md", "# 图\n\n![图](../pictures/a.png)\n")
    imported(course)
    with serving(course) as server:
        for colour in ("green", "blue"):  # The first starts from an imported source.
            before = shown()
            Image.new("RGB", (8, 6), colour).save(new := image.with_stem("new"))
            new.replace(image)
            wait_until(lambda before=before: shown() != before)
            assert shown()


def test_a_draft_is_not_written_over_a_folder(written):
    outcome = written.blockbook("draft", "a", "-o", "docs")
    assert (outcome.status, "docs is a folder" in outcome.err) == (2, True)


def published_lessons(course):
    return [it for it in render(course)[1] if "/blocks/" in it]


@pytest.mark.parametrize(
    "front",
    [
        "published: false",
        "publish: False",
        "private: true",
        "Published: false",
        "published：false",
        "title: Not: YAML\npublished: false  # until May",
        "date: {{ today }}\nprivate: true",
    ],
)
def test_another_tools_way_to_say_draft_holds_a_lesson_back(written, front):
    source(written, "b.md", f"---\n{front}\n---\n# Zebra\n")
    assert not re.search("(?i)publish|private", imported(written).err)
    assert published_lessons(written) == ["course/blocks/a.html"]


@pytest.mark.parametrize("metadata", [{"draft": True}, {"published": False}, {"private": True}])
def test_a_notebooks_metadata_holds_it_back_as_front_matter_does(written, metadata):
    written.write("lessons/b.ipynb", notebook(cell("markdown", "# Zebra"), **metadata))
    assert published_lessons(written) == ["course/blocks/a.html"]


@pytest.mark.parametrize(
    ("opening", "line"),
    [
        ('+++\ntitle = "B"\n\ndraft = true\n+++', 4),
        ("---\n  answers: hidden\n---", 2),
        ("---\n{title: B, draft: true}\n---", 2),
        ("---\nlayout: post\npublished: false", 3),
        ("+++\ndraft = false\n+++", None),
        ("---\n\nA rule, and then:\n\n    draft: true", None),
    ],
)
def test_front_matter_that_is_not_read_cannot_seem_to_hold_back(written, opening, line):
    source(written, "b.md", f"{opening}\n\n# Zebra\n")
    assert [it["line"] for it in written.findings() if it["code"] == "draft"] == [line] * bool(line)


@pytest.mark.parametrize("setting", ["draft: true", "answers: hidden", "reading: [b]"])
def test_a_setting_that_is_a_drafts_only_edit_reaches_the_source(written, setting):
    source(written, "b.md", "# 另一课\n")
    text = replaced(draft(written, "a"), "base:", f"{setting}\nbase:")
    for _ in range(2):
        succeed(take(written, "a", text))
        saved = (written.root / "lessons/a.md").read_text(encoding="utf-8")
        assert saved == f"---\n{setting}\n---\n\n{LESSON}"
    assert setting.partition(":")[0] in stored(written, "a")["source"]


def test_lists_in_a_lesson_without_a_source_are_not_dropped_in_silence(written):
    outcome = succeed(take(written, "b", "---\nreading: [a]\n---\n# 另一课\n"))
    assert "not in lessons/: 'reading'" in outcome.err


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("## 参考答案\n\n是 3。", 6),
        ("**Solution 2**\n\n$$x = 3$$", 6),
        ("!!! exercise\n    几？\n\n    **答案：** 3", 9),
        ("几？\nAnswer: 3", 7),
        ("```python\n### BEGIN SOLUTION\nx = 3\n```", 7),
        ('=== "题目"\n\n    几？\n\n=== "答案"\n\n    3', 10),
        (":::{tab-item} Solution\n3\n:::", 6),
        ("/// tab | Answer 1\n3\n///", 6),
        ("## 答案\n\n### 第一题\n\n??? answer\n    答案：3", None),
        ("答案：______\n\n## 如何提交答案\n\n发邮件。<!--\n答案：3 -->", None),
    ],
)
def test_an_answer_that_would_not_be_hidden_is_an_error(course, text, line):
    source(course, "a.md", f"---\nanswers: hidden\n---\n# 题\n\n{text}\n")
    errors = [it["line"] for it in course.findings() if it["severity"] == "error"]
    assert errors == ([line] if line else [])


def test_a_work_that_only_withheld_text_cites_is_not_in_the_reading_list(course):
    keys = "shared uncited drafted listed answered quoted asked".split()
    number = "numbers: {n: {value: 3, at: Table 1}}"
    course.write("blocks/bibliography.yml", "".join(f"{k}: {{title: T, {number}}}\n" for k in keys))
    source(course, "a.md", "---\ndraft: true\nsources: [listed]\n---\n[@drafted; @shared] uncited")
    answer = "??? answer\n    @answered [3]{cited=quoted.n}"
    source(course, "b.md", f"---\nanswers: hidden\n---\n[@asked] [@shared]\n\n{answer}\n")

    def listed():
        return re.findall(r'id="work-(\w+)"', render(course)[1]["course/reading.html"])

    assert listed() == ["shared", "uncited", "asked"]
    change(course, "a.md", "draft: true", "draft: false")
    change(course, "b.md", "hidden", "shown")
    assert listed() == keys


def test_a_short_block_that_is_moved_and_reworded_keeps_its_id(course):
    source(course, "a.md", f"# 题\n\n## Train the modle\n\n{A}\n\n{B}\n")
    imported(course)
    title, heading, first, second = ids(course, "a")
    source(course, "a.md", f"# 题\n\n{A}\n\n## Training the model\n\n{B}\n\n## Results\n")
    imported(course)
    assert ids(course, "a")[:4] == [title, first, heading, second]


def test_lessons_behind_links_are_read_once_and_edited_where_they_are(written, tmp_path):
    shared, lessons = tmp_path / "shared", written.root / "lessons"
    shared.mkdir()
    (shared / "b.md").write_text(f"# 乙\n\n{B}\n", encoding="utf-8")
    (tmp_path / "c.md").write_text(f"# 丙\n\n{C}\n", encoding="utf-8")
    links = {"1": shared, "2": shared, "up": written.root, "c.md": tmp_path / "c.md"}
    for name, target in links.items():
        (lessons / name).symlink_to(target)
    (shared / "back").symlink_to(lessons)
    imported(written)
    assert sorted(it.stem for it in written.blocks.glob("*.json")) == ["a", "b", "c"]
    for scope, file, text in (("b", shared / "b.md", B), ("c", tmp_path / "c.md", C)):
        edit(written, scope, text, f"{text}又一句。")
        assert "又一句" in file.read_text(encoding="utf-8")


def test_retire_removes_no_file_from_a_folder_that_another_course_may_share(written, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    (shared / "b.md").write_text(f"# 乙\n\n{B}\n", encoding="utf-8")
    (written.root / "lessons/1").symlink_to(shared)
    imported(written)
    assert "linked folder" in written.blockbook("retire", "b").err
    (written.root / "lessons/1").unlink()
    succeed(written.blockbook("retire", "b", "--successor", "a"))
    assert (shared / "b.md").exists()


def test_check_and_serve_follow_linked_folders_and_no_circle(written, tmp_path):
    for name, folder in (("docs", "pages"), ("lessons", "notes")):
        (tmp_path / folder).mkdir()
        (written.root / name / "more").symlink_to(tmp_path / folder)
    (written.root / "lessons/up").symlink_to(written.root)
    (tmp_path / "pages/p.md").write_text("# 页\n", encoding="utf-8")
    source(written, "more/b.md", "# 乙\n\n[页](/more/p.html)\n")
    imported(written)
    assert written.findings() == []
    with serving(written) as server:
        change(written, "more/b.md", "乙", "丙")
        wait_until(lambda: "丙" in server.get("course/blocks/b.html"))
        time.sleep(1)  # Each build writes the log, which a watcher behind `up` would see.
        assert server.log.count("The site is in") <= 3


@pytest.mark.parametrize("command", ["rename a _b", "rename a ~b", "import _c.md"])
def test_no_source_gets_a_name_that_the_next_import_passes_over(written, command):
    written.write("_c.md", "---\ndraft: true\n---\n# 丙\n")
    before = snapshot(written)
    outcome = written.blockbook(*command.split())
    assert outcome.status and "passed over" in outcome.err
    assert snapshot(written) == before
    assert [it.name for it in (written.root / "lessons").iterdir()] == ["a.md"]


def test_a_folder_that_starts_with_an_underscore_becomes_a_chapter_that_stays(written):
    written.write("_posts/b.md", "# 乙\n")
    written.write("notes/c.md", "# 丙\n")
    imported(written, "_posts", "notes")
    assert "up to date" in imported(written).out
    assert stored(written, "b")["source"]["path"] == "posts/b.md"


def test_a_source_that_is_a_link_is_not_renamed_into_a_copy(written):
    link = written.root / "lessons/a.md"
    link.symlink_to(link.rename(written.root / "original.md"))
    outcome = written.blockbook("rename", "a", "b")
    assert outcome.status == 1 and "is a link" in outcome.err
    link.rename(link.with_stem("b"))
    assert "a: renamed to b" in imported(written).out
