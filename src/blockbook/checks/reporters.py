"""Findings as text, as JSON and as GitHub annotations."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from blockbook.checks.locations import located
from blockbook.findings import Finding

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def describe(finding: Finding) -> str:
    """One located finding, with its file, line and column first as editors expect."""
    place = ":".join(str(it) for it in (_shown(finding.file), finding.line, finding.column) if it)
    message = finding.message.replace("\n", "\n    ")
    lines = [f"{place}: {finding.severity} [{finding.code}] {message}"]
    if where := _where(finding):
        lines.append(f"    at {where}")
    if finding.severity != "note":
        lines.append(f"    mend: {finding.mend}")
    return _CONTROL.sub("?", "\n".join(lines))


def as_text(findings: Iterable[Finding]) -> str:
    return "".join(f"{describe(finding)}\n" for finding in located(findings))


def as_json(findings: Iterable[Finding]) -> str:
    records = [
        {
            "code": finding.code,
            "severity": finding.severity,
            "file": _shown(finding.file),
            "line": finding.line,
            "column": finding.column,
            "pointer": _pointer(finding),
            "block": finding.block,
            "message": finding.message,
            "mend": finding.mend,
        }
        for finding in located(findings)
    ]
    return json.dumps(records, ensure_ascii=False, indent=2) + "\n"


def as_github(findings: Iterable[Finding]) -> str:
    lines = []
    for finding in located(findings):
        level = "notice" if finding.severity == "note" else finding.severity
        file = _escape(_shown(finding.file)).replace(":", "%3A").replace(",", "%2C")
        place = f"file={file},line={finding.line},col={finding.column or 1},title={finding.code}"
        text = "\n".join(filter(None, [finding.message, _where(finding), finding.mend]))
        lines.append(f"::{level} {place}::{_escape(text)}\n")
    return "".join(lines)


REPORTERS: dict[str, Callable[[Iterable[Finding]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
}


def _shown(path: Path) -> str:
    here, whole = Path.cwd(), path.absolute()
    return (whole.relative_to(here) if whole.is_relative_to(here) else path).as_posix()


def _pointer(finding: Finding) -> str:
    return "".join(f"/{str(it).replace('~', '~0').replace('/', '~1')}" for it in finding.pointer)


def _where(finding: Finding) -> str:
    parts = [_pointer(finding), finding.block and f"block {finding.block}"]
    return ", ".join(part[:300].replace("\n", " ") for part in parts if part)


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
