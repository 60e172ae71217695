"""Getting every job's result: from the cache where possible, else from workers."""

from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from graphlib import TopologicalSorter
from typing import Any

from blockbook.compute.cache import Cache, Result
from blockbook.compute.jobs import Job, Plan, RunJobs, relative_path
from blockbook.compute.progress import Progress
from blockbook.compute.sandbox import Pool, Reply
from blockbook.findings import CourseError, Finding


@dataclass
class Computed:
    plan: Plan
    results: dict[Job, Result] = field(default_factory=dict)
    # The jobs that were not in the cache.
    performed: list[Job] = field(default_factory=list)

    def value(self, run: RunJobs) -> Any:
        """What a function is given for a run: its result, or a list with one for each seed."""
        values = [self.results[job].value for job in run.jobs]
        return values if run.is_seeded else values[0]


def compute(plan: Plan, cache: Cache, *, force: bool = False) -> Computed:
    computed = Computed(plan)
    order = TopologicalSorter({job: job.needs for job in plan.jobs})
    order.prepare()
    running: dict[Future[Reply], tuple[Job, str]] = {}
    with Pool(plan.course.project) as pool, closing(Progress(len(plan.jobs))) as progress:
        while order.is_active():
            ready = order.get_ready()
            # Labs are long and come last in the plan, where they would leave cores idle.
            for job in sorted(ready, key=lambda job: job.kind != "lab"):
                key = job.key(
                    [[computed.results[it].digest for it in run.jobs] for run in job.inputs]
                )
                if result := None if force else cache.get(key):
                    computed.results[job] = result
                    order.done(job)
                else:
                    running[pool.submit(_request(job, computed))] = job, key
            if ready:
                continue
            progress.show(len(computed.results), next(iter(running.values()))[0].label)
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                job, key = running.pop(future)
                computed.results[job] = cache.put(key, _entry(job, future.result()))
                computed.performed.append(job)
                order.done(job)
    return computed


def _request(job: Job, computed: Computed) -> dict[str, Any]:
    project = computed.plan.course.project
    return {
        "kind": job.kind,
        "function": job.function,
        "params": job.params,
        "seed": job.seed,
        "inputs": [computed.value(run) for run in job.inputs],
        "root": str(project.root.resolve()),
        "package": project.package,
        "imports": sorted(job.imports),
        "modules": {
            module.name: {"path": relative_path(module.path, project.root), "source": module.source}
            for module in job.modules
        },
    }


def _entry(job: Job, reply: Reply) -> dict[str, Any]:
    if "error" in reply:
        raise CourseError(_failure(job, reply))
    entry: dict[str, Any] = reply["entry"]
    return entry


def _failure(job: Job, reply: Reply) -> Finding:
    mend = reply.get("mend", f"Correct the code, and try it with `blockbook run {job.name}`.")
    what = f"{job.label} ({job.function})" if job.function else job.label
    return replace(job.blame, message=f"{what} failed: {reply['error']}", mend=mend)
