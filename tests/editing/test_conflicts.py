"""No import undoes work without being told to."""

import shutil

import pytest

from support.courses import CourseFolder
from support.editing import (
    HEAT,
    QUEUE,
    commit,
    draft,
    edit,
    git,
    replaced,
    snapshot,
    steps,
    stored,
    succeed,
    take,
    take_export,
    texts,
    whereabouts,
    write_draft,
    write_export,
)
from support.lessons import lesson


def assert_conflict(course, *arguments):
    before = snapshot(course)
    outcome = course.blockbook("import", *arguments)
    assert (outcome.status, snapshot(course)) == (1, before)
    assert "[conflict]" in outcome.err
    assert "--overwrite" in outcome.err
    return outcome


@pytest.fixture(params=["imported", "dropped in"])
def edited(course, request):
    if request.param == "imported":
        succeed(take_export(course, lesson("a", QUEUE)))
    else:
        course.add(lesson("a", QUEUE))
    edit(course, "a", QUEUE, f"{QUEUE}\n\n<!-- local -->\n{HEAT}")
    return course


@pytest.mark.parametrize("text", [QUEUE, f"{QUEUE}续"])
def test_an_export_over_a_local_edit_is_a_conflict_that_stops_every_file(edited, text):
    files = [write_export(edited, it) for it in (lesson("b"), lesson("a", text))]
    assert "deleted   local" in assert_conflict(edited, *files).out


def test_overwrite_takes_the_export_and_keeps_the_local_ids(edited):
    succeed(take_export(edited, lesson("a", "新"), "--overwrite"))
    assert (texts(edited, "a")["a-1"], whereabouts(edited, "local")) == ("新", "deleted")
    succeed(take_export(edited, lesson("a", "更新")))


def test_keep_local_takes_the_other_files(edited):
    files = [write_export(edited, it) for it in (lesson("b"), lesson("a", "新"))]
    assert "a: kept" in succeed(edited.blockbook("import", *files, "--keep-local")).out
    assert (whereabouts(edited, "local"), whereabouts(edited, "b-1")) == ("a#local", "b#b-1")


def test_importing_the_courses_own_file_does_not_hide_its_edits(edited):
    succeed(edited.blockbook("import", "blocks/a.json"))
    assert_conflict(edited, write_export(edited, lesson("a", QUEUE)))


def test_an_export_that_has_adopted_the_edit_is_no_conflict(course):
    course.add(lesson("a", QUEUE))
    edit(course, "a", "最近", "近来")
    succeed(take_export(course, lesson("a", QUEUE.replace("最近", "近来"))))


def test_an_export_does_not_replace_a_lesson_written_here(course):
    succeed(take(course, "a", QUEUE))
    assert_conflict(course, write_export(course, lesson("a")))


def test_an_old_draft_does_not_undo_a_later_edit(course):
    course.add(lesson("a", QUEUE, HEAT))
    old = course.write("old/a.md", draft(course, "a").replace("越低", "愈低"))
    edit(course, "a", "最近", "近来")
    assert_conflict(course, old)
    succeed(course.blockbook("import", old, "--overwrite"))
    assert texts(course, "a")["a-1"] == QUEUE


@pytest.mark.parametrize("is_drafted", [True, False])
def test_one_file_can_be_imported_again_until_another_edits_the_lesson(course, is_drafted):
    if is_drafted:
        course.add(lesson("a", QUEUE))
    text = draft(course, "a") if is_drafted else f"# 课 a\n\n{QUEUE}"
    for ending in ("一", "二", "三"):
        succeed(take(course, "a", text + ending))
    succeed(course.blockbook("import", course.write("a.md", draft(course, "a") + "别人")))
    assert_conflict(course, write_draft(course, "a", text + "四"))


def test_text_edited_in_the_json_is_not_given_a_hash_unasked(course):
    document = lesson("a", QUEUE)
    document["blocks"][1]["content"] = HEAT
    course.add(document)
    path = write_draft(course, "a", draft(course, "a"))
    assert_conflict(course, path)
    succeed(course.blockbook("import", path, "--overwrite"))
    assert (steps(stored(course, "a")), course.findings()) == ([("rewrite", "a-1", "a-1")], [])


def test_a_retired_lesson_returns_only_when_asked(course):
    course.add(lesson("a"), lesson("b"))
    path = write_draft(course, "a", draft(course, "a"))
    succeed(course.blockbook("retire", "a"))
    assert_conflict(course, path)
    succeed(course.blockbook("import", path, "--overwrite"))
    assert (whereabouts(course, "a-1"), course.findings()) == ("a#a-1", [])


def test_a_damaged_lesson_is_replaced_only_when_asked(course):
    course.write("blocks/a.json", '{"version": 2, "blo')
    assert course.blockbook("draft", "a").status == 1
    assert_conflict(course, write_export(course, lesson("a")))
    succeed(take_export(course, lesson("a"), "--overwrite"))
    assert course.findings() == []


