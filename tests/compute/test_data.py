"""A result follows the data that it was made from, and nothing else."""

import os
import shutil
import sqlite3
import struct
import textwrap
import time
from contextlib import closing

import pytest

from blockbook.compute.worker import fingerprints
from support.computing import add_code, add_figure_lesson, computed_count, result, run
from support.courses import CONFIG
from support.lessons import lesson

# `hidden` keeps a name out of the code's strings, so that only watching the job can find it.
OPENING = """\
import ctypes, glob, multiprocessing, os, sqlite3, subprocess, sys, tempfile
from pathlib import Path

def hidden(name):
    return name[::-1]

def read(name):
    return int(Path(name).read_text())

def natively(name):
    library, buffer = ctypes.CDLL(None), ctypes.create_string_buffer(9)
    library.read(library.open(str(name).encode(), 0), buffer, 9)
    return int(buffer.value)

def shell(*words, **options):
    return int(subprocess.check_output(*words, **options))

NAME = hidden("txt.n/atad")

def weights(p):
"""


def with_job(course, body, imports=""):
    body = textwrap.indent(textwrap.dedent(body), "    ")
    add_code(course, experiment=f"{imports}\n{OPENING}{body}\n")


def assert_follows(course, change):
    """`change(n)` puts the data in a state that makes the job return n."""
    for number in (1, 2):
        change(number)
        assert (run(course, "weights"), result(course)) == (1, number)
    assert run(course, "weights") == 0


READERS = {
    "forked pool": "multiprocessing.get_context('fork').Pool(1).apply(read, [NAME])",
    "spawned pool": "multiprocessing.get_context('spawn').Pool(1).apply(read, [NAME])",
    "program's argument": "shell(['cat', NAME], cwd='docs/..')",
    "program's folder": "shell('cat *', shell=True, cwd=hidden('atad'))",
    "program's own idea": "shell('cat d?t?/n.*', shell=True)",
    "native, by name": "natively('data/n.txt')",
    "native, in a named folder": "natively(Path('data') / hidden('txt.n'))",
    "native, by a pattern": "natively(f'data/{chr(110)}.txt')",
}


@pytest.mark.parametrize("reader", READERS.values(), ids=READERS)
def test_a_file_counts_whoever_reads_it_and_prose_does_not(course, reader):
    with_job(course, f"return {reader}")
    assert_follows(course, lambda number: course.write("data/n.txt", str(number)))
    course.write("draft.md", "草稿")
    course.write("docs/index.md", "# 新的首页")
    course.add(lesson("new"))
    assert run(course, "weights") == 0


@pytest.mark.parametrize("suffix", ["md", "py"])
def test_markdown_and_python_are_data_outside_the_courses_own_folders(course, suffix):
    with_job(course, f"return shell('cat *.{suffix} | wc -w', shell=True, cwd='corpus')")
    assert_follows(course, lambda number: course.write(f"corpus/a.{suffix}", "word " * number))


def test_a_program_does_not_depend_on_the_packages_other_modules(course):
    with_job(course, "return shell('echo 1', shell=True)")
    assert run(course, "weights") == 1
    course.write("src/demo/other.py", "n = 1")
    assert run(course, "weights") == 0


def test_a_file_named_in_parameters_counts(course):
    with_job(course, "return natively(p[0])")
    runs = "runs: {weights: {function: demo.experiment.weights, params: {p: [数 据.bin]}}}"
    course.write("blocks/figures.yml", runs)
    assert_follows(course, lambda number: course.write("数 据.bin", str(number)))


def test_a_python_program_is_watched_wherever_it_reads(course):
    with_job(course, "return shell([sys.executable, 'tools/show.py'], cwd='.')")
    course.write("tools/show.py", "from helper import NAME\nprint(open(NAME).read())")
    course.write("tools/helper.py", "NAME = 'docs/n.md'")
    assert_follows(course, lambda number: course.write("docs/n.md", str(number)))
    course.write("tools/helper.py", "NAME = 'docs/' + 'n.md'")
    assert run(course, "weights") == 1


def test_a_course_that_is_its_own_environment_still_has_data(course):
    with_job(course, "return shell('cat */n.txt', shell=True, cwd='.')")
    course.write("pyvenv.cfg", "")
    assert_follows(course, lambda number: course.write("data/n.txt", str(number)))
    course.write("lib/installed.dat", "")
    assert run(course, "weights") == 0


