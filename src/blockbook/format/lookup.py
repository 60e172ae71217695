"""The one way in which a page learns of the rest of its course.

Each answer is noted, so a cached page is still right as long as its questions get the same ones.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from blockbook.document.numbering import Label
from blockbook.format import saved_outputs
from blockbook.format.addresses import (
    Addresses,
    External,
    Target,
    docs_files,
    lab_address,
    relative_url,
    url_scope,
)
from blockbook.format.assets import IMAGE_SUFFIXES, image_size
from blockbook.format.attachments import Attached, attach
from blockbook.format.bindings import Work
from blockbook.format.codebase import Definition, Module
from blockbook.format.course import Course
from blockbook.format.draft_pages import is_draft_page, unhidden_answers
from blockbook.format.glossary import Taught
from blockbook.format.ids import Place
from blockbook.format.labs import lab_title
from blockbook.format.lesson import Lesson

L = TypeVar("L", bound="Lookup")
P = ParamSpec("P")
Answer = TypeVar("Answer")
# A method's name and its arguments.
Question = tuple[Any, ...]


class Referent(NamedTuple):
    """A label, with the address and the title of its page."""

    label: Label
    address: str
    title: str


class Catalog:
    """A course with the site's other files, and with what follows from both."""

    def __init__(self, course: Course, docs: Mapping[str, Path] | None = None) -> None:
        docs = docs_files(course.project) if docs is None else docs
        self.drafts = {address: file for address, file in docs.items() if is_draft_page(file)}
        if not course.project.is_preview:
            docs = {address: file for address, file in docs.items() if address not in self.drafts}
        self.course, self.addresses = course, Addresses(course, docs)
        self.attached, self.findings = attach(course)
        self.findings += unhidden_answers(docs.values())
        labs = course.project.lab_files().items()
        self.labs = {name: path for name, path in labs if lab_address(name) in docs}

    @cached_property
    def draft_addresses(self) -> Addresses:
        return Addresses(self.course, self.drafts)

    @cached_property
    def withheld(self) -> set[str]:
        """The addresses of the lessons, labs and pages that are left out as drafts."""
        pages = () if self.course.project.is_preview else self.drafts
        return {*pages, *(lesson.address for lesson in self.course.drafts)}

    @cached_property
    def may_list_works(self) -> bool:
        """Of a .bib file, only what is cited is listed."""
        course = self.course
        return bool(course.bibliography) and (
            bool(course.listed_works)
            or any(course.lists_of(it)["sources"] for it in course.lessons)
            or any(it.mentions(b"@", b"cite") for it in course.sequence)
        )

    @cached_property
    def terms(self) -> dict[Lesson, list[Taught]]:
        """The glossary's published terms, in the order in which they are taught."""
        found: dict[Lesson, list[Taught]] = {}
        for taught in self.addresses.terms.values():
            found.setdefault(taught.place.lesson, []).append(taught)
        return found

    @cached_property
    def lesson_numbers(self) -> dict[str, int]:
        return {it.address: number for number, it in enumerate(self.course.sequence, 1)}

    @cached_property
    def lab_titles(self) -> dict[str, str]:
        return {name: lab_title(path) for name, path in self.labs.items()}

    @cached_property
    def former_scopes(self) -> dict[str | None, list[str]]:
        """The renamed and retired lessons that lead to each present one."""
        found: dict[str | None, list[str]] = {}
        for scope in sorted(self.course.histories.keys() - self.course.by_scope.keys()):
            found.setdefault(self.course.present_scope(scope), []).append(scope)
        return found


def noted(method: Callable[Concatenate[L, P], Answer]) -> Callable[Concatenate[L, P], Answer]:
    """For a method whose arguments and answer are small, plain data."""

    @wraps(method)
    def ask(lookup: L, /, *arguments: P.args, **named: P.kwargs) -> Answer:
        question = (method.__name__, *arguments)
        if question not in lookup.answers:
            lookup.answers[question] = method(lookup, *arguments, **named)
        answer: Answer = lookup.answers[question]
        return answer

    return ask