def test_a_lesson_or_history_that_was_read_in_part_is_never_written(course):
    document = lesson("a")
    document["blocks"][2]["type"] = 7
    course.add(document, lesson("b"))
    assert "[field]" in take(course, "a", QUEUE, "--overwrite").err
    course.write("blocks/history/b.json", "{")
    before = snapshot(course)
    assert "[syntax]" in take_export(course, lesson("b", QUEUE)).err
    assert snapshot(course) == before


def test_a_file_that_holds_another_scope_is_not_replaced(course):
    course.add(lesson("b"))
    (course.blocks / "b.json").rename(course.blocks / "a.json")
    assert "[write]" in take(course, "a", QUEUE, "--overwrite").err
    assert "changed" in edit(course, "b", "第一段", "第壹段").out
    assert not (course.blocks / "b.json").exists()


def clone_of(course):
    """A co-author's copy of what is committed."""
    commit(course.root)
    clone = CourseFolder(course.root.with_name("合作者"))
    shutil.rmtree(clone.root)
    git(course.root, "clone", ".", clone.root)
    return clone


def reword(course, name, old, new):
    path = course.root / name
    return course.write(name, replaced(path.read_text(encoding="utf-8"), old, new))


@pytest.mark.parametrize("second", [QUEUE.replace("最近", "近来"), f"{QUEUE}\n\n{HEAT}"])
@pytest.mark.parametrize("is_committed", [False, True])
def test_another_file_of_the_same_name_does_not_replace_a_lesson(course, second, is_committed):
    first, other = course.write("w1/homework.md", QUEUE), course.write("w2/homework.md", second)
    assert "Rename one of the two" in course.blockbook("import", first, other).err
    succeed(course.blockbook("import", first))
    if is_committed:
        commit(course.root)
    assert "rename the file" in assert_conflict(course, other).err


@pytest.mark.parametrize("addition", [f"\n\n{HEAT}", "补上的一句。"])
@pytest.mark.parametrize("where", ["here", "forgotten", "clone"])
def test_the_original_markdown_does_not_undo_a_later_edit(course, addition, where):
    succeed(course.blockbook("import", course.write("notes/a.md", QUEUE)))
    edit(course, "a", QUEUE, QUEUE + addition)
    if where == "forgotten":
        shutil.rmtree(course.root / ".blockbook")
    course = clone_of(course) if where == "clone" else course
    assert_conflict(course, reword(course, "notes/a.md", "最近", "近来"))


def test_a_plain_file_is_still_known_without_build_and_in_a_moved_course(course):
    succeed(course.blockbook("import", course.write("a.md", QUEUE)))
    assert not (course.root / "build").exists()
    course.root = course.root.rename(course.root.with_name("搬走"))
    succeed(course.blockbook("import", reword(course, "a.md", "最近", "近来")))


def test_two_clones_edit_a_committed_file_and_merge_it(course):
    text = f"{QUEUE}\n\n" + "".join(f"第 {n} 段。\n\n" for n in range(5)) + HEAT
    succeed(course.blockbook("import", course.write("notes/a.md", text)))
    other = clone_of(course)
    assert not (other.root / ".blockbook").exists()
    for author, old, new in ((course, "第 0 段。", "甲。"), (other, "第 4 段。", "乙。")):
        succeed(author.blockbook("import", reword(author, "notes/a.md", old, f"{old}\n\n{new}")))
        commit(author.root)
    git(course.root, "pull", "--no-rebase", other.root)
    succeed(course.blockbook("import", reword(course, "notes/a.md", "最近", "近来")))
    assert {"甲。", "乙。", QUEUE.replace("最近", "近来")} <= set(texts(course, "a").values())


def test_an_older_draft_saved_over_a_committed_one_is_a_conflict(course):
    course.add(lesson("a", QUEUE))
    older = draft(course, "a")
    edit(course, "a", "最近", "近来")
    course.write("a.md", draft(course, "a"))
    commit(course.root)
    assert_conflict(course, course.write("a.md", older + HEAT))


def test_a_co_authors_old_copy_of_a_file_outside_git_is_a_conflict(course):
    course.write(".gitignore", "a.md")
    for text in (QUEUE, f"{QUEUE}补上的一句。"):
        succeed(course.blockbook("import", course.write("a.md", text)))
    other = clone_of(course)
    assert_conflict(other, other.write("a.md", QUEUE.replace("最近", "近来")))


def test_drafting_to_a_file_replaces_it_only_once_its_edits_are_imported(course):
    course.add(lesson("a", QUEUE))
    path = course.root / "a.md"
    succeed(course.blockbook("draft", "a", "-o", path))
    edited = path.read_bytes() + f"\n{HEAT}\n".encode()
    path.write_bytes(edited)
    assert (course.blockbook("draft", "a", "-o", path).status, path.read_bytes()) == (1, edited)
    succeed(course.blockbook("import", path))
    succeed(course.blockbook("draft", "a", "-o", path))
    assert path.read_bytes() == draft(course, "a").encode()


def test_an_export_of_a_renamed_lesson_says_to_rename_it_back(course):
    succeed(take_export(course, lesson("a")))
    succeed(course.blockbook("rename", "a", "b"))
    assert "Rename it back" in take_export(course, lesson("a", "新")).err
    succeed(course.blockbook("rename", "b", "a"))
    succeed(take_export(course, lesson("a", "新"), "--overwrite"))
