"""The course as `blockbook import` would leave it. A build or a check writes none of it."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from blockbook.digests import digest_of
from blockbook.findings import Finding, show
from blockbook.format.course import Course
from blockbook.format.files import SOURCE_SUFFIXES, files_in, read_bytes, signature
from blockbook.pool import FEWEST_ITEMS, Pool

if TYPE_CHECKING:
    from blockbook.compute.cache import Cache
    from blockbook.editing.changes.changeset import Changeset

# By scope: the digests of a source and its lesson, and the signatures of the files that it names.
Imported = dict[str, tuple[object, dict[Path, object]]]


def as_imported(course: Course, cache: "Cache | None" = None) -> Course:
    """With a cache, a source that is imported is read again only once something has changed."""
    listing, digests = sorted(files_in(course.project.lessons_dir)), dict(_digests(course))
    # What one source's reading takes from the others: where links lead, and chapters' titles.
    context = listing, _headings(course)
    earlier_context, earlier = (cache and cache.load("sources")) or (None, {})
    imported: Imported = {
        scope: (digest, files)
        for scope, (digest, files) in (earlier.items() if earlier_context == context else ())
        if digests.get(scope) == digest and all(signature(at) == it for at, it in files.items())
    }
    if len(unknown := [it for it in digests if it not in imported]) >= FEWEST_ITEMS:
        with Pool((course, digests)) as pool:
            shares = [unknown[start :: pool.size] for start in range(pool.size)]
            for found in pool.map(_imported_among, shares, fewest=1):
                imported |= found
    sources = sum(it.lower().endswith(SOURCE_SUFFIXES) for it in listing)
    lessons = sum(it.source is not None for it in course.lessons)
    changes = None
    if not len(imported) == sources == lessons:
        changes = _planned(course, imported)
        # A chapter's new title reaches the sources that seemed to be imported, too.
        if imported and _headings(changes.course) != _headings(course):
            imported = {}
            changes = _planned(course, imported)
        imported |= _unchanged(changes, digests)
    if cache:
        named = [files for _, files in imported.values()]
        _watch(course, cache, [*named, *(changes.named_files.values() if changes else ())])
        if (context, imported) != (earlier_context, earlier):
            cache.store("sources", (context, imported))
    return _with_findings(changes) if changes else course


def _imported_among(shared: tuple[Course, dict[str, object]], scopes: list[str]) -> Imported:
    course, digests = shared
    return _unchanged(_planned(course, digests.keys() - scopes), digests)


def _unchanged(changes: "Changeset", digests: dict[str, object]) -> Imported:
    course = changes.course
    doubtful = changes.changed_scopes | course.unread
    return {
        scope: (digests[scope], files)
        for scope, files in changes.named_files.items()
        if scope in digests and scope not in doubtful and course.pending.keys().isdisjoint(files)
    }


def _watch(course: Course, cache: "Cache", named: Iterable[Iterable[Path]]) -> None:
    """`mkdocs serve` watches all that a build has fingerprinted, besides the course's folders."""
    project = course.project
    if project.is_preview:
        watched = tuple(
            f"{it.resolve()}{os.sep}" for it in (project.lessons_dir, project.blocks_dir)
        )
        for file in {os.path.abspath(it) for own in named for it in own}:  # noqa: PTH100
            if not file.startswith(watched):
                cache.fingerprint(file)


def _digests(course: Course) -> Iterator[tuple[str, object]]:
    for lesson in course.lessons:
        if lesson.source and (file := course.source_file(lesson)).is_file():
            yield lesson.scope, (digest_of(read_bytes(file)), lesson.digest)


def _headings(course: Course) -> set[tuple[str, str, str]]:
    return {(it.kind, it.id, it.title) for own in course.lessons for it in own.summary.memberships}


def _planned(course: Course, imported: Iterable[str]) -> "Changeset":
    # A build with nothing to import is spared these modules.
    from blockbook.editing.changes.changeset import Changeset
    from blockbook.editing.importing.plan import plan

    return plan(Changeset(course), without={*imported, *course.unread})


def _with_findings(changes: "Changeset") -> Course:
    course, found = changes.course, [*changes.faults, *changes.conflicts.values(), *_stale(changes)]
    return replace(course, findings=course.findings + found) if found else course


def _stale(changes: "Changeset") -> Iterator[Finding]:
    before, after, mend = changes.before, changes.course, "Run `blockbook import`, and commit both."
    lacking = {it for it, at in changes.named_files.items() if after.pending.keys() & at.keys()}
    for scope in (changes.changed_scopes | lacking) - changes.renamed.keys():
        if (lesson := after.by_scope.get(scope)) and lesson.source:
            message = f"blocks/{lesson.path.name} is not up to date with this source"
            yield Finding("stale-lesson", after.source_file(lesson), message, mend, line=1)
        elif (lesson := before.by_scope.get(scope)) and lesson.source:
            message = f"its source {show(lesson.source.path)} is gone, so it is not published"
            yield Finding("stale-lesson", lesson.path, message, mend, ("source",))
