"""A folder of lessons with everything beside them, loaded and indexed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from blockbook.findings import CourseError, Finding, show
from blockbook.format.bindings import Bindings, FigureList, FigureSpec, Order, Run, Source
from blockbook.format.codebase import Codebase
from blockbook.format.files import parse_json, read_bytes, validate
from blockbook.format.ids import IdIndex
from blockbook.format.lesson import Lesson, parse_lesson
from blockbook.format.model import Alias, History
from blockbook.format.names import for_system, from_system
from blockbook.format.ordering import Chapter, arrange
from blockbook.format.yamlfile import read_yaml
from blockbook.project import Project

BINDINGS_SUFFIX = ".bindings.yml"
ORDER_FILE = "course.yml"
BIBLIOGRAPHY_FILE = "bibliography.yml"
# Present only while an edit of several files is being put in place.
JOURNAL = ".staged/journal"
Parser = Callable[[Path, bytes], Lesson]


@dataclass
class Course:
    project: Project
    lessons: list[Lesson] = field(default_factory=list)
    histories: dict[str, History] = field(default_factory=dict)
    bindings: dict[str, Bindings] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)
    runs: dict[str, Run] = field(default_factory=dict)
    figures: dict[str, FigureSpec] = field(default_factory=dict)
    # The file that declares each ("runs" or "figures", name).
    declared_in: dict[tuple[str, str], Path] = field(default_factory=dict)
    bibliography: dict[str, Source] = field(default_factory=dict)
    # What went wrong while loading.
    findings: list[Finding] = field(default_factory=list)
    # Scopes and ids that stand in damaged files. What points to them is not blamed as well.
    unread: set[str] = field(default_factory=set)

    @cached_property
    def by_scope(self) -> dict[str, Lesson]:
        return {lesson.scope: lesson for lesson in reversed(self.lessons)}

    @cached_property
    def ids(self) -> IdIndex:
        return IdIndex(self.lessons, self._aliases())

    @cached_property
    def code(self) -> Codebase:
        return Codebase(self.project)

    @cached_property
    def chapters(self) -> list[Chapter]:
        return arrange(self.lessons, [self.present_scope(scope) or scope for scope in self.order])

    @cached_property
    def sequence(self) -> list[Lesson]:
        """The lessons in the order in which a student reads them."""
        return [lesson for chapter in self.chapters for lesson in chapter.lessons]

    @property
    def has_whole_lists(self) -> bool:
        """Whether the figure list and the bibliography were read."""
        damaged = (finding.file.name for finding in self.findings)
        return not any(name.endswith(("figures.yml", BIBLIOGRAPHY_FILE)) for name in damaged)

    def knows(self, block_id: str) -> bool:
        return bool(self.ids.resolve(block_id)) or block_id in self.unread

    def present_scope(self, scope: str) -> str | None:
        """The lesson that a scope leads to, through renames."""
        for _ in range(len(self.histories) + 1):
            if scope in self.by_scope:
                return scope
            history = self.histories.get(scope)
            if not history or not history.successor:
                break
            scope = history.successor
        return None

    def bindings_path(self, scope: str) -> Path:
        return self.project.blocks_dir / for_system(f"{scope}{BINDINGS_SUFFIX}")

    def history_path(self, scope: str) -> Path:
        return self.project.history_dir / for_system(f"{scope}.json")

    def _aliases(self) -> Iterator[tuple[str, Alias]]:
        for lesson in self.lessons:
            yield from ((lesson.scope, alias) for _, alias in lesson.synopsis.routes)
        # History comes last: it records what happened after an export was written.
        for scope, history in self.histories.items():
            yield from ((scope, alias) for alias in history.aliases)


def visible_files(folder: Path, pattern: str) -> list[Path]:
    """Matching files, less the hidden and lock files that editors and macOS leave."""
    return sorted(
        (path for path in folder.glob(pattern) if not path.name.startswith((".", "~$"))), key=str
    )


def lesson_files(folder: Path) -> list[Path]:
    return visible_files(folder, "*.[jJ][sS][oO][nN]")


def load_course(
    project: Project, paths: Iterable[Path] | None = None, parse: Parser = parse_lesson
) -> Course:
    """Load the project's lessons, or the given ones. Faults become findings."""
    course, folder = Course(project), project.blocks_dir

    def attempt(load: Callable[[Course, Path], None], files: Iterable[Path]) -> None:
        for path in files:
            try:
                load(course, path)
            except CourseError as error:
                course.findings.extend(error.findings)

    attempt(partial(_load_lesson, parse), lesson_files(folder) if paths is None else paths)
    attempt(_load_history, visible_files(project.history_dir, "*.json"))
    attempt(_load_bindings, visible_files(folder, f"*{BINDINGS_SUFFIX}"))
    attempt(
        _load_figure_list, [*folder.glob("figures.yml"), *visible_files(folder, "*.figures.yml")]
    )
    attempt(_load_order, folder.glob(ORDER_FILE))
    attempt(_load_bibliography, folder.glob(BIBLIOGRAPHY_FILE))
    attempt(_refuse_half_an_edit, folder.glob(JOURNAL))
    return course


def _load_lesson(parse: Parser, course: Course, path: Path) -> None:
    data = read_bytes(path)
    try:
        lesson = parse(path, data)
    except CourseError:
        course.unread |= {path.stem, *_scraped("id|oldId", data)}
        raise
    course.lessons.append(lesson)
    course.findings.extend(lesson.findings)
    course.unread.update(finding.block for finding in lesson.findings if finding.block)
    if "aliases" in lesson.broken:
        course.unread.update(_scraped("oldId", data))


def _scraped(keys: str, data: bytes) -> list[str]:
    return re.findall(rf'"(?:{keys})"\s*:\s*"([^"]+)"', data.decode(errors="replace"))


def _load_history(course: Course, path: Path) -> None:
    scope = from_system(path.stem)
    course.histories[scope] = validate(path, History, parse_json(path, read_bytes(path)))


def _load_bindings(course: Course, path: Path) -> None:
    scope = from_system(path.name.removesuffix(BINDINGS_SUFFIX))
    course.bindings[scope] = read_yaml(path, Bindings)


def _load_order(course: Course, path: Path) -> None:
    course.order = read_yaml(path, Order).order


def _load_bibliography(course: Course, path: Path) -> None:
    course.bibliography = read_yaml(path, dict[str, Source])


def _load_figure_list(course: Course, path: Path) -> None:
    listed = read_yaml(path, FigureList)
    for kind, names in (("runs", listed.runs), ("figures", listed.figures)):
        for name in names:
            first = course.declared_in.setdefault((kind, name), path)
            if first != path:
                message = f"{show(name)} is also declared in {first.name}"
                raise CourseError(
                    Finding("duplicate-key", path, message, "Rename one.", (kind, name))
                )
    course.runs |= listed.runs
    course.figures |= listed.figures


def _refuse_half_an_edit(_: Course, path: Path) -> None:
    message = "an edit of several files was interrupted, so only some of them may be in place"
    mend = "Run `blockbook import` or `blockbook draft` again: each first completes that edit."
    raise CourseError(Finding("write", path, message, mend))
