"""Each job starts from one clean state, and leaves no process behind."""

import pickle
import subprocess
import sys
from importlib import metadata

import pytest

from blockbook.compute import sandbox
from blockbook.compute.cache import Cache
from blockbook.compute.engine import compute
from blockbook.compute.plan import Plan
from blockbook.findings import Finding
from blockbook.format.loading import load_course
from blockbook.pool import Pool
from blockbook.site.settings import project_at
from support.computing import add_code, has_ended, result
from support.courses import CONFIG
from support.serving import wait_until

SPAWNING = """
import sys
from importlib import metadata
from blockbook.cli import main
from blockbook.compute import sandbox
sandbox.START = sys.argv.pop()
sys.exit(main())
"""


@pytest.fixture(params=sorted({sandbox.START, "spawn"}))
def start(request, course):
    """Starts `blockbook run`, with jobs in forks or, as on other systems, in new processes."""
    command = [sys.executable, "-c", SPAWNING, "run", request.param]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return lambda: subprocess.Popen(command, cwd=course.root, encoding="utf-8", **pipes)


def with_runs(course, source, **seeds):
    add_code(course, experiment=source)
    runs = (f"  {it}: {{function: demo.experiment.{it}, seeds: {seeds[it]}}}\n" for it in seeds)
    course.write("blocks/figures.yml", "runs:\n" + "".join(runs))


def test_no_job_sees_the_switches_that_another_threw(course, start):
    source = """
        import decimal, os, numpy
        def look(seed):
            seen = [str(numpy.array([1 / 3])), os.listdir().count("blocks"), os.getenv("LEFT")]
            seen.append(decimal.getcontext().prec)
            numpy.set_printoptions(precision=2)
            os.chdir("docs")
            os.environ["LEFT"] = "over"
            decimal.getcontext().prec = 3
            return seen
    """
    with_runs(course, source, look=list(range(Pool.size + 1)))
    said = start().communicate()[0]
    assert result(course, "look") == [["[0.33333333]", 1, None, 28]] * (Pool.size + 1), said


@pytest.mark.parametrize("place", ["function", "module"])
def test_draws_are_seeded_wherever_the_library_is_imported(course, start, place):
    draw = "import random, numpy, torch; x = random.random(), numpy.random.rand(), torch.rand(())"
    source = f"{draw}\ndef draws(seed): return x"
    if place == "function":
        source = f"def draws(seed): {draw}; return x"
    with_runs(course, source, draws=[0, 1])
    start().communicate()
    expected = [[0.8444, 0.5488, 0.4963], [0.1344, 0.4170, 0.7576]]
    assert result(course, "draws") == [pytest.approx(it, abs=1e-4) for it in expected]


def test_a_result_names_its_own_libraries_and_files_as_plain_data(course, monkeypatch):
    monkeypatch.setattr(Pool, "size", 1)
    add_code(course, constants="import torch\nGAMMA = int(open('gamma').read())\n")
    file = course.write("gamma", "2")
    project = project_at(course.root)
    plan, cache = Plan(load_course(project, [])), Cache(project)
    plan.want_figure("bars", Finding("compute", file, "", ""))
    computed, cache = pickle.loads(pickle.dumps((compute(plan, cache), cache)))
    trained, drawn = (computed.results[job] for job in computed.plan.jobs)
    for made, own in ((trained, "torch"), (drawn, "matplotlib")):
        assert dict(made.libraries).keys() & {"torch", "matplotlib"} == {own}
        assert all(metadata.version(name) == version for name, version in made.libraries)
        assert cache.get(made.key) == made
    assert (trained.files, drawn.files) == ((("gamma", cache.fingerprint("gamma")),), ())
    assert cache.data.path_of("gamma") == file
    assert len({cache.checksum(it) for it in (trained.key, drawn.key, "absent")}) == 3
    assert not cache.checksum("absent")


BROOD = """
import os, pathlib, subprocess, time
def brood(seed):
    if not (forked := os.fork()):
        time.sleep(600)
    apart = subprocess.Popen(["sleep", "600"], start_new_session=True)
    pathlib.Path("pids").write_text(f"{os.getpid()} {forked} {apart.pid}")
    END
def other(seed):
    while not os.path.exists("fail"):
        time.sleep(0.05)
    raise KeyError
"""


@pytest.mark.parametrize("cause", ["return", "timeout", "failure", "kill"])
def test_all_of_a_jobs_processes_end(course, start, cause):
    if cause == "failure" and Pool.size == 1:
        pytest.skip("needs two jobs at once")
    source = BROOD.replace("END", "return" if cause == "return" else "time.sleep(600)")
    with_runs(course, source, brood=[0], **({"other": [0]} if cause == "failure" else {}))
    course.write("mkdocs.yml", CONFIG + f"      timeout: {2 if cause == 'timeout' else 600}\n")
    build, file = start(), course.root / "pids"
    pids = wait_until(lambda: file.exists() and file.read_text()).split()
    course.write("fail", "")
    if cause == "kill":
        build.kill()
    said = build.communicate(timeout=30)[0]
    expected = {"return": "1 computed", "timeout": "within 2 s", "failure": "KeyError", "kill": ""}
    assert expected[cause] in said
    assert "Traceback" not in said
    wait_until(lambda: all(has_ended(int(pid)) for pid in pids))
