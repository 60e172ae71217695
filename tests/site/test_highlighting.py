"""Our quicker reading of Python gives Pygments' own colours, which `python3` still names."""

import dataclasses
import enum
import random
from pathlib import Path

from blockbook.writers.highlighting import listing_html
from support.lessons import lesson

AWKWARD = '''\
match point:
    case (0, _) | x.len if x.5 else rb"a" + f"{a.b!r:>{w}}":
        r"""Documented."""
        print(match, 名字a, a1e5, 1.e-3j, self.cls, for_x, __name__, a @b, c != -.5)
A, B = X @ W.T, F"x{N}" + R'\\d' + B"x" + U'x' + Rb"x" + X"y" + Ab + N1 + E名
@ spaced
@decorator
def f(A): return A if A in B and not A is None or isinstance(inner, nothing) else 0x1F
R"""Documented."""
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


def test_any_run_of_pieces_is_coloured_as_pygments_does():
    rng = random.Random(0)
    words = """A F R B f rb x é " ' @ in is not if def class import from yield None self len . 1 1.
        e5 0x1 _ __name__ match case type : ( ) { } # \\ = != ValueError lambda"""
    pieces = [*words.split(), '"""', "\n", "\t", *" " * 8]
    for _ in range(3000):
        code = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        assert listing_html(code, "python") == listing_html(code, "python3"), code
