"""The pages and labs under docs/ whose front matter holds something back, as a lesson's may."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from blockbook.findings import CourseError, Finding
from blockbook.format.files import PAGE_SUFFIXES
from blockbook.format.notebooks import read_notebook
from blockbook.format.yamlfile import parse_yaml
from blockbook.project import LAB_SUFFIXES

# `draft: true`, and how Jekyll, Obsidian and others say it.
DRAFT_SETTINGS = {
    *product(("draft", "private"), ("true", "yes", "on", "1")),
    *product(("published", "publish"), ("false", "no", "off", "0")),
}
_KEY = re.compile("draft|publish|private|answers", re.I)
# jupytext's own header may come first.
_FRONT_MATTER = re.compile(r"(?:\s*---[ \t]*\n.*?\n(?:---|\.\.\.))+", re.S)
_FENCE = re.compile(r"^(?:---|\.\.\.)", re.M)
# MkDocs also takes such lines at the top of a page for its settings, and does not show them.
_BARE_SETTINGS = re.compile(r"(?:[\w-]+:.*\n)+")
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n.*?\n\+\+\+", re.S)
_SETTING = re.compile(r"""^["']?(\w+)["']? *[:：=][ \t]*["']?(\w+)""", re.M)
# A cell's marker, or the lines that Python wants above the header.
_CELL_BREAK = re.compile(r"^# ?%%.*|\A(?:#!.*\n|#.*coding[:=].*\n)+", re.M)
_COMMENT_SIGN = re.compile(r'^(?:# ?|r?""")', re.M)


def is_draft_page(file: Path) -> bool:
    return not DRAFT_SETTINGS.isdisjoint(_settings(file))


def unhidden_answers(files: Iterable[Path]) -> Iterator[Finding]:
    for file in files:
        if ("answers", "hidden") in _settings(file) and not is_draft_page(file):
            message = "`answers: hidden` works only in a lesson, so these would be published"
            mend = "Move the page to lessons/, or in a lab tag each answer `remove-cell` instead."
            yield Finding("draft", file, message, mend, line=1)


def _settings(file: Path) -> set[tuple[str, str]]:
    """Keys with their values, in lower case. Whoever reads the rest reports damage."""
    text, suffix = "", file.suffix.lower()
    if suffix in PAGE_SUFFIXES or suffix in LAB_SUFFIXES:
        with suppress(OSError):
            text = file.read_text(encoding="utf-8-sig", errors="replace")
    if suffix in LAB_SUFFIXES and not _KEY.search(text):  # Any cell may have front matter.
        return set()
    pairs: list[tuple[object, object]] = []
    # A lab shows no cell's front matter, and Colab puts a cell of its own above the first.
    cells = [text]
    if suffix == ".py":
        cells = [_COMMENT_SIGN.sub("", it) for it in _CELL_BREAK.split(text)]
    elif suffix == ".ipynb":
        with suppress(CourseError):
            notebook = read_notebook(file, text)
            pairs += (notebook.metadata.model_extra or {}).items()
            cells = [it.text for it in notebook.cells]
    elif header := _BARE_SETTINGS.match(text) or _TOML.match(text):
        pairs += _SETTING.findall(header[0])
    for front in filter(None, map(_FRONT_MATTER.match, cells)):
        pairs += (pair for part in _FENCE.split(front[0]) for pair in _pairs_in(file, part))
    return {(str(key).lower(), str(value).lower()) for key, value in pairs}


def _pairs_in(file: Path, front_matter: str) -> Iterator[tuple[object, object]]:
    """Both line by line and as YAML, so that neither a slip nor a layout publishes a draft."""
    yield from _SETTING.findall(front_matter)
    with suppress(CourseError):
        if isinstance(settings := parse_yaml(file, front_matter, all_text=True), dict):
            yield from settings.items()
            # jupytext keeps a notebook's metadata under this key.
            if isinstance(metadata := settings.get("jupyter"), dict):
                yield from metadata.items()
