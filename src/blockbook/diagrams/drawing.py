"""A Mermaid diagram as an SVG that runs nothing and loads nothing, or the reason for none."""

import atexit
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, NamedTuple
from xml.etree import ElementTree

from blockbook import limits
from blockbook.diagrams.source import ACTIVE, uncommented, with_plain_labels
from blockbook.format.assets import image_size, is_inert_svg
from blockbook.format.lookup import Lookup

_SVG = "{http://www.w3.org/2000/svg}"
_OUTSIDE = re.compile(r"""@import|image-set\(|url\((?!\s*["']?#)""", re.I)
_OWN_COLOURS = re.compile(r"\b(?:fill|color|stroke)\s*:|theme\w*[\"']?\s*:|rgba?\(|^\s*box ", re.M)
# The library's styles are made for HTML labels. These give SVG text the colour that its author
# chose, keep lines from showing through it, and put names back inside their boxes.
_MENDS = """
[style^="color:"] *,[style*=";color:"] *{color:inherit!important}
[style^="color:"] tspan,[style*=";color:"] tspan{fill:currentColor!important}
.edgeLabel rect{opacity:1!important}
.classDiagram .edgeLabel .label *{text-anchor:start}
.statediagram text,.cluster-label text{font-size:14px}
.statediagram .edgeLabel text{transform:translateY(-6px)}
"""
_PIXELS_PER_DIGIT = 7
# The one refusal that may be the fault of a busy machine.
GAVE_UP = f"the library failed on it, or needed more than {limits.DIAGRAM_SECONDS} seconds"
_SPLIT = "Split it into smaller diagrams."
_INERT = "it has a link, an image or a script", "Remove that, and put links in the text beside it."


class Drawn(NamedTuple):
    svg: bytes
    labels: list[str]
    # From `accTitle` and `accDescr`.
    description: str
    has_own_colours: bool


class Refusal(NamedTuple):
    reason: str
    mend: str
    # In the diagram, from 1; 0 if no one line is at fault.
    line: int = 0


class _GaveUpError(Exception):
    """Raised, so that the cache does not keep it and a server's next build tries again."""


def draw(source: str, lookup: Lookup) -> Drawn | Refusal:
    """A page gets the answer that its check has judged."""
    if source not in lookup.drawings:
        try:
            lookup.drawings[source] = _draw(source)
        except _GaveUpError:
            mend = "Make it simpler, and look for a mistyped number or date."
            lookup.drawings[source] = Refusal(GAVE_UP, mend)
    answer: Drawn | Refusal = lookup.drawings[source]
    return answer


@lru_cache(maxsize=200)
def _draw(source: str) -> Drawn | Refusal:
    if len(source) > limits.DIAGRAM_CHARACTERS:
        return Refusal(f"it is longer than {limits.DIAGRAM_CHARACTERS:,} characters", _SPLIT)
    source = uncommented(source)
    if active := ACTIVE.search(source):
        return Refusal(*_INERT, source.count("\n", 0, active.start()) + 1)
    if not find_spec("merman"):
        mend = "Install Blockbook's `diagrams` extra, on a system that has its wheel."
        return Refusal("the library merman is not installed", mend)
    source = with_plain_labels(source)
    match _ask(source):
        case {"svg": svg}:
            return _drawn(svg, source)
        case {"code": "MERMAN_RESOURCE_LIMIT_EXCEEDED"}:
            return Refusal("it has too many parts", _SPLIT)
        case {"error": error} if "capability `math`" in error:
            mend = "Write it in plain characters, such as x² or h<sub>t</sub>."
            return Refusal("a label has a formula", mend, source.split("$$")[0].count("\n") + 1)
        case {"error": error, "byte": byte}:
            line = 0 if byte is None else source.encode()[:byte].rstrip(b" ").count(b"\n") + 1
            reason = " ".join(re.sub(r"^Diagram parse error \(.*?\): ", "", error).split())[:200]
            return Refusal(reason, "Correct it; put a label with brackets in quotes.", line)
    raise _GaveUpError


def _drawn(svg: str, source: str) -> Drawn | Refusal:
    size = image_size(svg.encode(), ".svg")
    if not size or not size[1]:
        return Refusal("it is empty", "Add to it, or remove it.")
    root = ElementTree.fromstring(svg) if is_inert_svg(svg.encode()) else None
    if root is None or any(map(_leads_out, root.iter())):
        return Refusal(*_INERT)
    dates = root.findall(f".//*[@class='grid']//{_SVG}text")
    texts = (_words(it) for it in root.iter(f"{_SVG}text") if it not in dates)
    labels = dict.fromkeys(filter(None, texts))
    svg = svg.replace("</style>", f"{_MENDS}{''.join(_thinned_dates(root))}</style>", 1)
    given = [*root.findall(f"{_SVG}title"), *root.findall(f"{_SVG}desc")]
    description = " ".join(map(_words, given))
    return Drawn(svg.encode(), [*labels], description, bool(_OWN_COLOURS.search(source)))


def _thinned_dates(root: ElementTree.Element) -> Iterator[str]:
    """A Gantt chart names every tick, however close they stand."""
    free = 0.0
    for tick in root.iterfind(".//*[@class='grid']/*[@class='tick']"):
        if place := re.match(r"translate\((\d+)", transform := tick.get("transform", "")):
            if int(place[1]) < free:
                yield f'.tick[transform="{transform}"] text{{display:none}}'
            else:
                free = int(place[1]) + _PIXELS_PER_DIGIT * len(_words(tick))


def _leads_out(element: ElementTree.Element) -> bool:
    links = (it for name, it in element.attrib.items() if name.endswith(("href", "src")))
    styles = [element.text or ""] if element.tag == f"{_SVG}style" else []
    styles += (it for name, it in element.attrib.items() if not name.startswith("data-"))
    return any(not it.startswith("#") for it in links) or any(map(_OUTSIDE.search, styles))


def _words(element: ElementTree.Element) -> str:
    """Each line is a `tspan`. Chinese that was wrapped is still one word."""
    lines = ["".join(it.itertext()) for it in element] or [element.text or ""]
    return re.sub(r"(?<=[、-鿿！-～]) (?=[、-鿿！-～])", "", " ".join(" ".join(lines).split()))


def _ask(source: str) -> Any:
    """None if the process has died of it."""
    process = _process(os.getpid())
    assert process.stdin and process.stdout
    with suppress(OSError, ValueError):
        print(json.dumps(source), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())
    _process.cache_clear()
    return None


@cache
def _process(owner: int) -> "Popen[str]":
    """One for each process that draws: a fork must not share its parent's pipes."""
    program = Path(__file__).with_name("process.py")
    command = [sys.executable, "-P", str(program), str(limits.DIAGRAM_SECONDS)]
    process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
    atexit.register(process.kill)
    return process
