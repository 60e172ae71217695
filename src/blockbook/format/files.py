"""Turning a user's file into data, with a located finding for each way in which that fails."""

import fnmatch
import io
import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import jiter
from pydantic import TypeAdapter, ValidationError

from blockbook import limits
from blockbook.findings import CourseError, Finding, show

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

T = TypeVar("T")
SOURCE_SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".ipynb")
# All that MkDocs makes a page of, under docs/.
PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
# Editors' own files, and the parts that other tools include or build.
PASSED_OVER = re.compile(r"[.~#]|_(?!index\.)|node_modules$")
HIDDEN = re.compile(r"\.|__pycache__$")
_FOR_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
_JSON_PLACE = re.compile(r"(.*) at line (\d+) column (\d+)", re.S)


def visible_files(folder: Path, pattern: str) -> list[Path]:
    """Matching files, less the hidden and lock files that editors and macOS leave."""
    names = fnmatch.filter(os.listdir(folder) if folder.is_dir() else [], pattern)  # noqa: PTH208
    return [folder / name for name in sorted(names) if not name.startswith((".", "~$"))]


def files_in(folder: Path, passed_over: re.Pattern[str] = PASSED_OVER) -> Iterator[str]:
    """The paths within a folder, as the system spells them, through links too."""
    taken = [folder.resolve()]

    def is_new(path: str) -> bool:
        """A link into or above what is taken already would give its files twice."""
        if not os.path.islink(path):  # noqa: PTH114
            return True
        target = Path(path).resolve()
        if any(target.is_relative_to(it) or it.is_relative_to(target) for it in taken):
            return False
        taken.append(target)
        return True

    for parent, inner, files in os.walk(folder, followlinks=True):
        if "pyvenv.cfg" in files:  # The READMEs of installed libraries are no notes.
            inner.clear()
            continue
        visible = (it for it in sorted(inner) if not passed_over.match(it))
        inner[:] = [it for it in visible if is_new(f"{parent}/{it}")]
        start = "".join(f"{it}/" for it in Path(parent).relative_to(folder).parts)
        yield from (start + it for it in files if not passed_over.match(it))


def is_file(path: Path) -> bool:
    """For a name that a user has typed: pathlib would raise if it is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def signature(file: str | Path) -> object:
    """It changes whenever the file does."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def refuse_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        message = f"the file is larger than {limit // 2**20} MiB"
        raise CourseError(Finding("limit", path, message, "Split it into smaller files."))


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        refuse_size(path, os.stat(path).st_size, limit)  # noqa: PTH116
        with io.FileIO(path) as stream:
            return stream.readall()
    except OSError as error:
        message = f"cannot read the file: {error.strerror}"
        mend = "Check its path and permissions."
        raise CourseError(Finding("unreadable", path, message, mend)) from None


def write_bytes(path: str, data: bytes) -> None:
    """For a build's thousands of small files, each of which `open` makes a third slower."""
    descriptor, rest = os.open(path, _FOR_WRITING, 0o666), memoryview(data)
    try:
        while rest:
            rest = rest[os.write(descriptor, rest) :]
    finally:
        os.close(descriptor)


def decode(path: Path, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message, mend = "the file is not UTF-8, or is cut short", "Save it again as UTF-8."
        raise CourseError(Finding("unreadable", path, message, mend, line=line)) from None


def decode_lines(path: Path, data: bytes) -> str:
    """With \\n for every kind of line end."""
    return re.sub(r"\r\n?", "\n", decode(path, data))


def refuse_conflict_markers(path: Path, text: str, first_line: int = 1) -> None:
    opening = re.search(r"^<{7} ", text, re.M)
    if opening and "\n>>>>>>> " in text[opening.end() :]:
        mend = "Keep the lines that you want, and remove the markers. Then run `blockbook import`."
        if path.suffix == ".json":
            mend = "Settle any conflict in lessons/, and run `blockbook import`, which mends this."
        line = first_line + text.count("\n", 0, opening.start())
        message = "Git has left conflict markers here"
        raise CourseError(Finding("conflict", path, message, mend, line=line))


def parse_json(path: Path, data: bytes) -> Any:
    try:
        return jiter.from_json(
            data.removeprefix(b"\xef\xbb\xbf"), catch_duplicate_keys=True, allow_inf_nan=False
        )
    except ValueError as error:
        problem = str(error)
    text = decode(path, data)
    refuse_conflict_markers(path, text)
    line = column = 1
    if place := _JSON_PLACE.fullmatch(problem):
        problem, line = place[1], int(place[2])
        # The parser counts bytes; editors count characters.
        before = text.split("\n")[line - 1].encode()[: int(place[3])]
        column = max(1, len(before.decode(errors="ignore")))
    if "duplicate key" in problem:
        code, mend = "duplicate-key", "Keep one of the two keys."
    elif "recursion limit" in problem:
        code, problem, mend = "limit", "nested deeper than 200 levels", "Flatten the data."
    else:
        code = "syntax"
        mend = "Correct it there; if it is cut short, restore it or export it again."
    message = f"not readable as JSON: {problem[:200]}"
    raise CourseError(Finding(code, path, message, mend, line=line, column=column))


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def validate(path: Path, shape: type[T], data: object) -> T:
    try:
        result: T = _adapter(shape).validate_python(data)
        return result
    except ValidationError as error:
        raise CourseError(*field_findings(path, error)) from None


def field_findings(path: Path, error: ValidationError) -> Iterator[Finding]:
    for detail in error.errors(include_url=False):
        pointer = tuple(step for step in detail["loc"] if step != "[key]")
        yield Finding("field", path, *_describe(detail), pointer)


def _describe(detail: "ErrorDetails") -> tuple[str, str]:
    field = show(detail["loc"][-1]) if detail["loc"] else "the file"
    if detail["type"] == "missing":
        return f"the required field {field} is missing", "Add it, or restore the file."
    if detail["type"] == "extra_forbidden":
        return f"{field} is not a known key", "Check its spelling and indentation."
    rule = detail["msg"].removeprefix("Value error, ")
    if detail["type"] == "model_type":
        rule = "Input should be a mapping of keys to values"
    return f"{field} is {show(detail['input'])}", f"Correct it: {rule[0].lower()}{rule[1:]}."
