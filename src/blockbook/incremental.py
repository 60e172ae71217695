"""Doing only the work that an edit has made necessary, and sharing it among processes.

One rule serves every page: it stands while its source, the tool and its `Lookup`'s answers do.
"""

import pickle
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar, cast

from blockbook.compute.cache import Cache, Result
from blockbook.compute.engine import compute
from blockbook.compute.inputs import Inputs, NotComputedError, Used, Want, plan_for
from blockbook.compute.jobs import relative_path
from blockbook.diagrams.drawing import GAVE_UP
from blockbook.digests import digest_of
from blockbook.findings import CourseError, Finding, errors_in
from blockbook.format.files import read_bytes
from blockbook.format.lesson import Lesson
from blockbook.format.loading import Loaded, Task, read_file, reading_pool
from blockbook.format.lookup import Catalog, Lookup
from blockbook.output import Output
from blockbook.pool import Pool
from blockbook.project import Project
from blockbook.turns import Steps, in_turns
from blockbook.writers.page import Page

# A real lesson takes long enough that so few are worth sharing among processes.
_FEWEST_SHARED = 12


def read_changed(cache: Cache, tasks: list[Task]) -> list[Loaded]:
    """For `load_course`: a file is parsed again only if its bytes have changed."""
    earlier, table = cache.load("files") or {}, dict[str, tuple[str, bytes]]()
    loaded: dict[int, Loaded] = {}
    for index, (path, _) in enumerate(tasks):
        if (entry := earlier.get(str(path))) and entry[0] == _digest_now(path):
            table[str(path)], loaded[index] = entry, pickle.loads(entry[1])
    if changed := [index for index in range(len(tasks)) if index not in loaded]:
        with reading_pool(tasks) as pool:
            for index, entry in zip(changed, pool.map(_read, changed), strict=True):
                table[str(tasks[index][0])], loaded[index] = entry, pickle.loads(entry[1])
        cache.store("files", table)
    return [loaded[index] for index in range(len(tasks))]


def _digest_now(path: Path) -> str | None:
    try:
        return digest_of(read_bytes(path))
    except CourseError:
        return None


def _read(tasks: list[Task], index: int) -> tuple[str, bytes]:
    loaded = read_file(tasks[index])
    return loaded.digest, pickle.dumps(loaded)


