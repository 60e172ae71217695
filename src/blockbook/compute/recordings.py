"""Recorded results: whether they still follow from the code, and keeping new ones.

Their key holds nothing of the machine, the libraries or Python's version, so all clones agree.
"""

import datetime
import json
import os
import platform
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from blockbook import limits
from blockbook.atomic import write_atomically
from blockbook.compute.cache import Cache, Result
from blockbook.compute.jobs import relative_path
from blockbook.findings import CourseError, Finding, show
from blockbook.format.controls import runs_behind
from blockbook.format.course import Course
from blockbook.format.files import visible_files
from blockbook.format.model import content_hash
from blockbook.format.names import from_system
from blockbook.format.results import Recording, read_recordings, recordings_text
from blockbook.git import ignored_by_git

_READS_DOCSTRINGS = re.compile(r"__doc__|getdoc|getsource")


class Recordings:
    def __init__(self, course: Course, cache: Cache) -> None:
        self._course, self._cache = course, cache
        self._files: dict[str, dict[int | None, Recording]] = {}
        self._keys: dict[str, str] = {}
        self._results: dict[tuple[str, int | None], Result] = {}

    def result(self, run: str, seed: int | None) -> Result:
        """Raises CourseError, with the command that mends it, unless the recording stands."""
        if (run, seed) not in self._results:
            self._results[run, seed] = self.as_result(self._standing(run, seed))
        return self._results[run, seed]

    def _standing(self, run: str, seed: int | None) -> Recording:
        recording, path = self._stored(run).get(seed), self._course.project.result_path(run)
        if recording is None:
            cause = "has not been recorded"
        elif recording.checksum != recording.true_checksum():
            cause = "has been edited since it was recorded"
        elif recording.key != self._key(run):
            cause = "was recorded with other code, parameters or inputs"
        elif changed := next(self._changed_files(recording), None):
            cause = f"was recorded with another {changed}"
        else:
            return recording
        what = f"the run {show(run)}" + ("" if seed is None or recording else f", seed {seed},")
        finding = Finding("stale-result", path, f"{what} {cause}", _mend(run))
        if not path.exists():
            where = "runs", run
            finding = replace(finding, file=self._course.declared_in[where], pointer=where)
        raise CourseError(finding)

    def digest(self, run: str) -> str | None:
        """Of its file, as that was before anything was read from it."""
        return self._cache.fingerprint(str(self._course.project.result_path(run).absolute()))

    def as_result(self, it: Recording) -> Result:
        files = tuple((name, self._cache.fingerprint(name)) for name in it.files)
        digest = content_hash(json.dumps(it.value))
        return Result(it.value, digest, it.versions, it.key, (), files, (it.date, it.device))

    def made(
        self, run: str, seed: int | None, entry: dict[str, Any], inputs: list[Result]
    ) -> Recording:
        """From a worker's answer. `inputs` are the results of all the runs behind it."""
        seen = dict(pair for it in inputs for pair in it.files) | entry["files"]
        in_key = self._code_files(run)
        files = {
            name: it
            for name, it in sorted(seen.items())
            if name not in in_key and self._is_data(name, it)
        }
        if odd := next((name for name in files if from_system(name) != name), None):
            message = f"the run {show(run)} reads {from_system(odd)}, whose name is not UTF-8"
            path = self._course.project.result_path(run)
            raise CourseError(Finding("unreadable", path, message, "Rename that file."))
        outside = [name for name in files if name.startswith("../")]
        ignored = ignored_by_git(self._course.project.root, files.keys() - outside)
        recording = Recording(
            seed=seed,
            key=self._key(run),
            files=files,
            ignored=sorted([*outside, *ignored]),
            date=datetime.date.today().isoformat(),
            versions={"Python": platform.python_version(), **entry["versions"]},
            **entry["value"],
        )
        return recording.model_copy(update={"checksum": recording.true_checksum()})

    def keep(self, run: str, recording: Recording) -> None:
        """At once, so that an interruption loses only the jobs that are running."""
        path, seeds = self._course.project.result_path(run), self._seeds(run)
        try:
            stored = self._stored(run) | {recording.seed: recording}
        except CourseError:
            stored = {recording.seed: recording}
        text = recordings_text([stored[it] for it in seeds if it in stored])
        if len(text) > limits.FILE_BYTES:
            message = f"the result of {show(run)} is larger than {limits.FILE_BYTES // 2**20} MiB"
            raise CourseError(Finding("limit", path, message, "Return only what is shown."))
        write_atomically(path, text)
        self._files[run] = stored
        self._keys.clear()
        self._results.clear()

    def findings(self) -> Iterator[Finding]:
        course = self._course
        for run in (name for name, it in course.runs.items() if it.record):
            try:
                for seed in self._seeds(run):
                    self.result(run, seed)
            except CourseError as error:
                yield from error.findings
        for path in visible_files(course.project.results_dir, "*.json"):
            declared = course.runs.get(from_system(path.stem))
            if not (declared and declared.record):
                message = "no run with `record: true` has this name"
                yield Finding("stray-file", path, message, "Remove the file, or rename it.")

    def _seeds(self, run: str) -> list[int | None]:
        return self._course.runs[run].job_seeds

    def _stored(self, run: str) -> dict[int | None, Recording]:
        if run not in self._files:
            path = self._course.project.result_path(run)
            try:
                self._files[run] = read_recordings(path) if path.exists() else {}
            except CourseError as error:
                damage = replace(error.findings[0], code="stale-result", mend=_mend(run))
                raise CourseError(damage) from None
        return self._files[run]

    def _key(self, name: str) -> str:
        if name not in self._keys:
            run = self._course.runs[name]
            codebase = self._course.code
            modules = codebase.closure({run.module})
            has_docstrings = any(_READS_DOCSTRINGS.search(it.source) for it in modules)
            code = {it.name: codebase.portable_digest(it, has_docstrings) for it in modules}
            parts = [run.function, run.params, code, [*map(self._identity, run.runs)]]
            self._keys[name] = content_hash(json.dumps(parts))[:32]
        return self._keys[name]

    def _identity(self, run: str) -> object:
        """An input that each build computes may differ in its last digits, so its key stands in."""
        if self._course.runs[run].record:
            return [(seed, self.result(run, seed).digest) for seed in self._seeds(run)]
        return self._key(run), self._seeds(run)

    def _changed_files(self, recording: Recording) -> Iterator[str]:
        for name, recorded in recording.files.items():
            now = self._cache.fingerprint(name)
            if now != recorded and (now is not None or name not in recording.ignored):
                yield name.rstrip("/*")

    def _code_files(self, name: str) -> set[str]:
        """Those that count by their syntax. A script that the run only starts counts as data."""
        course = self._course
        runs = [name, *runs_behind(course.runs[name], course.runs)]
        modules = course.code.closure({course.runs[it].module for it in runs})
        return {relative_path(it.path, course.project.root) for it in modules}

    def _is_data(self, name: str, state: str | None) -> bool:
        """The rest is this machine's: its Python, its libraries and its downloads."""
        path, root = self._cache.data.path_of(name), self._cache.data.root
        parts = PurePosixPath(name).parts
        if name.startswith("/") or ":" in parts[0] or (state or "").startswith("folder"):
            return False
        is_hidden = any(it.startswith(".") and it != ".." for it in parts)
        # The course itself may lie in the folder of a virtual environment.
        folders = (it for it in path.parents if not root.is_relative_to(os.path.normpath(it)))
        is_installed = any((it / "pyvenv.cfg").exists() for it in folders)
        return not (is_hidden or is_installed or (parts[0] == ".." and state is None))


def _mend(run: str) -> str:
    return f"Record it with `blockbook run {run}`, and commit blocks/results."
