"""From a finding's pointer to a line and column. Done only for files that have findings."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import yaml

from blockbook.findings import Finding, Pointer

_JSON_TOKEN = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"\s*+:?|[{}\[\]\n]|[^\s"{}\[\],]+')
Places = dict[Pointer, tuple[int, int]]


def located(findings: Iterable[Finding]) -> list[Finding]:
    """The findings in order of file and line, each once and with its line."""
    by_file: dict[Path, list[Finding]] = defaultdict(list)
    for finding in dict.fromkeys(findings):
        by_file[finding.file].append(finding)
    result: list[Finding] = []
    for path, group in sorted(by_file.items()):
        pointers = [it.pointer for it in group if not it.line]
        wanted = {it[:end] for it in pointers for end in range(1, len(it) + 1)}
        places = _places(path, wanted) if wanted and path.is_file() else {}
        placed = [finding if finding.line else _place(finding, places) for finding in group]
        result += sorted(placed, key=lambda finding: (finding.line or 0, finding.column or 0))
    return result


def _place(finding: Finding, places: Places) -> Finding:
    pointer = finding.pointer
    while pointer and pointer not in places:  # A missing field is reported at its parent.
        pointer = pointer[:-1]
    line, column = places.get(pointer, (1, 1))
    return replace(finding, line=line, column=column)


def _places(path: Path, wanted: set[Pointer]) -> Places:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if path.suffix == ".yml":
        return _yaml_places(text, wanted)
    return _json_places(text, wanted) if path.suffix.lower() in (".json", ".ipynb") else {}


def _json_places(text: str, wanted: set[Pointer]) -> Places:
    places: Places = {}
    steps: list[str | int] = []
    line, line_start = 1, 0
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token in "]}":
            del steps[-1:]
        elif token.endswith(":") and token[0] == '"' and steps:
            steps[-1] = json.loads(token[:-1]) if "\\" in token else token[:-1].rstrip()[1:-1]
        elif token != "\n":
            if steps and isinstance(steps[-1], int):
                steps[-1] += 1
            if tuple(steps) in wanted:
                places[tuple(steps)] = line, match.start() - line_start + 1
            if token in "[{":
                steps.append(-1 if token == "[" else "")
        if "\n" in token:
            line, line_start = line + token.count("\n"), match.start() + token.rfind("\n") + 1
    return places


def _yaml_places(text: str, wanted: set[Pointer]) -> Places:
    places: Places = {}
    waiting: list[tuple[Pointer, yaml.Node | None]] = [((), yaml.compose(text, yaml.CSafeLoader))]
    for pointer, node in waiting:
        if isinstance(node, yaml.MappingNode):
            children = [(str(key.value), key, value) for key, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            children = [(index, item, item) for index, item in enumerate(node.value)]  # type: ignore[misc]
        else:
            continue
        for step, start, child in children:
            if (*pointer, step) in wanted:
                places[*pointer, step] = start.start_mark.line + 1, start.start_mark.column + 1
                waiting.append(((*pointer, step), child))
    return places