def test_what_torch_reads_counts(course):
    import torch

    def save(number):
        layer = torch.nn.Linear(1, 1, bias=False).requires_grad_(False)
        layer.weight.fill_(number)
        torch.jit.trace(layer, torch.ones(1)).save(course.root / "model.pt")

    changes = {
        "loaded": lambda number: course.write("data/n.txt", str(number)),
        "scripted": save,
        "mapped": lambda number: course.write("n.bin", struct.pack("f", number)),
    }
    functions = """\
        from torch.utils.data import DataLoader
        if p == 0:
            return next(iter(DataLoader([NAME], num_workers=1, collate_fn=lambda it: read(*it))))
        if p == 1:
            return torch.jit.load(hidden("tp.ledom"))(torch.ones(1)).item()
        return torch.from_file(hidden("nib.n"), size=1).item()
    """
    with_job(course, functions, "import torch")
    calls = (
        f"  {name}: {{function: demo.experiment.weights, params: {{p: {at}}}}}\n"
        for at, name in enumerate(changes)
    )
    course.write("blocks/figures.yml", "runs:\n" + "".join(calls))
    for number in (1, 2):
        for change in changes.values():
            change(number)
        assert run(course) == 3
        assert [result(course, name) for name in changes] == [number] * 3
    assert run(course) == 0


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize("address", ["hidden('bd.n')", "f'file:{hidden(\"bd.n\")}?mode=ro'"])
def test_a_database_counts(course, address, journal):
    with_job(
        course,
        f"return sqlite3.connect({address}, uri=True).execute('select n from t').fetchone()[0]",
    )
    with closing(sqlite3.connect(course.root / "n.db", isolation_level=None)) as database:
        database.executescript(f"pragma journal_mode={journal}; create table t as select 0 as n")
        assert_follows(course, lambda number: database.execute("update t set n = ?", [number]))


PROBES = {
    "exists": "1 + Path(hidden('txt.lebal/2/slc')).exists()",
    "size": "os.path.getsize(hidden('txt.lebal/1/slc'))",
    "Path.glob": "len(list(Path().glob(hidden('txt.lebal/*/slc'))))",
    "glob": "len(glob.glob(hidden('txt.lebal/*/slc')))",
    "rglob": "len(list(Path().rglob('lab*.txt')))",
}


@pytest.mark.parametrize("probe", PROBES.values(), ids=PROBES)
def test_a_file_counts_that_is_only_asked_about(course, probe):
    def change(number):
        course.write("cls/1/label.txt", "x" * number)
        course.write(f"cls/{number}/label.txt", "x" * number)

    with_job(course, f"return {probe}")
    (course.root / "cls/2").mkdir(parents=True)
    assert_follows(course, change)


@pytest.mark.parametrize("name", ["{1}/build/n.txt", "../n.txt", "{0}/n.txt", "link/n.txt"])
def test_a_file_counts_wherever_it_lies(course, tmp_path, name):
    name = name.format(tmp_path, course.root)
    (tmp_path / "linked").mkdir()
    (course.root / "link").symlink_to(tmp_path / "linked")
    with_job(course, f"return read(hidden({name[::-1]!r}))")
    assert_follows(course, lambda number: course.write(name, str(number)))


@pytest.mark.parametrize("way", ["", ".resolve()"])
def test_a_link_that_leads_elsewhere_counts(course, way):
    def change(number):
        (course.root / "data").unlink(missing_ok=True)
        (course.root / "data").symlink_to(course.root / f"v{number}")

    course.write("v1/n.txt", "1")
    course.write("v2/n.txt", "2")
    with_job(course, f"return read(Path(NAME){way})")
    assert_follows(course, change)


WRITERS = {
    "download": """
        if not os.path.exists(NAME):
            os.makedirs("data", exist_ok=True)
            Path("data/part").write_text("1")
            os.replace("data/part", NAME)
        return read(NAME)
    """,
    "scratch file": "Path('data/t').write_bytes(os.urandom(9))\nPath('data/t').read_bytes()",
    "log": "print(os.getpid(), file=open('data/log', 'a'))",
    "temporary folders": """
        for place in (None, "."):
            with tempfile.TemporaryDirectory(dir=place) as folder:
                Path(folder, "n").write_text("1")
                read(Path(folder, "n"))
    """,
    "checkpoint": """
        import torch
        for _ in range(2):
            torch.save(os.getpid(), "data/best.pt")
            torch.load("data/best.pt")
    """,
}


@pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)
def test_what_a_job_writes_for_itself_does_not_outdate_it(course, writer):
    with_job(course, writer)
    course.write("data/other.txt", "1")
    assert [run(course, "weights", *how) for how in ([], [], ["--force"], [])] == [1, 0, 1, 0]


def test_a_download_counts_once_it_is_there(course):
    with_job(course, WRITERS["download"])
    assert_follows(course, lambda number: number == 1 or course.write("data/n.txt", "2"))


