"""Our quicker reading of Python gives Pygments' own colours, which `python3` still names."""

import dataclasses
import enum
from pathlib import Path

from support.lessons import lesson

AWKWARD = '''\
match point:
    case (0, _) | x.len if x.5 else rb"a" + f"{a.b!r:>{w}}":
        r"""Documented."""
        print(match, 名字a, a1e5, 1.e-3j, self.cls, for_x, __name__, a @b, c != -.5)
'''


def test_python_is_coloured_as_pygments_does(course):
    sources = [
        AWKWARD,
        *(Path(it.__file__).read_text("utf-8")[:30_000] for it in (dataclasses, enum)),
    ]
    fences = [f"~~~~{name}\n{it}\n~~~~" for it in sources for name in ("python", "python3")]
    course.add(lesson("c", *fences))
    course.built("--strict")
    listings = [str(it) for it in course.page("c").select(".highlight")]
    assert len(listings) == 6
    assert all('class="k"' in it for it in listings)
    assert listings[::2] == listings[1::2]
