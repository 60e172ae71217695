"""Giving a page the results that it shows, and noting what those depend on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from blockbook.compute.cache import Cache, Pairs, Result
from blockbook.compute.engine import Computed
from blockbook.compute.jobs import Kind
from blockbook.compute.plan import Plan
from blockbook.compute.recordings import Recordings
from blockbook.digests import digest_of
from blockbook.findings import Finding
from blockbook.format.cells import Program
from blockbook.format.course import Course
from blockbook.format.files import read_bytes
from blockbook.format.lesson import Lesson
from blockbook.format.lookup import Catalog, Lookup, noted


class Want(NamedTuple):
    kind: Kind
    name: str
    # Where a failure is reported.
    blame: Finding
    # A lesson's cells.
    program: Program | None = None


@dataclass
class Used:
    """The results and data files behind a page, which another process may have made."""

    results: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    def tell(self, cache: Cache) -> None:
        """So that it keeps the results, and a server watches the files."""
        for key in self.results:
            cache.keep(key)
        for name in self.files:
            cache.fingerprint(name)


class NotComputedError(Exception):
    """The page can be made once these have been computed."""

    def __init__(self, wants: list[Want]) -> None:
        self.wants = wants


def declared_want(course: Course, kind: Kind, name: str) -> Want:
    """A run or a figure that no page asks for. A failure is reported at its declaration."""
    where = f"{kind}s", name
    return Want(kind, name, Finding("compute", course.declared_in[where], "", "", where))


def plan_for(course: Course, wants: list[Want]) -> Plan:
    plan = Plan(course)
    for kind, name, blame, program in wants:
        if program:
            plan.want_cells(name, program)
        elif kind == "lab":
            plan.want_lab(name, blame.file)
        else:
            (plan.want_run if kind == "run" else plan.want_figure)(name, blame)
    return plan


@lru_cache(maxsize=1)
def _shared_recordings(catalog: Catalog, cache: Cache) -> Recordings:
    """The pages of one build read and verify each file once."""
    return Recordings(catalog.course, cache)


class Inputs(Lookup):
    def __init__(
        self,
        catalog: Catalog,
        origin: str,
        lesson: Lesson | None,
        cache: Cache,
        fresh: Mapping[str, Result],
    ) -> None:
        """`fresh` has the results that this build has computed, by their keys."""
        super().__init__(catalog, origin, lesson)
        self._cache, self._fresh = cache, fresh
        self._recordings, self.used = _shared_recordings(catalog, cache), Used()

    def computed(self, wants: list[Want]) -> Computed:
        computed = Computed(plan_for(self._course, wants))
        for kind, names in (("runs", computed.plan.runs), ("figures", computed.plan.figures)):
            for name in names:
                self._call(kind, name)
        # First, so that nothing is computed for a page that cannot be made.
        for job in (it for it in computed.plan.jobs if it.kind == "recorded"):
            self._recording(job.name)
            computed.results[job] = recorded = self._recordings.result(job.name, job.seed)
            self.note_modules(job.modules)
            self.answers["data_stands", recorded.files] = True
            self.used.files += (name for name, _ in recorded.files)
        for job in (it for it in computed.plan.jobs if it.kind != "recorded"):
            key = computed.key_of(job)
            if not (result := self._fresh.get(key) or self._cache.get(key)):
                raise NotComputedError(wants)
            computed.results[job] = result
            self.note_modules(job.modules)
            # Noted as true, so that a result which is outdated already is not relied on again.
            stored = self._cache.checksum(key)
            self.answers["result_stands", key, stored, result.libraries, result.files] = True
            self.used.results.append(key)
            self.used.files += (name for name, _ in result.files)
        return computed

    def result_stands(self, key: str, checksum: bytes, libraries: Pairs, files: Pairs) -> bool:
        return self._cache.checksum(key) == checksum and self._cache.still_has(libraries, files)

    def data_stands(self, files: Pairs) -> bool:
        return self._cache.still_has((), files)

    @noted
    def _recording(self, run: str) -> str | None:
        return self._recordings.digest(run)

    @noted
    def lab_digest(self, name: str) -> str:
        """Taken as the page is made, since a lab may be saved while the build computes."""
        return digest_of(read_bytes(self._catalog.labs[name]))

    @noted
    def _call(self, kind: str, name: str) -> str | None:
        calls: Mapping[str, Any] = getattr(self._course, kind)
        # As text, since 1 and 1.0 are equal and are yet different parameters.
        return repr(vars(calls[name])) if name in calls else None
