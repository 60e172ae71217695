"""Reading a course's files into a `Course`. Faults become findings."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from blockbook import limits
from blockbook.digests import digest_of
from blockbook.document.latex import take_macros, without_comments
from blockbook.findings import CourseError, Finding, show
from blockbook.format.bindings import BibWork, Bindings, FigureList, Glossary, Order, Work
from blockbook.format.course import (
    BIBLIOGRAPHY_FILE,
    BINDINGS_SUFFIX,
    GLOSSARY_FILE,
    JOURNAL,
    MACROS_FILE,
    ORDER_FILE,
    Course,
)
from blockbook.format.files import (
    decode,
    parse_json,
    read_bytes,
    refuse_size,
    validate,
    visible_files,
)
from blockbook.format.lesson import Lesson, parse_lesson
from blockbook.format.model import Document, History
from blockbook.format.names import from_system
from blockbook.format.yamlfile import read_yaml
from blockbook.memo import Memo
from blockbook.pool import Pool
from blockbook.project import Project

# A file, and the type that it holds: `str` for the macros, and `BibWork` for a .bib file.
Task = tuple[Path, Any]


class Loaded(NamedTuple):
    digest: str
    value: Any
    findings: list[Finding]
    # Scopes and ids that stand in the file but could not be read.
    unread: list[str]


def lesson_files(folder: Path) -> list[Path]:
    return visible_files(folder, "*.[jJ][sS][oO][nN]")


def read_file(task: Task) -> Loaded:
    (path, shape), data, digest = task, b"", ""
    try:
        data = read_bytes(path)
        if shape is Lesson:
            lesson = parse_lesson(path, data)
            unread = [finding.block for finding in lesson.findings if finding.block]
            unread += _scraped("oldId", data) if "aliases" in lesson.broken else ()
            return Loaded(lesson.digest, lesson, lesson.findings, unread)
        digest = digest_of(data)
        if shape is str:
            return Loaded(digest, _macros(path, data), [], [])
        if shape is History:
            return Loaded(digest, validate(path, History, parse_json(path, data)), [], [])
        if shape is BibWork:
            from blockbook.format.bibtex import read_bibtex  # Most courses are spared the import.

            return Loaded(digest, *read_bibtex(path, data), [])
        return Loaded(digest, read_yaml(path, data, shape), [], [])
    except CourseError as error:
        unread = [path.stem, *_scraped("id|oldId", data)] if shape is Lesson else []
        return Loaded(digest, None, [*error.findings], unread)


def _macros(path: Path, data: bytes) -> str:
    refuse_size(path, len(data), limits.YAML_BYTES)
    typed = decode(path, data)
    text = without_comments(typed)
    # As in a paper's preamble, or between dollar signs as in a lesson.
    if rest := re.sub(r"\\usepackage(\[.*?\])?\{.*?\}|\$", "", take_macros(text)[0]).split():
        line = typed.count("\n", 0, max(0, typed.find(rest[0]))) + 1
        message = f"{show(rest[0])} is no definition of a macro"
        mend = r"Write \newcommand{\name}{…}."
        raise CourseError(Finding("syntax", path, message, mend, line=line))
    return text


def _scraped(keys: str, data: bytes) -> list[str]:
    return re.findall(rf'"(?:{keys})"\s*:\s*"([^"]+)"', data.decode(errors="replace"))


def reading_pool(tasks: list[Task]) -> Pool:
    """Its processes share the tasks, since paths are slow to send."""
    Document.model_rebuild()  # Else every process would, in this pool and in each later one.
    return Pool(tasks)


def _read_each(tasks: list[Task]) -> list[Loaded]:
    with reading_pool(tasks) as pool:
        return [*pool.map(_read_at, range(len(tasks)))]


def _read_at(tasks: list[Task], index: int) -> Loaded:
    return read_file(tasks[index])


def load_course(
    project: Project,
    paths: Iterable[Path] | None = None,
    read_all: Callable[[list[Task]], Iterable[Loaded]] = _read_each,
    memo: Memo | None = None,
) -> Course:
    """Load the project's lessons, or the given ones."""
    course, tasks = Course(project, memo=memo or Memo()), list(_tasks(project, paths))
    for (path, shape), (_, value, findings, unread) in zip(tasks, read_all(tasks), strict=True):
        course.findings += findings
        course.unread.update(unread)
        if value is None:
            continue
        if shape is Lesson:
            course.lessons.append(value)
        elif shape is Bindings:
            course.bindings[from_system(path.name.removesuffix(BINDINGS_SUFFIX))] = value
        elif shape is History:
            course.histories[from_system(path.stem)] = value
        elif shape is FigureList:
            _add_figure_list(course, path, value)
        elif shape is str:
            course.macros = value
        elif shape is Order:
            course.order = value.order
        elif shape is Glossary:
            course.glossary = value
        elif shape is BibWork:
            _add_works(course, path, value)
        else:
            course.bibliography, course.listed_works = value, [*value]
    if (journal := project.blocks_dir / JOURNAL).exists():
        message = "an edit of several files was interrupted, so only some of them may be in place"
        mend = "Run `blockbook import` or `blockbook draft` again: each first completes that edit."
        course.findings.append(Finding("write", journal, message, mend))
    return course


def _tasks(project: Project, paths: Iterable[Path] | None) -> Iterator[Task]:
    folder = project.blocks_dir
    for shape, files in (
        # First, since one long list would else be the last thing that is waited for.
        (FigureList, [*folder.glob("figures.yml"), *visible_files(folder, "*.figures.yml")]),
        (Lesson, lesson_files(folder) if paths is None else paths),
        (History, visible_files(project.history_dir, "*.json")),
        (Bindings, visible_files(folder, f"*{BINDINGS_SUFFIX}")),
        (str, folder.glob(MACROS_FILE)),
        (Order, folder.glob(ORDER_FILE)),
        (Glossary, folder.glob(GLOSSARY_FILE)),
        (dict[str, Work], folder.glob(BIBLIOGRAPHY_FILE)),
        (BibWork, visible_files(folder, "*.[bB][iI][bB]")),
    ):
        yield from ((path, shape) for path in files)


def _add_figure_list(course: Course, path: Path, listed: FigureList) -> None:
    for kind, names in (("runs", listed.runs), ("figures", listed.figures)):
        for name in names:
            if (first := course.declared_in.setdefault((kind, name), path)) is not path:
                message = f"{show(name)} is also declared in {first.name}"
                course.findings.append(
                    Finding("duplicate-key", path, message, "Rename one.", (kind, name))
                )
    course.runs |= listed.runs
    course.figures |= listed.figures


def _add_works(course: Course, path: Path, works: list[tuple[str, int, BibWork]]) -> None:
    """The first entry under a key stands, so bibliography.yml can restate a work from a .bib."""
    for key, line, work in works:
        first = course.bibliography.setdefault(key, work)
        if first is work:
            continue
        titles = {re.sub(r"\W", "", it.title.casefold()) for it in (first, work)}
        years = {it.year for it in (first, work) if it.year and isinstance(it, BibWork)}
        if len(titles) > 1 or len(years) > 1:
            message = f"{show(key)} is already the key of {show(first.citation, 200)}"
            mend = "Give one of the two another key, or remove it."
            course.findings.append(Finding("duplicate-key", path, message, mend, line=line))
