"""A course as a book: each lesson as on its page, readied for print, assembled and written."""

import os
import pickle
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import unescape
from importlib import import_module
from pathlib import Path

from blockbook.build import resolved_lesson
from blockbook.compute.cache import Cache, installed_version
from blockbook.compute.inputs import Inputs
from blockbook.digests import digest_of
from blockbook.editing.drafts.locating import errors_in_sources, in_sources
from blockbook.findings import CourseError, Finding, errors_in
from blockbook.format.addresses import BOOK_FILES
from blockbook.format.course import Course
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Catalog
from blockbook.incremental import lesson_recipe, make_pages
from blockbook.passes.book.assembly import Listed, Skeleton, assemble
from blockbook.passes.book.footnotes import notes_at_marks
from blockbook.passes.book.index import Indexed
from blockbook.passes.book.inputs import BookInputs
from blockbook.passes.book.nodes import Cover, Flaw
from blockbook.passes.book.numbers import number_for_book
from blockbook.passes.book.printing import for_print
from blockbook.turns import Steps
from blockbook.writers.pdf.fonts import FONT_PACKAGES

# Each has a package under writers/, with these libraries.
FORMATS = {"pdf": ("typst", *FONT_PACKAGES), "epub": ()}


@dataclass
class Printed:
    """A lesson that is ready to be put in a book. It is cached as a page is."""

    # Pickled, since a book that is cached too needs only its digest.
    tree: bytes
    flaws: list[Flaw]
    findings: list[Finding]
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass
class Manuscript:
    course: Course
    skeleton: Skeleton
    lessons: list[Printed]
    # What the site's build reports of the same lessons.
    findings: list[Finding]


def book_files(
    catalog: Catalog, cover: Cover, cache: Cache
) -> tuple[dict[str, bytes], list[Finding]]:
    """For the site. A file is written again only if something in it has changed."""
    text, files, findings = manuscript(catalog, cover, cache), {}, list[Finding]()
    for kind, address in BOOK_FILES.items():
        files[address], found = written(text, kind, cache)
        findings += found
    return files, [*dict.fromkeys(findings)]


def cover_of(settings: Mapping[str, object]) -> Cover:
    """From the site's settings, in which the copyright is HTML."""
    names = "site_name", "site_description", "site_author", "copyright", "site_url"
    cover = Cover(*(it if isinstance(it := settings.get(name), str) else "" for name in names))
    return cover._replace(copyright=unescape(re.sub(r"<[^<>]*>", "", cover.copyright)))


def manuscript(
    catalog: Catalog,
    cover: Cover,
    cache: Cache,
    chosen: list[Lesson] | None = None,
    *,
    has_answers: bool = True,
) -> Manuscript:
    """Of the whole course, unless lessons are chosen. Raises CourseError if one has an error."""
    course = catalog.course
    lessons = chosen or course.sequence
    recipes = [lesson_recipe(it, _printed)._replace(asks=BookInputs) for it in lessons]
    with errors_in_sources(course):
        printed, findings = make_pages(recipes, catalog, cache)
    if errors_in(findings := in_sources(course, findings)):
        raise CourseError(*findings)
    listed = [
        Listed(
            it.address,
            catalog.lesson_numbers[it.address],
            it.title,
            (it.chapter.id, it.chapter.title if it.chapter.name else ""),
            it.unit.name,
            [key for key in course.lists_of(it)["sources"] if key in course.bibliography],
        )
        for it in lessons
    ]
    terms = [
        Indexed(it.names, f"{it.place.lesson.address}#{it.place.id}")
        for it in catalog.addresses.terms.values()
    ]
    language, works = course.project.language, course.bibliography
    skeleton = Skeleton(cover, language, listed, works, terms, not chosen, has_answers)
    return Manuscript(course, skeleton, printed, findings)


def _printed(lesson: Lesson, inputs: Inputs) -> Steps[Printed]:
    assert isinstance(inputs, BookInputs)
    tree, findings = yield from resolved_lesson(lesson, inputs)
    tree, flaws = for_print(tree, inputs)
    tree = number_for_book(tree, inputs)
    tree = notes_at_marks(tree)
    return Printed(pickle.dumps(tree), flaws, findings)


def written(text: Manuscript, kind: str, cache: Cache | None = None) -> tuple[bytes, list[Finding]]:
    """The file in one of `FORMATS`, and what it cannot show as the site does."""
    root, epoch = text.course.project.root, os.environ.get("SOURCE_DATE_EPOCH", "")
    versions = [*map(installed_version, FORMATS[kind])]
    if not all(versions):
        mend = "Install Blockbook again, with its `book` extra."
        raise CourseError(Finding("write", root, "a PDF needs Typst and its fonts", mend))
    if epoch and not (epoch.isdecimal() and len(epoch) <= 11):
        mend = "Set it to the seconds since 1970, or unset it."
        raise CourseError(Finding("write", root, f"SOURCE_DATE_EPOCH is {epoch!r}", mend))
    digests = [digest_of(it.tree) for it in text.lessons]
    # The cache knows the tool by its Python and HTML alone.
    designs = [it.read_bytes() for it in Path(__file__).parent.glob(f"writers/{kind}/book.*")]
    key = repr(text.skeleton), digests, designs, versions, installed_version("anyascii"), epoch
    earlier, data, flaws = (cache and cache.load(f"book-{kind}")) or (None, b"", [])
    if earlier != key:
        book = assemble(text.skeleton, [pickle.loads(it.tree) for it in text.lessons])
        writer = import_module(f"blockbook.writers.{kind}.file")
        data, flaws = writer.write(book, int(epoch) if epoch else None)
        if cache:
            cache.store(f"book-{kind}", (key, data, flaws))
    flaws = [*(flaw for it in text.lessons for flaw in it.flaws), *flaws]
    return data, in_sources(text.course, _findings(text.course, flaws))


def _findings(course: Course, flaws: list[Flaw]) -> Iterator[Finding]:
    lessons = {it.address: it for it in course.lessons}
    for anchor, message, mend in dict.fromkeys(flaws):
        address, _, fragment = anchor.partition("#")
        lesson = lessons.get(address)
        if lesson and (block := lesson.by_id.get(fragment.partition("~")[0])):
            yield lesson.finding("book", block, (), message, mend)
        else:
            yield Finding("book", lesson.path if lesson else course.project.root, message, mend)
