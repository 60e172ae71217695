"""Whatever befalls a build, the site is whole and the next build is right."""

import shutil
import subprocess
import sys

import psutil
import pytest

from support.computing import EXPERIMENT, add_code, add_figure_lesson
from support.courses import CONFIG, CourseFolder
from support.lessons import lesson
from support.serving import wait_until

EPOCH = {"SOURCE_DATE_EPOCH": "0"}


@pytest.fixture
def published(course):
    add_code(course)
    add_figure_lesson(course)
    course.built("--strict", **EPOCH)
    return course


def start_build(course):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    return subprocess.Popen(command, cwd=course.root, stderr=subprocess.DEVNULL)


def with_hook(course, source):
    course.write("hook.py", source)
    course.write("mkdocs.yml", CONFIG + "hooks: [hook.py]\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("blocks/cut.json", '{"version": 2'),
        ("docs/page.md", "[x](absent.md)"),
        ("src/demo/constants.py", "GAMMA = 1 / 0"),
        ("docs/page.md", "# 讲义内容".encode("gbk")),
    ],
    ids=["error", "strict warning", "failing run", "page in GBK"],
)
def test_a_failed_build_leaves_the_site_as_it_was(published, name, content):
    before = published.site_files()
    published.add(lesson("new"))
    published.write(name, content)
    outcome = published.build("--strict")
    assert outcome.status == 1
    assert "Traceback" not in outcome.text
    assert published.site_files() == before


def test_a_killed_build_takes_its_workers_along(published):
    before = published.site_files()
    endless = """
        import os, pathlib
        def weights(p):
            pathlib.Path("pid").write_text(str(os.getpid()))
            while True: pass
    """
    published.write("src/demo/experiment.py", endless)
    with start_build(published) as build:
        pid = published.root / "pid"
        worker = psutil.Process(int(wait_until(lambda: pid.exists() and pid.read_text())))
        build.kill()
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    assert published.site_files() == before
    published.write("src/demo/experiment.py", EXPERIMENT)
    published.built("--strict", **EPOCH)
    assert published.site_files() == before


def test_a_build_killed_while_writing_leaves_nothing_in_the_next_site(published):
    before = published.site_files()
    published.add(lesson("new"))
    with_hook(published, "import os\ndef on_post_build(config):\n    os._exit(9)\n")
    assert published.build().status == 9
    assert published.site_files() == before
    (published.blocks / "new.json").unlink()
    published.write("mkdocs.yml", CONFIG)
    published.built(**EPOCH)
    assert published.site_files() == before


def test_damaged_cache_entries_are_computed_again(published):
    before = published.site_files()
    for damage in (lambda data: data[: len(data) // 2], lambda data: data.replace(b"0.0", b"0.5")):
        for entry in (published.root / "build/cache").iterdir():
            entry.write_bytes(damage(entry.read_bytes()))
        published.built("--strict", **EPOCH)
        assert published.site_files() == before


def test_a_deleted_site_is_made_right_from_pages_whose_cached_files_are_damaged(published):
    """A page's files are the last part of its entry, and are read only if the site lacks them."""
    before, entries = published.site_files(), [*published.root.glob("build/cache/page-*")]
    assert entries

    def second_head(data):
        return 16 + int.from_bytes(data[8:16], "little")

    for damage in (
        lambda data: data[:-1],
        lambda data: data.replace(b"<svg", b"<SVG"),
        lambda data: data[: second_head(data)],
        lambda data: data[: second_head(data) + 5],
        lambda data: data[: second_head(data)].ljust(len(data), b"\xff"),
    ):
        for entry in entries:
            damaged = damage(entry.read_bytes())
            assert damaged != entry.read_bytes()
            entry.write_bytes(damaged)
        shutil.rmtree(published.site)
        published.built("--strict", **EPOCH)
        assert published.site_files() == before


@pytest.mark.parametrize("place", ["cache", "next/assets", "next/course/blocks"])
def test_a_full_disk_is_a_clear_error(published, place):
    before = published.site_files()
    published.write("src/demo/constants.py", "GAMMA = 3\n")
    full = f"""
        import errno, os, sys
        def refuse(event, arguments):
            if event == "open" and {place!r} in str(arguments[0]) and arguments[2] & os.O_CREAT:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(arguments[0]))
        sys.addaudithook(refuse)
    """
    with_hook(published, full)
    outcome = published.build()
    assert outcome.status == 1
    assert "Free some space" in outcome.text
    assert "Traceback" not in outcome.text
    assert published.site_files() == before
    published.write("mkdocs.yml", CONFIG)
    published.built("--strict")
    assert "算得 0.0010" in published.page("focal").text


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_file_that_is_written_only_in_part_is_not_published(published):
    before, limit = published.site_files(), 3_000_000
    # The lesson's JSON twin is then the only file of the site that is too large.
    padded = published.root / "blocks/focal.json"
    padded.write_bytes(padded.read_bytes() + b" " * limit)
    cut = f"""
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))
    """
    with_hook(published, cut)
    outcome = published.build()
    assert outcome.status == 1
    assert "File too large" in outcome.text
    assert "Traceback" not in outcome.text
    assert published.site_files() == before


def test_two_builds_at_once_both_finish_with_a_right_site(published, monkeypatch):
    before = published.site_files()
    for entry in (published.root / "build/cache").iterdir():
        entry.unlink()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    with start_build(published) as first, start_build(published) as second:
        assert (first.wait(), second.wait()) == (0, 0)
    assert published.site_files() == before


def test_a_removed_lesson_goes_and_hidden_files_stay(published):
    published.add(lesson("new"))
    published.built()
    published.write("build/site/.git/HEAD", "x")
    (published.blocks / "new.json").unlink()
    published.built("--dirty")
    assert not any("new" in name for name in published.site_files())
    assert (published.site / ".git/HEAD").exists()


def test_a_locale_that_is_not_utf8_gives_the_same_site(tmp_path):
    course = CourseFolder(tmp_path / "course")
    add_code(course)
    add_figure_lesson(course)
    course.add(lesson("队列", "![图](图.png)"))
    course.write("blocks/图.png", b"")
    course.built("--strict", LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0", **EPOCH)
    plain = course.site_files()
    course.built("--strict", **EPOCH)
    assert course.site_files() == plain


def test_properdocs_builds_the_same_lesson(published):
    before = published.page("focal").select_one("article")
    outcome = published.python(
        "-m", "properdocs", "build", "--strict", "-f", "mkdocs.yml", "-d", "build/site"
    )
    assert outcome.status == 0, outcome.text
    assert "The site is in" in outcome.text
    assert published.page("focal").select_one("article") == before
