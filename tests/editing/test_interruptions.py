"""An edit is all or nothing: when it is killed, when the disk is full, and beside another."""

import errno
import os
import shutil
import subprocess
import sys
from itertools import count

import pytest
from filelock import FileLock

from support.editing import HEAT, QUEUE, draft, snapshot, succeed, take, texts, write_draft
from support.lessons import lesson

# Ends the process, with no cleaning up, just before its n-th change to the file system.
KILLED_AT = """
import os, sys
from blockbook.cli import main

remaining = int(sys.argv[1])

def watch(event, arguments):
    global remaining
    is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if is_write or event in ("os.rename", "os.remove", "os.rmdir"):
        remaining -= 1
        if remaining < 0:
            os._exit(9)

sys.dont_write_bytecode = True
sys.addaudithook(watch)
sys.exit(main(sys.argv[2:]))
"""


@pytest.fixture
def moving(course):
    """The arguments of an import that writes two lessons and a history."""
    course.add(lesson("a", QUEUE, HEAT))
    a = write_draft(course, "a", draft(course, "a").replace(HEAT, ""))
    return "import", a, write_draft(course, "b", f"<!-- a-2 -->\n{HEAT}")


def restore(course, files):
    shutil.rmtree(course.blocks)
    shutil.rmtree(course.root / ".blockbook", ignore_errors=True)
    for name, data in files.items():
        course.write(f"blocks/{name}", data)


def visible(course):
    return {name: data for name, data in snapshot(course).items() if not name.startswith(".")}


@pytest.mark.parametrize("command", ["import", "rename"])
def test_killed_at_any_write_an_edit_is_whole_or_absent_or_refused_until_completed(
    course, moving, command
):
    arguments = moving if command == "import" else ("rename", "a", "b")
    before = snapshot(course)
    succeed(course.blockbook(*arguments))
    after, halves = snapshot(course), 0
    for point in count():
        restore(course, before)
        status = course.python("-c", KILLED_AT, str(point), *arguments).status
        if status == 0:
            break
        assert status == 9
        left = snapshot(course)
        is_refused = "write" in course.codes()
        assert snapshot(course) == left
        assert is_refused or visible(course) in (before, after)
        halves += visible(course) not in (before, after)
        # Renaming again finds the lesson gone if the first attempt counted.
        assert course.blockbook(*arguments).status in (0, 2 * (command == "rename"))
        assert snapshot(course) == after
    assert halves == 2


def kill_halfway(course, arguments):
    before = snapshot(course)
    for point in count():
        restore(course, before)
        assert course.python("-c", KILLED_AT, str(point), *arguments).status == 9
        if visible(course) != before:
            return


def test_drafting_completes_an_interrupted_edit_unless_its_files_have_changed(course, moving):
    kill_halfway(course, moving)
    course.write("blocks/b.json", "后来的")
    assert "cannot be completed" in course.blockbook("draft", "a").err
    assert snapshot(course)["b.json"] == "后来的".encode()
    (course.blocks / "b.json").unlink()
    assert HEAT in draft(course, "b")
    assert course.findings() == []


def test_a_journal_cannot_reach_outside_the_lessons(course, moving):
    course.write("blocks/.staged/journal", '[{"file": "../x", "before": null, "after": "0"}]')
    course.write("blocks/.staged/0", "外面")
    assert "[write]" in course.blockbook(*moving).err
    assert not (course.root / "x").exists()


@pytest.mark.parametrize("room", range(4))
def test_a_full_disk_changes_nothing(course, moving, monkeypatch, room):
    writes = count()

    def fsync(_):
        if next(writes) >= room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = snapshot(course)
    monkeypatch.setattr(os, "fsync", fsync)
    outcome = course.blockbook(*moving)
    assert "[write] cannot write: No space left on device; nothing was changed" in outcome.err
    assert (outcome.status, snapshot(course)) == (1, before)


def test_of_two_imports_at_once_the_second_sees_the_first(course):
    succeed(take(course, "a", f"<!-- q -->\n{QUEUE}"))
    paths = [course.write(f"{it}/a.md", draft(course, "a") + it) for it in ("甲", "乙")]
    with FileLock(course.root / ".blockbook" / "editing.lock"):
        imports = [
            subprocess.Popen(
                [sys.executable, "-m", "blockbook", "import", path],
                cwd=course.root,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
            for path in paths
        ]
        for process in imports:
            assert process.stderr.readline().startswith(b"Waiting")
    errors = [process.communicate()[1] for process in imports]
    statuses = [process.returncode for process in imports]
    assert sorted(statuses) == [0, 1]
    assert b"[conflict]" in errors[statuses.index(1)]
    assert texts(course, "a")["q"] == f"{QUEUE}\n{'甲乙'[statuses.index(0)]}"
