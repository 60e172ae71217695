"""What can be wrong with a course: the stable codes, and the object that reports one case."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]
Pointer = tuple[str | int, ...]

_CODES: dict[Severity, str] = {
    "error": """
        no-lessons unreadable syntax duplicate-key limit version field unsafe-name
        hash duplicate-id duplicate-scope mixed-scope block-url chain page
        alias-target alias-stale alias-move alias-loop relationship-url relationship-target
        unknown-name function binding-block claim-quote claim-number claim-pin claim-value compute
        claim-markup stale-result lost-id silent-change draft conflict write
    """,
    "warning": """
        chain-order scope-url formula-list alias-rewrite title-conflict figure-text
        dead-link missing-image remote-image math diagram deleted-block stray-file
        unsupported-output unsupported-markup unknown-label unknown-citation book
        absent-term stale-lesson
    """,
    "note": "unknown-value unknown-field absent-lesson dormant unpublished",
}
SEVERITY = {code: severity for severity, codes in _CODES.items() for code in codes.split()}


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    file: Path
    message: str
    mend: str
    pointer: Pointer = ()
    block: str | None = None
    # Given where there is no pointer; reporters work the others out from the pointer.
    line: int | None = None
    column: int | None = None

    @property
    def severity(self) -> Severity:
        return SEVERITY[self.code]


class CourseError(Exception):
    """Work cannot go on. The findings say why, and no traceback is wanted."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)  # Another process makes it anew from these arguments.
        self.findings = findings

    def __str__(self) -> str:
        return "; ".join(finding.message for finding in self.findings)


class Fault(NamedTuple):
    """A finding whose place the caller knows."""

    code: str
    message: str
    mend: str
    # What to look for in a page that has no blocks, to tell its line.
    sought: str = ""

    def at(self, file: Path, pointer: Pointer = (), block: str | None = None) -> Finding:
        return Finding(self.code, file, self.message, self.mend, pointer, block)


class FaultError(Exception):
    """Raised where the place is not known. Whoever knows it makes a finding of this."""

    code: str
    usual_mend = ""

    def __init__(self, message: str, mend: str = "") -> None:
        super().__init__(message)
        self.message, self.mend = message, mend or self.usual_mend

    @property
    def fault(self) -> Fault:
        return Fault(self.code, self.message, self.mend)


def refuse_errors(findings: Iterable[Finding]) -> None:
    if errors := errors_in(findings):
        raise CourseError(*errors)


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def show(value: object, width: int = 70) -> str:
    """Quote a user's value for a message: short, and on one line."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 1]}…"
