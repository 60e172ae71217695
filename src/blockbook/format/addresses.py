"""Where a link or an image leads on the site, whatever host or sub-path the site is under."""

import posixpath
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import SplitResult, quote, unquote, urlsplit

from blockbook.document.tree import slug
from blockbook.format.assets import IMAGE_SUFFIXES, VIDEO_SUFFIXES, is_publishable
from blockbook.format.course import Course
from blockbook.format.files import HIDDEN, PAGE_SUFFIXES, files_in, is_file
from blockbook.format.glossary import Taught, published_terms, term_anchor
from blockbook.format.ids import Place
from blockbook.format.lesson import LESSON_DIR, Lesson, lesson_address
from blockbook.format.names import for_system, from_system
from blockbook.project import Project

ASSETS = "assets/blockbook"
# Where imports copy images to, within the lessons' folder.
IMAGE_DIR = "images"
# The same for what sources show and link to. These are published only while a page names them.
FILE_DIR = "files"
CONTENTS_PAGE = "course/index.html"
CLAIMS_PAGE = "course/claims.html"
READING_PAGE = "course/reading.html"
GLOSSARY_PAGE = "course/glossary.html"
BOOK_FILES = {"pdf": "course/book.pdf", "epub": "course/book.epub"}
_GENERATED = frozenset({CONTENTS_PAGE, CLAIMS_PAGE, READING_PAGE, "llms.txt"})
# Editors' backups and labs' helpers: though under docs/, they are published only if linked to.
PRIVATE_FILE = re.compile(r"(?:\.bak|\.orig|\.pyc|~|(?:^|/)#[^/]*#|^labs/_.*\.(?:py|ipynb))$", re.I)


class Target(NamedTuple):
    path: str
    fragment: str = ""
    query: str = ""
    # A file under docs/ is "written"; one beside the lessons is published only if it is named.
    kind: Literal["generated", "written", "asset"] = "generated"

    @property
    def is_image(self) -> bool:
        return self.kind != "generated" and self.path.lower().endswith(
            IMAGE_SUFFIXES + VIDEO_SUFFIXES
        )


class External(NamedTuple):
    url: str


def relative_url(origin: str, path: str, fragment: str = "") -> str:
    """From one page to another. Relative addresses hold under any sub-path, and under file://."""
    anchor = f"#{quote(fragment)}" if fragment else ""
    if path == origin and anchor:
        return anchor
    here, there = origin.split("/")[:-1], path.split("/")
    while here and len(there) > 1 and here[0] == there[0]:
        del here[0], there[0]
    return "../" * len(here) + quote("/".join(there)) + anchor


def is_embedded_image(source: str) -> bool:
    return bool(re.match(r"data:image/(png|jpeg|gif|webp);base64,", source))


def split_url(url: str) -> SplitResult | None:
    try:
        return urlsplit(url)
    except ValueError:
        return None


def url_scope(url: str) -> str:
    """The scope that a lesson's address names: the stem of its last part."""
    name = unquote(url.partition("#")[0].partition("?")[0].rpartition("/")[2])
    stem, _, suffix = name.rpartition(".")
    return stem if suffix in ("html", "md", "json", "qmd", "ipynb") else name


def lab_address(name: str, suffix: str = ".html") -> str:
    return f"labs/{name}{suffix}"


def work_anchor(key: str) -> str:
    return f"work-{'-'.join(key.split())}"


def module_address(name: str) -> str:
    return f"course/code/{name}.html"


def docs_files(project: Project) -> dict[str, Path]:
    """The hand-written files by their paths on the site, for use outside a build."""
    names = files_in(project.docs_dir, HIDDEN)
    found = {_as_page(from_system(name)): project.docs_dir / name for name in names}
    for name, path in project.lab_files().items():
        found.pop(lab_address(name, path.suffix), None)
        found[lab_address(name)] = found[lab_address(name, ".ipynb")] = path
    return found


def _as_page(path: str) -> str:
    if not path.endswith(PAGE_SUFFIXES):
        return path
    folder, stem = posixpath.split(path.rpartition(".")[0])
    return posixpath.join(folder, "index.html" if stem == "README" else f"{stem}.html")


