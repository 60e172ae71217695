"""A folder of lessons with everything beside them, indexed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from blockbook.findings import CourseError, Finding
from blockbook.format.bindings import Bindings, FigureSpec, Run, Term, Work
from blockbook.format.codebase import Codebase
from blockbook.format.ids import IdIndex
from blockbook.format.lesson import Lesson
from blockbook.format.model import Alias, History
from blockbook.format.names import for_system
from blockbook.format.ordering import Chapter, arrange
from blockbook.memo import Memo
from blockbook.project import Project

BINDINGS_SUFFIX = ".bindings.yml"
ORDER_FILE = "course.yml"
MACROS_FILE = "macros.tex"
BIBLIOGRAPHY_FILE = "bibliography.yml"
GLOSSARY_FILE = "glossary.yml"
LISTS = ("labs", "reading", "sources")
# Present only while an edit of several files is being put in place.
JOURNAL = ".staged/journal"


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
    bibliography: dict[str, Work] = field(default_factory=dict)
    # The keys of bibliography.yml. A work from a .bib file is shown only where it is cited.
    listed_works: list[str] = field(default_factory=list)
    # The lessons that `without_drafts` has taken out.
    drafts: list[Lesson] = field(default_factory=list)
    # As in the file. `published_terms` gives those that readers may see, with their blocks.
    glossary: dict[str, Term] = field(default_factory=dict)
    macros: str = ""
    # What went wrong while loading.
    findings: list[Finding] = field(default_factory=list)
    # Scopes and ids of damaged files and withheld drafts. What points to them is not blamed.
    unread: set[str] = field(default_factory=set)
    # The files that an import would add to blocks/.
    pending: dict[Path, bytes] = field(default_factory=dict)
    # What earlier builds have worked out.
    memo: Memo = field(default_factory=Memo)

    @cached_property
    def by_scope(self) -> dict[str, Lesson]:
        return {lesson.scope: lesson for lesson in reversed(self.lessons)}

    @cached_property
    def ids(self) -> IdIndex:
        return IdIndex(self.lessons, self._aliases())

    @cached_property
    def labels(self) -> dict[str, list[Lesson]]:
        """The lessons that have each label."""
        found: dict[str, list[Lesson]] = {}
        for lesson in self.lessons:
            for name in lesson.summary.labels:
                found.setdefault(name, []).append(lesson)
        return found

    @cached_property
    def code(self) -> Codebase:
        return Codebase(self.project, self.memo)

    @cached_property
    def chapters(self) -> list[Chapter]:
        # A lesson that is not listed itself takes the place of one that it has succeeded.
        listed = set(self.order)
        heirs = ((scope, self.present_scope(scope)) for scope in self.order)
        return arrange(self.lessons, [it if it and it not in listed else own for own, it in heirs])

    @cached_property
    def sequence(self) -> list[Lesson]:
        """The lessons in the order in which a student reads them."""
        return [lesson for chapter in self.chapters for lesson in chapter.lessons]

    @property
    def has_whole_lists(self) -> bool:
        """Whether the figure list and the bibliography were read."""
        damaged = (finding.file.name.lower() for finding in self.findings)
        return not any(it.endswith(("figures.yml", BIBLIOGRAPHY_FILE, ".bib")) for it in damaged)

    def refuse_damage(self, file: Path) -> None:
        if damage := [it for it in self.findings if it.file == file]:
            raise CourseError(*damage)

    def lists_of(self, lesson: Lesson) -> dict[str, list[str]]:
        """Its labs, further reading and sources, from its front matter and its bindings."""
        given = [it for it in (lesson.source, self.bindings.get(lesson.scope)) if it]
        return {key: [item for it in given for item in getattr(it, key)] for key in LISTS}

    def holders_of(self, label: str, asking: Lesson | None) -> list[Lesson]:
        """A lesson's own label comes before any other's."""
        return [asking] if asking and label in asking.summary.labels else self.labels.get(label, [])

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

    @property
    def has_sources(self) -> bool:
        return self.project.lessons_dir.is_dir() or any(it.source for it in self.lessons)

    def source_file(self, lesson: Lesson) -> Path:
        """Where its author edits a lesson."""
        source = lesson.source
        return self.project.lessons_dir / for_system(source.path) if source else lesson.path

    def lesson_path(self, scope: str) -> Path:
        """Where its JSON is, or would be put."""
        lesson = self.by_scope.get(scope)
        return lesson.path if lesson else self.project.blocks_dir / for_system(f"{scope}.json")

    def bindings_path(self, scope: str) -> Path:
        return self.project.blocks_dir / for_system(f"{scope}{BINDINGS_SUFFIX}")

    def history_path(self, scope: str) -> Path:
        return self.project.history_dir / for_system(f"{scope}.json")

    def _aliases(self) -> Iterator[tuple[str, Alias]]:
        for lesson in self.lessons:
            yield from ((lesson.scope, alias) for _, alias in lesson.summary.routes)
        # History comes last: it records what happened after an export was written.
        for scope, history in self.histories.items():
            yield from ((scope, alias) for alias in history.aliases)
