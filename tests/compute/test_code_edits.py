"""What is remembered of a module from one command to the next never hides an edit."""

import os
import subprocess
import sys

import pytest

from support.computing import add_code, result, run
from support.lessons import lesson
from support.sources import imported, source


def rewrite_unseen(path, old, new):
    """Keeps the file's size and date, as two saves within a second may."""
    status, text = path.stat(), path.read_text(encoding="utf-8")
    assert old in text and len(old) == len(new)
    path.write_text(text.replace(old, new), encoding="utf-8")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def weight(course):
    run(course, "weights")
    return round(result(course)["weight"], 6)


def test_what_is_computed_is_served_by_a_cache_that_is_read_only(course):
    add_code(course)
    run(course)
    course.write("src/demo/constants.py", "GAMMA = 2  # The same code.\n")
    script = """if True:
        import errno, os, sys
        from blockbook.cli import main
        def refuse(event, given):
            if event == "open" and "build/cache" in str(given[0]) and given[2] & os.O_CREAT:
                raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        sys.addaudithook(refuse)
        sys.exit(main(["run"]))
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=course.root, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"") and b"0 computed" in done.stdout


def test_a_result_follows_a_new_import_and_then_the_imported_module(course):
    add_code(course, constants="from .one import GAMMA\n", one="GAMMA = 1\n", two="GAMMA = 2\n")
    assert weight(course) == 0.1
    rewrite_unseen(course.root / "src/demo/constants.py", "one", "two")
    assert weight(course) == 0.01
    rewrite_unseen(course.root / "src/demo/two.py", "2", "3")
    assert weight(course) == 0.001
    rewrite_unseen(course.root / "src/demo/constants.py", "two", "one")
    assert (run(course, "weights"), weight(course)) == (0, 0.1)


def test_the_same_relative_import_leads_elsewhere_from_a_package_and_from_another_module(course):
    passing = "from .inner import GAMMA\n"
    add_code(course, constants=passing, inner="GAMMA = 1\n")
    assert weight(course) == 0.1
    (course.root / "src/demo/constants.py").unlink()
    course.write("src/demo/constants/__init__.py", passing)
    course.write("src/demo/constants/inner.py", "GAMMA = 2\n")
    assert weight(course) == 0.01
    course.write("src/demo/constants/inner/__init__.py", passing)
    for gamma, expected in ((3, 0.001), (4, 0.0001)):
        course.write("src/demo/constants/inner/inner.py", f"GAMMA = {gamma}\n")
        assert weight(course) == expected


def test_each_included_definition_follows_its_module(course):
    shown = "class A:\n    def f(self):\n        return 1\n\n\ndef f():\n    return 2\n"
    path = course.write("src/demo/shown.py", shown)
    course.add(lesson("a", *(f"```python include=demo.shown.{it}\n```" for it in ("A.f", "f"))))

    def returned():
        course.built("--strict")
        return [it.text.split()[-1] for it in course.page("a").select(".bb-included pre")]

    assert returned() == ["1", "2"]
    rewrite_unseen(path, "1", "3")
    assert returned() == ["3", "2"]
    rewrite_unseen(path, "\ndef f", "\ndef g")
    assert "is not defined in demo.shown" in course.build().text


@pytest.mark.parametrize(
    ("old", "new"),
    [("{p:.1f}", "{p:.2f}"), ("{p!r}", "{p!s}"), ("[0:]", "[:0]"), ("Words", "Other")],
)
def test_a_recording_is_stale_after_a_small_edit(course, old, new):
    code = '"""Words."""\ndef f(p):\n    return len(f"{p:.1f}{p!r}"[0:] + __doc__)\n'
    path = course.write("src/demo/long.py", code)
    runs = "runs: {long: {function: demo.long.f, params: {p: 1}, record: true}}"
    course.write("blocks/figures.yml", runs)
    source(course, "a.md", "# 题\n\n长度是 [10]{value=long}。\n")
    imported(course)
    run(course)
    rewrite_unseen(path, old, new)
    assert "stale-result" in course.build().text
