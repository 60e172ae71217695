"""What is computed again, and what is not."""

import os
import time

import pytest

from support.computing import DRAWING, FIGURES, METHOD, add_code, add_figure_lesson, result, run
from support.serving import serving, wait_until


@pytest.fixture
def coded(course):
    add_code(course)
    return course


def test_a_helper_two_imports_away_redraws_the_figure(coded):
    add_figure_lesson(coded)
    coded.built("--strict")
    before = coded.page("focal").select_one(".bb-state img")["src"]
    coded.write("src/demo/constants.py", "GAMMA = 3\n")
    coded.built("--strict")
    assert "算得 0.0010" in coded.page("focal").text
    assert coded.page("focal").select_one(".bb-state img")["src"] != before


def test_serve_follows_two_edits_of_a_helper_with_one_rebuild_each(coded):
    add_figure_lesson(coded)
    with serving(coded) as server:
        for gamma, shown in ((3, "0.0010"), (1, "0.1000")):
            coded.write("src/demo/constants.py", f"GAMMA = {gamma}\n")
            wait_until(
                lambda shown=shown: f"算得 {shown}" in server.get("course/blocks/focal.html")
            )
        time.sleep(1.5)  # Longer than the watcher's interval: a loop would show by now.
        assert server.log.count("Building documentation...") == 3


def test_a_warm_build_imports_neither_torch_nor_matplotlib(coded):
    coded.write("src/demo/constants.py", "import torch\nGAMMA = torch.tensor(2.0)\n")
    add_figure_lesson(coded)
    coded.built()
    for name in ("torch", "matplotlib"):
        coded.write(f"trap/{name}.py", "raise SystemExit('imported')")
    trapped = os.pathsep.join([str(coded.root / "trap"), os.environ.get("PYTHONPATH", "")])
    coded.built("--strict", PYTHONPATH=trapped)
    coded.write("src/demo/constants.py", "import torch\nGAMMA = 3\n")
    assert "imported" in coded.build(PYTHONPATH=trapped).text


def test_restyling_never_retrains_and_an_equal_result_never_redraws(coded):
    assert run(coded, "bars") == 2
    coded.write("src/demo/drawing.py", DRAWING.replace("(3, 2)", "(4, 2)"))
    assert run(coded, "weights") == 0
    assert run(coded, "bars") == 1
    coded.write("src/demo/constants.py", "GAMMA = 1 + 1\n")
    assert run(coded, "bars") == 1


@pytest.mark.parametrize(
    ("file", "content", "recomputed"),
    [
        ("src/demo/__init__.py", "X = 1\n", 1),
        ("blocks/figures.yml", FIGURES.replace("0.9", "0.8"), 1),
        ("src/demo/constants.py", "# A comment.\n\nGAMMA = (\n    2\n)\n", 0),
        ("src/demo/constants.py", "GAMMA = 2.0\n", 1),
        ("src/demo/method.py", f'"""A docstring."""\n{METHOD}', 1),
        ("src/demo/unrelated.py", "X = 1\n", 0),
        ("src/demo/constants.py", b"\xef\xbb\xbfGAMMA = 2\r\n", 0),
        ("blocks/figures.yml", FIGURES.replace("alt: 权重", "alt: 别的"), 0),
    ],
)
def test_what_a_key_covers(coded, file, content, recomputed):
    run(coded, "weights")
    coded.write(file, content)
    assert run(coded, "weights") == recomputed


@pytest.mark.parametrize(
    ("statement", "recomputed"),
    [("warnings.warn('careful')", 0), ("return inspect.getsource(weights)", 1)],
)
def test_a_comment_counts_only_for_code_that_reads_its_own_text(course, statement, recomputed):
    for comment, expected in (("one", 1), ("two", recomputed)):
        source = f"import inspect, warnings\ndef weights(p):\n    {statement}  # {comment}\n"
        add_code(course, experiment=source)
        assert run(course, "weights") == expected


def test_one_call_is_one_entry_whoever_names_it(course):
    add_code(course, experiment="import random\ndef draw(seed):\n    return random.random()\n")
    course.write(
        "blocks/figures.yml",
        """
        runs:
          two: {function: demo.experiment.draw, seeds: [0, 1]}
          three: {function: demo.experiment.draw, seeds: [2, 1, 0]}
        """,
    )
    assert run(course) == 3
    assert result(course, "three")[:0:-1] == result(course, "two")
    assert len(set(result(course, "three"))) == 3


def test_data_files_and_folders_that_the_code_reads_count(course):
    reader = """
        from pathlib import Path
        def weights(p):
            return [path.read_text() for path in sorted(Path("data").iterdir())]
    """
    add_code(course, experiment=reader)
    course.write("data/a.txt", "1")
    assert (run(course, "weights"), run(course, "weights")) == (1, 0)
    course.write("data/a.txt", "2")
    run(course, "weights")
    course.write("data/b.txt", "3")
    assert result(course) == ["2"]
    run(course, "weights")
    assert result(course) == ["2", "3"]


def test_an_upgraded_library_counts_even_if_only_another_library_imports_it(course, tmp_path):
    add_code(course, constants="from outer import GAMMA\n")
    libraries = tmp_path / "libraries"

    def install(name, version, source):
        info = libraries / f"{name}-1.dist-info"
        info.mkdir(parents=True, exist_ok=True)
        (info / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
        (info / "top_level.txt").write_text(name)
        (libraries / f"{name}.py").write_text(source)

    def weight():
        path = os.pathsep.join([str(libraries), os.environ.get("PYTHONPATH", "")])
        course.python("-m", "blockbook", "run", "weights", PYTHONPATH=path)
        return result(course)["weight"]

    install("outer", "1", "from inner import GAMMA")
    install("inner", "1", "GAMMA = 2")
    assert weight() == pytest.approx(0.01)
    install("inner", "2", "GAMMA = 3.0")
    assert weight() == pytest.approx(0.001)


def test_a_job_sees_nothing_that_an_earlier_job_left_in_a_module(course):
    counter = "CALLS = []\ndef count(seed):\n    CALLS.append(seed)\n    return len(CALLS)\n"
    add_code(course, experiment=counter)
    seeds = list(range(20))
    course.write(
        "blocks/figures.yml", f"runs:\n  n: {{function: demo.experiment.count, seeds: {seeds}}}"
    )
    run(course)
    assert result(course, "n") == [1] * 20


def test_a_file_saved_during_a_job_does_not_get_under_the_old_key(course):
    saver = """
        from pathlib import Path
        def weights(p):
            Path("src/demo/constants.py").write_text("GAMMA = 7")
            from demo.constants import GAMMA
            return GAMMA
    """
    add_code(course, experiment=saver)
    run(course, "weights")
    assert result(course) == 2
    run(course, "weights")
    assert result(course) == 7


def test_unused_entries_are_evicted_once_they_are_old(coded):
    add_figure_lesson(coded)
    coded.built()
    cache = coded.root / "build/cache"
    first = set(cache.iterdir())
    coded.write("src/demo/constants.py", "GAMMA = 3\n")
    coded.built()
    both = set(cache.iterdir())
    assert first < both
    for entry in cache.iterdir():
        os.utime(entry, (0, time.time() - 8 * 24 * 3600))
    coded.built()
    # A build with nothing to do uses few of the compiled templates.
    evicted = {it for it in both - set(cache.iterdir()) if not it.name.startswith("template-")}
    assert evicted <= first
    assert len(evicted) == len(both - first)
    assert run(coded) == 0
