"""`blockbook run --verify`: computing recorded runs again, and checking the claims on them."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator
from typing import Any

from blockbook.checks.reporters import as_text
from blockbook.checks.runner import check_course, check_lesson
from blockbook.compute.cache import Cache
from blockbook.compute.claims import check_claim, claim_wants
from blockbook.compute.engine import compute
from blockbook.compute.inputs import declared_want, plan_for
from blockbook.compute.jobs import Job
from blockbook.compute.recordings import Recordings
from blockbook.editing.drafts.locating import errors_in_sources, in_sources
from blockbook.editing.preview import as_imported
from blockbook.findings import refuse_errors, show
from blockbook.format.course import Course
from blockbook.format.loading import load_course
from blockbook.format.lookup import Catalog, Lookup
from blockbook.project import Project
from blockbook.turns import at_once


def verify(project: Project, names: list[str]) -> int:
    """It writes nothing to blocks/. With no names, it takes every recorded run."""
    course = as_imported(load_course(project))
    with errors_in_sources(course):
        return _verify(course, Cache(project), names)


def _verify(course: Course, cache: Cache, names: list[str]) -> int:
    catalog, recordings = Catalog(course), Recordings(course, cache)
    refuse_errors(check_course(catalog))
    refuse_errors(recordings.findings())
    recorded = [name for name, it in course.runs.items() if it.record]
    if others := [it for it in names if it not in recorded]:
        raise ArgumentTypeError(f"{show(others[0])} is no run with `record: true`")
    chosen = names or recorded
    wants, claims = [declared_want(course, "run", it) for it in chosen], []
    for lesson in course.lessons:
        lookup = Lookup(catalog, lesson.address, lesson)
        findings, placed = at_once(check_lesson(lesson, lookup))
        refuse_errors(findings)
        for claim in placed:
            own = [*claim_wants(lesson, lookup, [claim])]
            if any(_is_chosen(it, chosen) for it in plan_for(course, own).jobs):
                wants += own
                claims.append((lesson, claim))
    computed = compute(plan_for(course, wants), cache, verifying=chosen)
    for job in (it for it in computed.plan.jobs if _is_chosen(it, chosen)):
        old, new = recordings.result(job.name, job.seed), computed.results[job]
        gaps = [*_differences(old.value, new.value)]
        outcome = f"{len(gaps)} values differ, by {max(gaps):.3g} at most" if gaps else "the same"
        print(f"{job.label}: {outcome}")
    failed = [it for lesson, claim in claims for it in check_claim(lesson, claim, computed)]
    sys.stderr.write(as_text(in_sources(course, failed)))
    print(f"{len(claims)} claims rest on these runs; {len(failed)} values in them fail")
    return int(bool(failed))


def _is_chosen(job: Job, names: list[str]) -> bool:
    return job.kind == "recorded" and job.name in names


def _differences(old: Any, new: Any) -> Iterator[float]:
    """Infinite for what is no number, or has another shape."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        old, new = [*old.values()], [new[key] for key in old]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from _differences(*pair)
    elif old != new:
        yield abs(old - new) if {type(old), type(new)} <= {int, float} else float("inf")
