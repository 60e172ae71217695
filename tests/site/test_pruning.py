"""A lab's download holds what the lab can reach, and that is enough to run it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from blockbook.format.codebase import Codebase, Module
from blockbook.format.pruning import needed_sources
from blockbook.memo import Memo
from blockbook.project import Project

PROJECT = Path(__file__).parents[2]
HOMEWORK = '''\
"""The SECRET is 42."""

import math
from fractions import Fraction as SECRET_type

from pkg.answers import KEY

SCALE = 2  # Doubles.


# The SECRET in brief.
def solution():
    return KEY, SECRET_type
    # More of the SECRET.


# A loose SECRET.


# def starter(): return SECRET
def starter():
    solution = math.floor(SCALE * 3.5)  # A local name.
    return solution
    # Your code here.


EXPECTED = solution()
assert EXPECTED, "SECRET"

if __name__ == "__main__":
    print("SECRET", solution())
'''


def write(folder, sources):
    for path, source in sources.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(source, encoding="utf-8")


def prune(root, package, script, into):
    code = Codebase(Project(root, root / "blocks", root / "docs", root / "src", package), Memo())
    modules = code.closure(Module("", Path(), script).imports)
    sources = needed_sources(modules, script)
    paths = {it.name: it.path.relative_to(root / "src") for it in modules}
    write(into, {paths[name]: source for name, source in sources.items()})
    return sources


def python(folder, *arguments):
    command = [sys.executable, "-E", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def download(tmp_path):
    """The sources for a script, once it has printed the same with them as with the package."""

    def download(script, **modules):
        given = {"__init__": "", "hw": HOMEWORK, "answers": "KEY = 'SECRET'\n"} | modules
        write(tmp_path / "src/pkg", {f"{name}.py": source for name, source in given.items()})
        sources = prune(tmp_path, "pkg", script, tmp_path / "laptop")
        printed = python(tmp_path / "src", "-c", script)
        assert printed and python(tmp_path / "laptop", "-c", script) == printed
        return sources

    return download


def test_a_starter_keeps_its_text_and_comments_and_brings_no_solution(download):
    assert download("from pkg.hw import starter\nprint(starter())") == {
        "pkg": "",
        "pkg.hw": """\
import math

SCALE = 2  # Doubles.


def starter():
    solution = math.floor(SCALE * 3.5)  # A local name.
    return solution
    # Your code here.
""",
    }


@pytest.mark.parametrize(
    ("script", "package"),
    [
        ("from pkg.hw import starter as go\nprint(go())", ""),
        ("from pkg import hw\nprint(hw.starter())", ""),
        ("from pkg import hw\nprint(1)", ""),
        ("import pkg.hw\nprint(pkg.hw.starter())", ""),
        ("import pkg.hw as work\nprint(work.starter.__name__)", ""),
        ("from pkg.hw import *\nprint(starter(), [solution for solution in 'ab'])", ""),
        ("def go():\n    from pkg import hw\n    return hw.starter()\nprint(go())", ""),
        ("from pkg import starter\nprint(starter())", "from .hw import solution, starter"),
        ("import pkg\nprint(pkg.starter())", "from .hw import *"),
        ("import pkg\nprint(pkg.hw.starter())", "from . import answers, hw"),
        ("from pkg import hw\nprint(hw())", "from .hw import starter as hw"),
        (
            "from pkg import *\nprint(_go())",
            "from .hw import solution, starter as _go\n__all__ = ['_go', 'solution']",
        ),
        (
            "from pkg import work\nprint(work.starter())",
            "try:\n    from . import hw as work\nexcept ImportError:\n    work = None",
        ),
    ],
)
def test_every_way_to_import_is_followed(download, script, package):
    assert "SECRET" not in str(download(script, __init__=package))


@pytest.mark.parametrize(
    "source",
    [
        "def twice(f): return lambda: 2 * f()\n@twice\ndef go(): return 3",
        "class Base:\n    n = 1\nclass Child(Base): pass\ndef go(): return Child.n",
        "n = 1\ndef go(n=n): return n",
        "def eval(): return 1\ndef go(): return eval()",
        "n = 1\nclass Box:\n    n = n\ndef go(): return Box.n",
        "n = [1]\ndef go(): return [n for n in n]",
        "n = 1\ndef go():\n    global n\n    n += 1\n    return n",
        "n = 1\ndef go():\n    def inner(): n = 2\n    return n",
        "n = 1\nn += 2\nn, m = n * 2, 0\ngo = lambda: n",
        "n = 1; m = 'SECRET'; k = (\n2); j = 'SECRET'\ndef go(): return n + k",
        "m = [(n, 'SECRET') for n in 'a']\nk = [n for n in 'b']\ndef go(): return k",
        "n = {}\nn['a'] = 1\nn.update(b=2)\nfor k in 'cd': n[k] = 3\ndef go(): return n",
        "import random\nrandom.seed(1)\ndef go(): return random.random()",
        "import sys\nimport wave\ndef go(): return 'wave' in sys.modules",
        "import sys\nif sys.argv: n = 1\nelse: n = 2\nif sys.argv: m = 'SECRET'\ngo = lambda: n",
        "if __name__ == '__main__': n = 1\nelse: n = 2\ndef go(): return n",
        "from __future__ import annotations\ndef go(n: Later = 1): return n\nclass Later: pass",
        "import typing\nclass A: pass\ndef go(n: 'list[A]' = 1): return typing.get_type_hints(go)",
        "def __getattr__(name):\n    if name == 'go': return int\n    raise AttributeError",
        "from functools import singledispatch\n@singledispatch\ndef f(n): return 0\n"
        "@f.register\ndef whole(n: int): return 1\ndef go(): return f(1)",
        "def go():\n    from .hw import starter\n    return starter()",
        "from . import hw\ndef other(hw): return hw\ndef go(): return other(hw.starter())",
        "名 = '页\x0c\u2028'\ndef go(): return ascii(名)",
    ],
)
def test_what_a_definition_needs_comes_with_it(download, source):
    module = f"{source}\ndef private(): return 'SECRET'\n"
    assert "SECRET" not in str(download("from pkg.m import go\nprint(go())", m=module))


@pytest.mark.parametrize(
    "script",
    [
        "from pkg import hw\nprint(getattr(hw, 'solution')())",
        "from pkg import hw\nprint(hw.__dict__['solution']())",
        "import pkg.hw\nother = pkg\nprint(other.hw.solution())",
    ],
)
def test_a_module_used_as_a_value_stays_whole(download, script):
    assert download(script)["pkg.hw"] == HOMEWORK


EXERCISE = """\
from pkg.answers import KEY


