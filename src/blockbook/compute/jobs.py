"""The units of computation, and their cache keys. Nothing here imports the course's code."""

import hashlib
import json
import os
import platform
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from blockbook.findings import Finding
from blockbook.format.codebase import Codebase, Module
from blockbook.format.model import content_hash

Kind = Literal["run", "recorded", "figure", "lab", "cells", "run_sweep", "figure_sweep"]
_WORKER_MODULES: dict[Kind, set[str]] = {
    "run": set(),
    "recorded": {"recorded"},
    "figure": {"figure"},
    "lab": {"lab", "figure"},
    "cells": {"cells", "shell", "variables", "figure"},
    # A sweep is one job that calls a function at every setting of a figure's controls.
    "run_sweep": {"run_sweep"},
    "figure_sweep": {"figure_sweep", "run_sweep", "figure"},
}
_DRAWING_IMPORTS = {"matplotlib", "noto_cjk_sans_otc"}
# Slow to import, and known to survive a fork. Any other library is imported by each job.
_PRELOADED = {"numpy", "torch", "torchvision", "scipy", "sklearn", "pandas", "matplotlib"}
# The first use of any of these takes a second or two to import it.
_NEED_DYNAMO = ("optim", "flop_counter", '"meta"')


@dataclass
class Code:
    """What importing some names would run. The jobs of one module share it."""

    codebase: Codebase
    names: frozenset[str]
    package: str | None

    @cached_property
    def modules(self) -> list[Module]:
        return self.codebase.closure(self.names)

    @cached_property
    def libraries(self) -> set[str]:
        names = self.names.union(*map(self.codebase.imports, self.modules))
        return {it for it in names if "." not in it} - {self.package, *sys.stdlib_module_names}

    @cached_property
    def syntax_digest(self) -> str:
        digests = {it.name: self.codebase.syntax_digest(it) for it in self.modules}
        return content_hash(json.dumps(digests))

    @cached_property
    def preloads(self) -> set[str]:
        """Only libraries that the code is sure to load, since the result will depend on them."""
        return _preloads(self.codebase.closure(self.names, at_top=True))


def _preloads(modules: list[Module]) -> set[str]:
    names = _PRELOADED & set().union(*(module.top_imports for module in modules))
    if "torch" in names:
        names.discard("numpy")  # torch loads it, and one template serves both cases.
        if any(word in module.source for module in modules for word in _NEED_DYNAMO):
            names.add("torch._dynamo")
    return names


@dataclass(eq=False)
class Job:
    kind: Kind
    name: str
    function: str
    params: dict[str, Any]
    seed: int | None
    code: Code
    # Where a failure is reported: the first place that needs this job.
    blame: Finding
    inputs: list["RunJobs"] = field(default_factory=list)
    # The own code of a lab, or of a lesson's cells.
    script: Module | None = None
    # Where the failure of each of a lesson's cells is reported.
    cell_blames: list[Finding] = field(default_factory=list)

    @property
    def label(self) -> str:
        kind = "run" if self.kind == "recorded" else self.kind.removesuffix("_sweep")
        return f"{kind} {self.name}" + ("" if self.seed is None else f", seed {self.seed}")

    @property
    def draws(self) -> bool:
        return self.kind in ("figure", "figure_sweep")

    @property
    def needs(self) -> list["Job"]:
        return [job for run in self.inputs for job in run.jobs]

    @property
    def ancestors(self) -> set["Job"]:
        return {it for need in self.needs for it in (need, *need.ancestors)}

    @property
    def modules(self) -> list[Module]:
        return self.code.modules

    @property
    def imports(self) -> set[str]:
        return self.code.libraries | (_DRAWING_IMPORTS if self.draws else set())

    @property
    def preloads(self) -> tuple[str, ...]:
        """What its template imports. A lab's code runs in a kernel that starts afresh."""
        if self.kind in ("run", "recorded", "run_sweep"):
            return tuple(sorted(self.code.preloads))
        more = set() if self.kind == "lab" else self.code.preloads
        if self.script and self.kind == "cells":
            more = more | _preloads([self.script])
        worker = f"{__package__}.worker.{self.kind.removesuffix('_sweep')}"
        return (worker, *sorted(more - {"numpy", "matplotlib"}))

    @property
    def texts(self) -> list[str]:
        """The strings outside its modules that may name files."""
        return list(self.script.texts if self.script else _strings(self.params))

    def key(self, input_digests: list[list[str]]) -> str:
        """Inputs count by their values, so a run that comes out the same redraws nothing."""
        shape = [run.is_seeded for run in self.inputs]
        tool = [_worker_digest(self.kind), platform.python_version()]
        call = [self.kind, self.function, self.params, self.seed]
        parts = [*call, self.code.syntax_digest, input_digests, shape, tool]
        return content_hash(json.dumps(parts))[:32]


@dataclass(frozen=True)
class RunJobs:
    jobs: list[Job]
    is_seeded: bool


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _strings(item)


@cache
def _worker_digest(kind: Kind) -> str:
    others = set().union(*_WORKER_MODULES.values()) - _WORKER_MODULES[kind]
    files = sorted(Path(__file__).with_name("worker").rglob("*.py"))
    sources = (file.read_bytes() for file in files if file.stem not in others)
    return hashlib.sha256(b"".join(sources)).hexdigest()


def relative_path(path: Path, root: Path) -> str:
    return Path(os.path.relpath(path, root)).as_posix()