class Made(Protocol):
    """A page, or a lesson for a book."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    files: dict[str, bytes]
    findings: list[Finding]


M = TypeVar("M", bound=Made)


class Recipe(NamedTuple, Generic[M]):
    address: str
    # Of all that `make` uses besides its inputs.
    digest: str
    make: Callable[[Inputs], M | Steps[M]]
    lesson: Lesson | None = None
    # Whether this is a version that only `serve` shows. It is cached beside the published one.
    is_preview: bool = False
    asks: type[Inputs] = Inputs


def lesson_recipe(lesson: Lesson, make: Callable[[Lesson, Inputs], Steps[M]]) -> Recipe[M]:
    digest = f"{lesson.digest} {lesson.path.name}"
    return Recipe(lesson.address, digest, partial(make, lesson), lesson)


@dataclass
class _Outcome:
    used: Used
    findings: list[Finding]
    # Without its files, which are a part of their own since a site mostly has them already.
    page: Any = None
    digests: dict[str, str] = field(default_factory=dict)
    wants: list[Want] = field(default_factory=list)


@dataclass
class _Work:
    catalog: Catalog
    cache: Cache
    output: Output | None
    recipes: list[Recipe[Any]]
    outcomes: dict[int, _Outcome] = field(default_factory=dict)
    fresh: dict[str, Result] = field(default_factory=dict)

    def key(self, recipe: Recipe[Any]) -> object:
        return _key(recipe.digest, self.catalog.course.project)

    def inputs(self, recipe: Recipe[Any]) -> Inputs:
        return recipe.asks(self.catalog, recipe.address, recipe.lesson, self.cache, self.fresh)


def make_pages(
    recipes: list[Recipe[M]],
    catalog: Catalog,
    cache: Cache,
    output: Output | None = None,
) -> tuple[list[M], list[Finding]]:
    """The pages that have no error, and all findings. Their files go straight to `output`."""
    work = _Work(catalog, cache, output, recipes)
    work.outcomes = outcomes = dict(_still_right(work))
    waiting = [
        index
        for index in range(len(recipes))
        if index not in outcomes
        or (output and not all(map(output.has, outcomes[index].digests.items())))
    ]
    while waiting:
        with Pool(work) as pool:
            made = pool.map_batches(_produce, waiting, _FEWEST_SHARED)
            for index, pickled in zip(waiting, made, strict=True):
                outcomes[index] = pickle.loads(pickled)
                outcomes[index].used.tell(cache)
        # Nothing is trained for a course that has an error.
        is_sound = not any(errors_in(it.findings) for it in outcomes.values())
        waiting = [index for index in waiting if outcomes[index].wants and is_sound]
        if waiting:
            plan = plan_for(catalog.course, [want for it in waiting for want in outcomes[it].wants])
            work.fresh = {it.key: it for it in compute(plan, cache).results.values()}
    for index, outcome in outcomes.items():
        if output:
            output.declare(outcome.digests)
        cache.keep(_entry_name(recipes[index]))
    root, ordered = catalog.course.project.root, [outcomes[it] for it in range(len(recipes))]
    findings = [replace(it, file=root / it.file) for outcome in ordered for it in outcome.findings]
    return [outcome.page for outcome in ordered if outcome.page], findings


def remembered_page(
    cache: Cache, lookup: Lookup, text: str, make: Callable[[Lookup], Page]
) -> Page:
    """By the same rule, for a page that is made of a text which others hand over one at a time."""
    name = f"written-{digest_of(lookup.origin.encode())}"
    key = _key(digest_of(text.encode()), lookup.project)
    earlier_key, answers, page = cache.load(name) or (None, {}, None)
    if earlier_key == key and lookup.would_answer(answers):
        return cast(Page, page)
    made = make(lookup)
    if not made.findings:  # Those have lines, which the text does not decide.
        cache.store(name, (key, lookup.answers, made))
    return made


def _key(digest: str, project: Project) -> object:
    return digest, project.package, project.language, project.publishes_all


def _still_right(work: _Work) -> Iterator[tuple[int, _Outcome]]:
    for index, recipe in enumerate(work.recipes):
        key, answers, pickled = work.cache.load(_entry_name(recipe)) or (None, {}, b"")
        if key == work.key(recipe) and work.inputs(recipe).would_answer(answers):
            yield index, pickle.loads(pickled)


def _produce(work: _Work, indices: list[int]) -> list[bytes]:
    """Each page's outcome, pickled once for both the cache and the process that waits."""
    made = {it: kept for it in indices if (kept := _with_cached_files(work, it))}
    recipes = {it: work.recipes[it] for it in indices if it not in made}
    inputs = {index: work.inputs(it) for index, it in recipes.items()}
    tasks = {index: _make(it, inputs[index]) for index, it in recipes.items()}
    made |= in_turns(tasks, lambda index: _may_wait(recipes[index].lesson))
    pickled = {index: pickle.dumps(outcome) for index, (outcome, _) in made.items()}
    for index, recipe in recipes.items():
        outcome, files = made[index]
        if outcome.page and not any(GAVE_UP in it.message for it in outcome.findings):
            entry = work.key(recipe), inputs[index].answers, pickled[index]
            work.cache.store(_entry_name(recipe), entry, (outcome.digests, files))
    for outcome, files in made.values():
        for path, data in files.items():
            assert work.output
            work.output.stage(path, data, outcome.digests[path])
    return [pickled[it] for it in indices]


def _may_wait(lesson: Lesson | None) -> bool:
    """Whoever quotes a filled one would see its numbers."""
    return lesson is not None and lesson.is_short and not lesson.is_filled


def _with_cached_files(work: _Work, index: int) -> tuple[_Outcome, dict[str, bytes]] | None:
    """For a page that is still right, of which the site lacks a file."""
    if not ((outcome := work.outcomes.get(index)) and outcome.page):
        return None
    digests, files = work.cache.load(_entry_name(work.recipes[index]), 1) or (None, {})
    return (outcome, files) if digests == outcome.digests else None


def _make(recipe: Recipe[Any], inputs: Inputs) -> Steps[tuple[_Outcome, dict[str, bytes]]]:
    outcome, files = _Outcome(inputs.used, []), {}
    try:
        begun = recipe.make(inputs)
        page = (yield from begun) if isinstance(begun, Generator) else begun
        files, findings = page.files, page.findings
        outcome.page = replace(page, files={}, findings=[])
        outcome.digests = {path: digest_of(data) for path, data in files.items()}
    except NotComputedError as error:
        outcome.wants, findings = error.wants, []
    except CourseError as error:
        findings = [*error.findings]
    if recipe.lesson:
        recipe.lesson.release()
    # The cache may be copied with its course.
    root = inputs.project.root
    outcome.findings = [replace(it, file=Path(relative_path(it.file, root))) for it in findings]
    return outcome, files


def _entry_name(recipe: Recipe[Any]) -> str:
    """By address, so that a new version of a page replaces the old one."""
    kind = "page" if recipe.asks is Inputs else "printed"
    name = f"{kind}-{digest_of(recipe.address.encode())}"
    return f"{name}-preview" if recipe.is_preview else name
