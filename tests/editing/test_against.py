"""`blockbook check --against`."""

import shutil

import pytest

from support.editing import HEAT, QUEUE, commit, edit, git, succeed, take_export
from support.lessons import alias, lesson, sha


@pytest.fixture(params=["at the top", "in a subfolder"])
def course(course, request):
    a = lesson("a", QUEUE, HEAT)
    a["aliases"] = [alias("earlier", a["blocks"][0])]
    course.add(a, lesson("第 二 课"))
    commit(course.root if request.param == "at the top" else course.root.parent)
    return course


def faults(course):
    found = course.findings("--against", "HEAD")
    return {(it["code"], it["block"]) for it in found if it["severity"] == "error"}


def test_changes_made_with_the_commands_pass(course):
    edit(course, "a", "最近", "近来")
    edit(course, "a", "近来", "最新")
    edit(course, "a", HEAT, "")
    succeed(take_export(course, lesson("a", "上游的新话"), "--overwrite"))
    succeed(course.blockbook("rename", "a", "z"))
    succeed(course.blockbook("retire", "第 二 课"))
    assert faults(course) == set()


def test_a_file_dropped_over_a_lesson_is_caught(course):
    course.add(lesson("a", "悄悄改过"))
    assert course.codes() == []
    assert faults(course) == {("silent-change", "a-1"), ("lost-id", "a-2"), ("lost-id", "earlier")}
    assert course.blockbook("check", "--against", "HEAD").status == 1


@pytest.mark.parametrize(
    ("old_id", "before", "expected"),
    [("a-1", QUEUE, set()), ("a-1", "别的", {("silent-change", "a-1")}), ("a-2", HEAT, set())],
)
def test_an_alias_explains_a_change_only_from_the_text_that_was(course, old_id, before, expected):
    a = lesson("a", "改过", HEAT)
    step = alias(old_id, a["blocks"][1], "merge", beforeSHA256=sha(before))
    course.add(a | {"aliases": [alias("earlier", a["blocks"][0]), step]})
    assert faults(course) == expected


def test_a_removed_lesson_loses_its_page_and_its_ids(course):
    (course.blocks / "第 二 课.json").unlink()
    assert faults(course) == {("lost-id", it) for it in (None, *(f"第_二_课-{n}" for n in "012"))}


def test_a_removed_history_is_caught(course):
    succeed(course.blockbook("retire", "a"))
    git(course.root, "add", "--all")
    git(course.root, "commit", "--message", "Retire")
    shutil.rmtree(course.blocks / "history")
    assert {("lost-id", None), ("lost-id", "a-1"), ("lost-id", "earlier")} <= faults(course)


def test_a_damaged_file_is_not_blamed_for_lost_ids_too(course):
    course.write("blocks/a.json", (course.blocks / "a.json").read_bytes()[:-5])
    assert faults(course) == {("syntax", None)}


def test_it_works_in_a_hook(course, monkeypatch):
    top = next(it for it in (course.root, course.root.parent) if (it / ".git").exists())
    monkeypatch.setenv("GIT_DIR", str(top / ".git"))
    (course.blocks / "a.json").unlink()
    assert ("lost-id", "a-1") in faults(course)


@pytest.mark.parametrize("ref", ["absent", "--output=made", "HEAD\nHEAD", "HEAD:blocks", "0" * 40])
def test_a_ref_that_is_no_commit_is_a_wrong_call(course, ref):
    outcome = course.blockbook("check", f"--against={ref}")
    assert (outcome.status, "is no commit here" in outcome.err) == (2, True)
    assert not list(course.root.rglob("made*"))


def test_without_git_the_call_is_wrong(course, monkeypatch):
    monkeypatch.setenv("PATH", str(course.root))
    outcome = course.blockbook("check", "--against", "HEAD")
    assert (outcome.status, "needs Git" in outcome.err) == (2, True)