class Addresses:
    def __init__(self, course: Course, docs: Mapping[str, Path]) -> None:
        self._course, self._docs = course, docs
        folders = {lesson.summary.url.rpartition("/")[0] for lesson in course.lessons}
        hosts = map(split_url, folders)
        self._upstream_hosts = {url.netloc for url in hosts if url and url.netloc}

    def is_acknowledged(self, href: str, lesson: Lesson) -> bool:
        """Whether the lesson's bindings name this address as a known dead one."""
        return self._rebinding(lesson).get(unquote(href), "") is None

    def resolve(
        self, href: str, origin: str, lesson: Lesson | None = None
    ) -> Target | External | None:
        """Follow an address that stands on the page `origin`. None means a dead one."""
        if lesson:
            href = self._rebinding(lesson).get(unquote(href)) or href
        url = split_url(href)
        if url is None or url.scheme in ("data", "figure"):
            return None
        path, fragment = unquote(url.path), unquote(url.fragment)
        if url.scheme or url.netloc:
            is_ours = url.netloc in self._upstream_hosts and f"/{LESSON_DIR}/" in path
            local = self._lesson(path.rpartition("/")[2], fragment) if is_ours else None
            is_safe = url.scheme in ("http", "https", "mailto", "tel", "")
            return local or (External(href) if is_safe else None)
        if path.endswith("/"):
            path += "index.html"
        joined = posixpath.join(posixpath.dirname(origin), path) if path else origin
        path = posixpath.normpath(joined).lstrip("/")
        folder, name = posixpath.split(path)
        target = self._lesson(name, fragment) if folder == LESSON_DIR else None
        target = target or self._page(path, fragment) or self.beside_lessons(path)
        target = target or self._labelled(unquote(href), lesson)  # MyST's [words](label).
        return target and (target._replace(query=url.query) if url.query else target)

    def file(self, path: str) -> Path:
        """The file behind an image or a download."""
        inner = for_system(path.removeprefix(f"{LESSON_DIR}/"))
        return self._docs.get(path) or self._course.project.blocks_dir / inner

    def content(self, path: str) -> bytes | Path:
        file = self.file(path)
        return self._course.pending.get(file, file)

    def _rebinding(self, lesson: Lesson) -> dict[str, str | None]:
        bindings = self._course.bindings.get(lesson.scope)
        return {unquote(old): new for old, new in bindings.links.items()} if bindings else {}

    def _lesson(self, name: str, fragment: str) -> Target | None:
        course, stem = self._course, url_scope(name)
        scope = course.present_scope(stem)
        if name.endswith(".json"):
            return Target(f"{LESSON_DIR}/{scope}.json") if scope else None
        # A retired lesson keeps a page, which says what became of it.
        is_retired = stem in course.histories and course.histories[stem].retired
        page = scope or (stem if is_retired else None)
        if not fragment:
            return Target(lesson_address(page)) if page else None
        end = course.ids.resolve(fragment)
        if isinstance(end, Place):
            return Target(end.lesson.address, end.id)
        if end and page:
            return Target(lesson_address(page), fragment)
        lesson = course.by_scope.get(scope or "")
        if lesson and fragment not in lesson.summary.labels:
            headings = lesson.heading_ids
            if heading := headings.get(fragment.lower()) or headings.get(slug(fragment)):
                return Target(lesson.address, heading)
        return self._labelled(fragment, lesson)

    def _labelled(self, name: str, lesson: Lesson | None) -> Target | None:
        found = self._course.holders_of(name, lesson)
        if len(found) != 1:
            return None
        return Target(found[0].address, found[0].summary.labels[name].anchor)

    def _page(self, path: str, fragment: str) -> Target | None:
        if fragment.startswith("/"):  # A route of a slide deck, not an anchor.
            return None
        if path in self._docs and PRIVATE_FILE.search(path):
            return Target(path, kind="asset")
        lab = re.sub(r"^(labs/.*)\.py$", r"\1.html", path)
        for candidate in (_as_page(path), lab, f"{path}.html", f"{path}/index.html"):
            if candidate in self._docs:
                return Target(candidate, fragment, kind="written")
            if candidate in _GENERATED:
                return Target(candidate, fragment)
            if candidate == GLOSSARY_PAGE and self.terms:
                anchor = term_anchor(fragment)
                return Target(GLOSSARY_PAGE, anchor) if not anchor or anchor in self.terms else None
        return None

    @cached_property
    def terms(self) -> dict[str, Taught]:
        """The glossary's published terms, by their anchors."""
        return {term_anchor(it.name): it for it in published_terms(self._course)}

    def beside_lessons(self, path: str) -> Target | None:
        """A file in the lessons' folder. It is published only when something links to it."""
        inner = path.removeprefix(f"{LESSON_DIR}/")
        if "/." in f"/{inner}" or "\0" in inner:
            return None
        folder = self._course.project.blocks_dir
        source = self.file(path)
        if source in self._course.pending:
            return Target(path, kind="asset")
        is_inside = is_file(source) and source.resolve().is_relative_to(folder.resolve())
        is_shown = is_inside and is_publishable(source, self._course.memo)
        return Target(path, kind="asset") if is_shown else None
