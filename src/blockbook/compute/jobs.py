"""The units of computation, and their cache keys. Nothing here imports the course's code."""

import hashlib
import json
import os
import platform
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from blockbook.findings import Finding
from blockbook.format.bindings import Call
from blockbook.format.codebase import Module, imported_names, parse_python
from blockbook.format.course import Course
from blockbook.format.model import content_hash

Kind = Literal["run", "figure", "lab"]
_WORKER_MODULES: dict[Kind, list[str]] = {
    "run": ["run"],
    "figure": ["figure"],
    "lab": ["lab", "figure"],
}
_DRAWING_IMPORTS = {"matplotlib", "noto_cjk_sans_otc"}


@dataclass(eq=False)
class Job:
    kind: Kind
    name: str
    function: str
    params: dict[str, Any]
    seed: int | None
    modules: list[Module]
    imports: set[str]
    # Where a failure is reported: the first place that needs this job.
    blame: Finding
    inputs: list["RunJobs"] = field(default_factory=list)

    @property
    def label(self) -> str:
        return f"{self.kind} {self.name}" + ("" if self.seed is None else f", seed {self.seed}")

    @property
    def needs(self) -> list["Job"]:
        return [job for run in self.inputs for job in run.jobs]

    @property
    def code_digest(self) -> str:
        return content_hash(json.dumps({module.name: module.digest for module in self.modules}))

    def key(self, input_digests: list[list[str]]) -> str:
        """Inputs count by their values, so a run that comes out the same redraws nothing."""
        shape = [run.is_seeded for run in self.inputs]
        tool = [_worker_digest(self.kind), platform.python_version()]
        parts = [
            self.kind,
            self.function,
            self.params,
            self.seed,
            self.code_digest,
            input_digests,
            shape,
            tool,
        ]
        return content_hash(json.dumps(parts))[:32]


@dataclass(frozen=True)
class RunJobs:
    jobs: list[Job]
    is_seeded: bool


@cache
def _worker_digest(kind: Kind) -> str:
    folder = Path(__file__).with_name("worker")
    names = ["__main__", "isolation", *_WORKER_MODULES[kind]]
    return hashlib.sha256(b"".join((folder / f"{it}.py").read_bytes() for it in names)).hexdigest()


class Plan:
    """The jobs that are wanted. Equal calls are one job, whoever names them."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.runs: dict[str, RunJobs] = {}
        self.figures: dict[str, Job] = {}
        self.labs: dict[str, Job] = {}
        self._jobs: dict[str, Job] = {}

    @property
    def jobs(self) -> list[Job]:
        """Each job comes after those that it needs."""
        return list(self._jobs.values())

    def want_run(self, name: str, blame: Finding) -> RunJobs:
        if name not in self.runs:
            run = self.course.runs[name]
            seeds: list[int | None] = [*run.seeds] or [None]
            jobs = [self._job("run", name, run, seed, blame) for seed in seeds]
            self.runs[name] = RunJobs(jobs, bool(run.seeds))
        return self.runs[name]

    def want_figure(self, name: str, blame: Finding) -> None:
        if name not in self.figures:
            self.figures[name] = self._job("figure", name, self.course.figures[name], None, blame)

    def want_lab(self, name: str, path: Path) -> None:
        source, tree = parse_python(path)
        names = imported_names(tree)
        params = {"source": source, "path": relative_path(path, self.course.project.root)}
        modules = self.course.code.closure(names)
        imports = self._libraries(modules, names)
        blame = Finding("compute", path, "", "")
        job = Job("lab", name, "", params, None, modules, imports, blame)
        self.labs[name] = self._jobs[job.label] = job

    def _job(self, kind: Kind, name: str, call: Call, seed: int | None, blame: Finding) -> Job:
        inputs = [self.want_run(run, blame) for run in call.runs]
        wiring = [(run.is_seeded, [id(job) for job in run.jobs]) for run in inputs]
        identity = json.dumps([kind, call.function, call.params, seed, wiring])
        if identity not in self._jobs:
            modules = self.course.code.closure({call.function})
            imports = self._libraries(modules, _DRAWING_IMPORTS if kind == "figure" else set())
            job = Job(kind, name, call.function, call.params, seed, modules, imports, blame, inputs)
            self._jobs[identity] = job
        return self._jobs[identity]

    def _libraries(self, modules: list[Module], more: frozenset[str] | set[str]) -> set[str]:
        names = set(more).union(*(module.imports for module in modules))
        ours = {self.course.project.package, *sys.stdlib_module_names}
        return {name for name in names if "." not in name and name not in ours}


def relative_path(path: Path, root: Path) -> str:
    return Path(os.path.relpath(path, root)).as_posix()