class Base:
    def hint(self):
        return "SECRET"


class Exercise(Base):
    def starter(self):
        solution = self._half()
        return solution
        # Your code here.

    # The SECRET in brief.
    @staticmethod
    def solution():
        return KEY

        # More of the SECRET.

    def _half(self):
        return 1
"""


def test_a_method_that_nothing_names_is_left_out(download):
    source = download("from pkg.m import Exercise\nprint(Exercise().starter())", m=EXERCISE)
    assert "SECRET" not in str(source) and "# Your code here." in source["pkg.m"]


def test_a_torch_module_keeps_what_torch_calls_and_no_more(download):
    net = "from torch import nn\nclass Net(nn.Module):\n def forward(s): return 1\n"
    net += " def solution(s): return 'SECRET'\n"
    assert "SECRET" not in str(download("from pkg.m import Net\nprint(Net()())", m=net))


@pytest.mark.parametrize(
    "source",
    [
        "class A:\n def __repr__(s): return 'a'\ngo = A",
        "class A:\n def one(s): return 1\n two = one\ngo = lambda: A().two()",
        "class A:\n def one(s): return 1\ngo = lambda: getattr(A(), 'one')()",
        "class A:\n def one(s): return 1\ngo = lambda: getattr(A(), 'o' + 'ne')()",
        "class A:\n @property\n def one(s): return 1\ngo = lambda: '{0.one}'.format(A())",
        "class A:\n def write(s, text): pass\ngo = lambda: print(file=A())",
        "import json\nclass A:\n def default(s, it): return 1\n"
        "class B(A, json.JSONEncoder): pass\ngo = lambda: B().encode(go)",
        "from json import JSONEncoder\nclass JSONEncoder(JSONEncoder): pass\n"
        "class B(JSONEncoder):\n def default(s, it): return 1\ngo = lambda: B().encode(go)",
    ],
)
def test_a_method_stays_that_is_called_unnamed(download, source):
    download("from pkg.m import go\nprint(go())", m=source)


def test_a_module_that_looks_names_up_in_itself_stays_whole(download):
    module = "def one(): return 1\ndef go(name): return globals()[name]()\n"
    assert download("from pkg.m import go\nprint(go('one'))", m=module)["pkg.m"] == module


def test_imports_that_go_round_in_a_circle_end(download):
    download(
        "from pkg import a\nprint(a.b.a.b.n)",
        __init__="from . import a\nfrom .a import *",
        a="from . import b\nfrom .b import *",
        b="from . import a\nfrom .a import *\nn = 1",
    )


@pytest.mark.parametrize("lab", sorted(PROJECT.glob("docs/labs/*.py")), ids=lambda it: it.stem)
def test_a_shipped_lab_finds_every_name_that_it_needs(tmp_path, lab):
    script = lab.read_text(encoding="utf-8")
    sources = prune(PROJECT, "courselab", script, tmp_path)
    python(tmp_path, "-m", "ruff", "check", "--isolated", "--select", "F821,F822", ".")

    tree = ast.parse(script)
    imports = [it for it in ast.walk(tree) if isinstance(it, ast.Import | ast.ImportFrom)]
    lines = [*map(ast.unparse, imports), *(f"import {name}" for name in sources)]
    origin = python(tmp_path, "-c", "\n".join([*lines, "print(courselab.__file__)"]))
    assert Path(origin.strip()).is_relative_to(tmp_path)