def test_a_file_that_changes_during_the_job_is_not_taken_for_what_was_read(course):
    # Native code stands in for an editor, since the job cannot see it write.
    body = """
        first = read(NAME)
        ctypes.CDLL(None).rename(hidden("txen").encode(), NAME.encode())
        return [first, read(NAME)]
    """
    with_job(course, body)
    course.write("data/n.txt", "1")
    course.write("next", "2")
    assert (run(course, "weights"), result(course)) == (1, [1, 2])
    course.write("data/n.txt", "1")
    assert (run(course, "weights"), result(course)) == (1, [1, 1])


def test_prose_and_the_built_site_do_not_count_even_where_the_code_names_them(course):
    body = """
        names = ["blocks", "docs", "site", "build", "src", ".", "/", ""]
        return {"weight": len(glob.glob("*.csv")) + len(names)}
    """
    with_job(course, body)
    add_figure_lesson(course)
    course.write("mkdocs.yml", CONFIG.replace("build/site", "site"))
    course.built()
    run(course, "--force")  # Now that there is a site to name.
    course.add(lesson("new"))
    course.write("draft.md", "草稿")
    course.write("docs/more.md", "# 更多")
    assert "Computing" not in course.built().text
    assert run(course) == 0


def test_a_copy_of_the_course_keeps_its_results_and_follows_its_own_data(course, tmp_path):
    with_job(course, "return read(Path(__file__).resolve().parents[2] / 'data' / 'n.txt')")
    course.write("data/n.txt", "1")
    run(course, "weights")
    course.root = shutil.copytree(course.root, tmp_path / "far" / "away")
    assert run(course, "weights") == 0
    course.write("data/n.txt", "2")
    assert (run(course, "weights"), result(course)) == (1, 2)


def test_a_large_file_is_hashed_once_and_again_if_only_its_bytes_change(course, monkeypatch):
    with_job(course, "return read(NAME)")
    file = course.write("data/n.txt", b" " * 10**5 + b"1")
    time.sleep(2.1)  # A newer file's dates are not trusted.
    run(course, "weights")
    with monkeypatch.context() as patch:
        patch.delattr("hashlib.file_digest")
        assert run(course, "weights") == 0
    before = file.stat()
    file.write_text(" " * 10**5 + "2")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (run(course, "weights"), result(course)) == (1, 2)


VARIABLE_READERS = {
    "by key": "os.environ['SIZE']",
    "with a default": "os.getenv('SIZE', 0)",
    "in a path": "os.path.expandvars('$SIZE')",
    "from a copy": "dict(os.environ)['SIZE']",
}


def run_in(course, name, **environment):
    return computed_count(course.python("-m", "blockbook", "run", name, **environment))


@pytest.mark.parametrize("reader", VARIABLE_READERS.values(), ids=VARIABLE_READERS)
def test_a_result_follows_the_environment_variables_that_its_code_reads(course, reader):
    with_job(course, f"return int({reader})")
    for size in (1234567, 7654321):
        assert (run_in(course, "weights", SIZE=str(size)), result(course)) == (1, size)
    assert run_in(course, "weights", SIZE="7654321") == 0


def test_a_jobs_own_audit_hook_may_read_the_environment(course):
    hook = "import sys\nsys.addaudithook(lambda *_: os.getenv('TRACE'))"
    with_job(course, f"{hook}\nreturn int(os.environ['SIZE'])")
    assert (run_in(course, "weights", SIZE="7"), result(course)) == (1, 7)


def test_other_variables_recompute_nothing_and_no_value_is_kept(course):
    body = "import shutil\nshutil.get_terminal_size()\nreturn len(os.getenv('TOKEN', ''))"
    with_job(course, body)
    assert (run_in(course, "weights"), result(course)) == (1, 0)
    assert (run_in(course, "weights", TOKEN="open sesame"), result(course)) == (1, 11)
    assert run_in(course, "weights", TOKEN="open sesame", COLUMNS="33", OTHER="1") == 0
    kept = [it.read_bytes() for it in course.root.glob("build/cache/*") if it.is_file()]
    assert kept and not any(b"sesame" in it for it in kept)


def test_a_page_follows_a_variable_that_a_cell_reads(course):
    course.write("lessons/a.md", "# A\n\n```{python}\nimport os\nprint(os.getenv('WORD'))\n```\n")
    for word in ("apricot", "banana"):
        course.built(WORD=word)
        assert word in course.page("a").get_text()


def test_a_system_without_a_date_of_change_hashes_data_in_each_build(course, monkeypatch):
    monkeypatch.setattr(fingerprints, "KEEPS_DIGESTS", False)
    monkeypatch.setattr(fingerprints, "signature", lambda path: "the-same")
    monkeypatch.setattr(fingerprints, "_NEW_SECONDS", -1)
    with_job(course, "return read(NAME)")
    course.write("data/n.txt", "1".ljust(5000))
    assert (run(course, "weights"), run(course, "weights")) == (1, 0)
    course.write("data/n.txt", "2".ljust(5000))
    assert (run(course, "weights"), result(course)) == (1, 2)