class Lookup:
    def __init__(self, catalog: Catalog, origin: str, lesson: Lesson | None = None) -> None:
        self._catalog, self._course, self._lesson = catalog, catalog.course, lesson
        self.project, self.origin = catalog.course.project, origin
        self._attached = catalog.attached.get(lesson.scope if lesson else "") or Attached()
        self.answers: dict[Question, Any] = {}
        # The page's diagrams, by their source.
        self.drawings: dict[str, Any] = {}

    def would_answer(self, answers: Mapping[Question, object]) -> bool:
        return all(getattr(self, name)(*rest) == it for (name, *rest), it in answers.items())

    @noted
    def target(self, href: str) -> Target | External | None:
        return self._catalog.addresses.resolve(href, self.origin, self._lesson)

    @noted
    def is_excused(self, href: str) -> bool:
        """Acknowledged as dead in the bindings, or into a draft or a file that is damaged."""
        target = self._catalog.drafts and self._catalog.draft_addresses.resolve(href, self.origin)
        if isinstance(target, Target) and target.kind == "written":
            return True
        if self._course.unread & {url_scope(href), href.partition("#")[2]}:
            return True
        return bool(self._lesson and self._catalog.addresses.is_acknowledged(href, self._lesson))

    @noted
    def is_draft_page(self) -> bool:
        return self.origin in self._catalog.drafts

    @noted
    def image_size(self, path: str) -> tuple[float, float] | None:
        file = self._catalog.addresses.file(path)
        if file.suffix.lower() not in IMAGE_SUFFIXES:
            return None
        data = self._course.pending.get(file) or (file.is_file() and file.read_bytes())
        return image_size(data, file.suffix) if data else None

    @noted
    def has_saved_output(self, name: str) -> bool:
        return saved_outputs.content_of(self._course, name) is not None

    def saved_output(self, name: str) -> list[dict[str, Any]]:
        """Its name vouches for its content, so `has_saved_output` is all there is to note."""
        return saved_outputs.read(self._course, name)

    @noted
    def knows(self, block_id: str) -> bool:
        return self._course.knows(block_id)

    @noted
    def has_lesson(self, scope: str) -> bool:
        return scope in self._course.by_scope

    @noted
    def has_figure(self, name: str) -> bool:
        return name in self._course.figures or not self._course.has_whole_lists

    @noted
    def has_run(self, name: str) -> bool:
        return name in self._course.runs or not self._course.has_whole_lists

    @noted
    def lab_title(self, name: str) -> str | None:
        return self._catalog.lab_titles.get(name)

    @noted
    def former_scopes(self) -> list[str]:
        return self._catalog.former_scopes.get(self._lesson.scope, []) if self._lesson else []

    @noted
    def terms(self) -> list[tuple[str, list[str]]]:
        """The block and the names of each term that this lesson teaches."""
        own = self._catalog.terms.get(self._lesson, []) if self._lesson else []
        return [(it.place.id, it.names) for it in own]

    @noted
    def macros(self) -> str:
        return self._course.macros

    @noted
    def lesson_title(self, address: str) -> str | None:
        lesson = self._course.by_scope.get(url_scope(address))
        return lesson.title if lesson else None

    @noted
    def work(self, key: str) -> Work | None:
        return self._course.bibliography.get(key)

    def referents(self, name: str, own: Mapping[str, Label] | None = None) -> list[Referent]:
        """All that a label may mean. `own` has the labels of a page that is no lesson."""
        if own and name in own:
            return [Referent(own[name], self.origin, "")]
        return self._referents(name)

    @noted
    def _referents(self, name: str) -> list[Referent]:
        holders = self._course.holders_of(name, self._lesson)
        return [Referent(it.summary.labels[name], it.address, it.title) for it in holders[:5]]

    @noted
    def further_reading(self, cited: tuple[str, ...]) -> dict[str, list[tuple[str, str | None]]]:
        course, titles = self._course, self._catalog.lab_titles
        if not self._lesson:
            return {}
        listed = course.lists_of(self._lesson)
        reading = dict.fromkeys(map(course.present_scope, listed["reading"]))
        lessons = (course.by_scope[it] for it in reading if it and it != self._lesson.scope)
        labs = ((titles[it], lab_address(it)) for it in listed["labs"] if it in titles)
        works = filter(
            None, map(course.bibliography.get, dict.fromkeys([*listed["sources"], *cited]))
        )
        groups: dict[str, list[tuple[str, str | None]]] = {
            "labs": [(title, relative_url(self.origin, address)) for title, address in labs],
            "related": [(it.title, relative_url(self.origin, it.address)) for it in lessons],
            "sources": [(it.citation, it.url) for it in works],
        }
        return {word: items for word, items in groups.items() if items}

    # The answers below are large, so each notes something small that changes when it does.

    @cached_property
    def attached(self) -> Attached:
        self._bindings()
        return self._attached

    @property
    def figure_names(self) -> Collection[str]:
        """For the mend of an error, and a page with one is never cached."""
        return self._course.figures

    @property
    def run_names(self) -> Collection[str]:
        return self._course.runs

    def bindings_path(self, scope: str) -> Path:
        return self._course.bindings_path(scope)

    def place(self, block_id: str) -> Place | None:
        found = self._place(block_id)
        return found and self._course.ids.live[found[0]]

    def definition(self, name: str) -> Definition:
        definition = self._course.code.definition(name)
        self.note_modules([definition.module])
        return definition

    def note_modules(self, modules: list[Module]) -> None:
        self._module_names()
        for module in modules:
            self._module_digest(module.name)

    @noted
    def _bindings(self) -> list[object]:
        it = self._attached
        groups: list[tuple[str, list[Any]]] = [*it.claims.items(), *it.added.items()]
        groups += ((block, [bound]) for block, bound in it.replaced.items())
        return [(block, vars(entry), *at) for block, group in groups for entry, *at in group]

    @noted
    def _place(self, block_id: str) -> tuple[str, str] | None:
        end = self._course.ids.resolve(block_id)
        return (end.id, end.lesson.digest) if isinstance(end, Place) else None

    @noted
    def _module_digest(self, name: str) -> str | None:
        module = self._course.code.module(name)
        return module.digest if module else None

    @noted
    def _module_names(self) -> str:
        """A new file may be what a name or an import now means."""
        return self._course.code.listing_digest
