"""One build of a course: load, parse, check, compute, resolve, write.

A site generator calls `build`, hands in its own pages through `written_page`, and frames them all.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from blockbook.checks.content import TextRules, check_page, may_have_faults
from blockbook.checks.runner import check_course, check_lesson, check_lessons
from blockbook.compute.cache import Cache
from blockbook.compute.claims import check_claim, claim_wants, fill_claims
from blockbook.compute.engine import Computed
from blockbook.compute.inputs import Inputs, Want
from blockbook.compute.jobs import relative_path
from blockbook.document.nodes import Comment, Heading, Markup, Parent, Prose
from blockbook.document.numbering import Numbering
from blockbook.document.tree import find, rewrite
from blockbook.editing.drafts.locating import errors_in_sources, in_sources
from blockbook.editing.preview import as_imported
from blockbook.findings import CourseError, Finding, errors_in, show
from blockbook.format.addresses import IMAGE_DIR, lab_address, module_address
from blockbook.format.codebase import Module
from blockbook.format.course import Course
from blockbook.format.files import visible_files
from blockbook.format.labs import read_lab
from blockbook.format.lesson import LESSON_DIR, Lesson
from blockbook.format.loading import load_course
from blockbook.format.lookup import Catalog, Lookup
from blockbook.format.model import Block
from blockbook.format.names import from_system
from blockbook.format.withholding import without_drafts
from blockbook.incremental import Recipe, lesson_recipe, make_pages, read_changed, remembered_page
from blockbook.output import Output
from blockbook.passes.answers import shown_claims, withhold_answers
from blockbook.passes.book.offer import offer_book
from blockbook.passes.cells import add_outputs
from blockbook.passes.claims import mark_claims
from blockbook.passes.figures import add_figures
from blockbook.passes.footnotes import place_footnotes
from blockbook.passes.links import resolve_names
from blockbook.passes.references import number_sections, resolve_references
from blockbook.passes.sections import add_further_reading, add_relations, draft_notice, lesson_tree
from blockbook.passes.self_checks import add_self_checks
from blockbook.passes.tables import fill_tables, table_wants
from blockbook.passes.written_pages import written_tree
from blockbook.project import Project
from blockbook.turns import Steps
from blockbook.words import words_for
from blockbook.writers import indexes
from blockbook.writers.data import download_files
from blockbook.writers.page import Page, lesson_page, plain_page
from blockbook.writers.script_tables import table_files
from blockbook.writers.search import lesson_passages
from blockbook.writers.templating import render
from blockbook.writers.twins import twin_files

MAP_MARKER = "<!-- blockbook:map -->"


@dataclass(frozen=True)
class Built:
    catalog: Catalog
    pages: dict[str, Page]
    findings: list[Finding]


def build(project: Project, docs: Mapping[str, Path] | None, cache: Cache, output: Output) -> Built:
    """Raises CourseError, with all findings, if one of them is an error."""
    course = published_course(project, cache)
    catalog = Catalog(course, docs)
    findings = check_course(catalog)
    if errors_in(findings):
        findings += check_lessons(catalog, course.lessons)
        raise CourseError(*in_sources(course, findings))
    with errors_in_sources(course):
        made, found = make_pages([*_recipes(catalog)], catalog, cache, output)
    if errors_in(findings := in_sources(course, findings + found)):
        raise CourseError(*findings)
    pages = {page.address: page for page in made}
    pages |= {page.address: page for page in indexes.index_pages(catalog, pages)}
    if project.publishes_all:
        modules, _ = make_pages([*_module_recipes(catalog, made)], catalog, cache, output)
        pages |= {page.address: page for page in modules}
    return Built(catalog, pages, findings)


def published_course(project: Project, cache: Cache) -> Course:
    """The lessons as their sources have them now. Only a preview has the drafts."""
    course = load_course(project, read_all=partial(read_changed, cache), memo=cache.memo)
    if course.has_sources:
        course = as_imported(course, cache)
    return course if project.is_preview else without_drafts(course)


def _lesson(lesson: Lesson, inputs: Inputs) -> Steps[Page]:
    tree, findings = yield from resolved_lesson(lesson, inputs)
    yield
    passages = lesson_passages(tree)
    yield
    page = lesson_page(inputs.project, lesson, tree, passages)
    yield
    twins = twin_files(lesson, tree, inputs.former_scopes())
    return replace(page, files=page.files | twins, findings=findings)


def resolved_lesson(lesson: Lesson, inputs: Inputs) -> Steps[tuple[Parent, list[Finding]]]:
    """The tree that every writer starts from. At each `yield`, other lessons may take a turn."""
    blocks = lesson.blocks
    yield
    for block in blocks:
        lesson.prose(block.shown_text)
    yield
    findings, claims = yield from check_lesson(lesson, inputs)
    if errors_in(findings):
        raise CourseError(*findings)
    figures = inputs.attached.figures(lesson)
    wants = [
        Want("figure", name, lesson.finding("compute", it, (), "", "")) for it, name in figures
    ]
    wants += *table_wants(lesson, inputs), *claim_wants(lesson, inputs, claims)
    computed = inputs.computed(wants)
    yield
    findings += (finding for claim in claims for finding in check_claim(lesson, claim, computed))
    findings += _check_captions(lesson, figures, inputs, computed)
    if errors_in(findings):
        raise CourseError(*findings)
    yield
    claims = shown_claims(fill_claims(lesson, claims, inputs, computed), lesson, inputs.project)
    tree = lesson_tree(lesson, words_for(inputs.project.language))
    tree = number_sections(tree)
    tree, lacking = add_outputs(tree, lesson, inputs, computed)
    tree = add_figures(tree, lesson, inputs, computed)
    tree = fill_tables(tree, lesson, inputs, computed)
    yield
    tree = mark_claims(tree, lesson, claims, inputs, computed)
    if any(computed.plan.controls.values()):
        from blockbook.passes.controls import add_settings  # Most builds are spared the import.

        tree = add_settings(tree, lesson, claims, inputs, computed)
    yield
    tree = resolve_names(tree, inputs)
    tree = resolve_references(tree, inputs)
    yield
    tree = add_self_checks(tree, lesson, inputs, computed)
    tree = withhold_answers(tree, lesson, inputs.project)
    tree = add_further_reading(tree, inputs)
    tree = place_footnotes(tree)
    return add_relations(tree, lesson, inputs), findings + lacking


def _lab(name: str, file: Path, inputs: Inputs) -> Page:
    from blockbook.passes.labs import lab_tree  # Most builds make no lab anew.
    from blockbook.writers import notebooks

    project, title = inputs.project, inputs.lab_title(name) or name
    inputs.lab_digest(name)  # Asking makes the cached page depend on the lab's file.
    computed = inputs.computed([Want("lab", name, Finding("compute", file, "", ""))])
    [(job, result)] = computed.results.items()
    cells = read_lab(file)
    tree, lacking = lab_tree(file, title, cells, result.value, words_for(project.language))
    tree, findings = _resolved_page(tree, file, inputs)
    download, needs = lab_address(name, ".ipynb"), notebooks.requirements(result)
    offer = Markup(render(project, "lab_offer.html", inputs.origin, download=download, needs=needs))
    first = next(it for it in find(tree, Heading) if it.level == 1)
    tree = rewrite(tree, Heading, lambda it: [it, offer] if it is first else [it])
    page = plain_page(project, "lab", inputs.origin, title, tree)
    notebook = notebooks.notebook_for_download(project, job, result, cells, inputs.macros())
    files = page.files | download_files(download, notebook)
    return replace(page, files=files, findings=lacking + findings)


def written_page(
    built: Built, cache: Cache, address: str, source: Path, title: str, html: str
) -> Page:
    """From what Python-Markdown has made of a page under docs/."""

    def make(lookup: Lookup) -> Page:
        tree = written_tree(html, words_for(lookup.project.language))
        tree, findings = _resolved_page(tree, source, lookup)
        course_map = partial(indexes.course_map, built.catalog, built.pages, address)
        tree = rewrite(tree, Comment, lambda it: [course_map()] if it.text == MAP_MARKER else [])
        if address == "index.html" and lookup.project.book:
            tree = offer_book(tree, lookup.project)
        page = plain_page(lookup.project, "written", address, title, tree)
        return replace(page, findings=findings)

    lookup = Lookup(built.catalog, address)
    # The map is drawn from all pages, and the offer of a book from the settings.
    if MAP_MARKER in html or address == "index.html":
        return make(lookup)
    return remembered_page(cache, lookup, f"{title}\n{html}", make)


def _resolved_page(tree: Prose, source: Path, lookup: Lookup) -> tuple[Prose, list[Finding]]:
    """The checks and passes of a page that is no lesson."""
    if lookup.is_draft_page():
        notice = draft_notice(words_for(lookup.project.language))
        tree = replace(tree, children=[notice, *tree.children])
    numbering = Numbering()
    numbered = numbering.numbered(tree)
    findings = [*check_page(tree, source, lookup, numbering)]
    numbered = resolve_references(resolve_names(numbered, lookup), lookup, numbering.labels)
    return place_footnotes(numbered), findings


def check_anchors(catalog: Catalog, pages: Mapping[str, Page]) -> Iterator[Finding]:
    """Links into hand-written pages and labs, whose anchors are known only once all are made."""
    files = {
        lesson.address: catalog.course.source_file(lesson) for lesson in catalog.course.lessons
    }
    for page in pages.values():
        for path, fragment, *_ in dict.fromkeys(page.open_links):
            if path in pages and fragment not in pages[path].anchors:
                source = files.get(page.address) or catalog.addresses.file(page.address)
                message = f"{path} has no anchor {show(fragment)}"
                yield Finding("dead-link", source, message, "Correct the link.")


def site_files(catalog: Catalog, pages: Mapping[str, Page]) -> dict[str, bytes | Path]:
    """What is drawn from all pages together."""
    course, project = catalog.course, catalog.course.project
    files: dict[str, bytes | Path] = {**table_files(catalog, pages)}
    # An imported image has been published, so its address outlives its last use. But one
    # that no page shows may belong to a draft, or to an answer that is hidden.
    is_guarded = course.drafts or any(lesson.hides_answers for lesson in course.lessons)
    for image in () if is_guarded else visible_files(project.blocks_dir / IMAGE_DIR, "*"):
        path = f"{LESSON_DIR}/{IMAGE_DIR}/{from_system(image.name)}"
        if (target := catalog.addresses.beside_lessons(path)) and target.is_image:
            files[path] = catalog.addresses.file(path)
    for page in pages.values():
        files |= page.files
        files.update((path, catalog.addresses.content(path)) for path in page.assets)
    return files


def _recipes(catalog: Catalog) -> Iterator[Recipe[Page]]:
    project = catalog.course.project
    for lesson in catalog.course.sequence:
        is_preview = project.is_preview and lesson.hides_answers
        yield lesson_recipe(lesson, _lesson)._replace(is_preview=is_preview)
    for name, file in catalog.labs.items():
        digest = f"{relative_path(file, project.root)} {project.site_url}"
        yield Recipe(lab_address(name), digest, partial(_lab, name, file))


def _module_recipes(catalog: Catalog, pages: list[Page]) -> Iterator[Recipe[Page]]:
    """For the modules that pages link to, and all that those import."""
    code, shown = catalog.course.code, {name for page in pages for name in page.modules}
    for module in code.closure(shown):
        if module.source.strip() or module.name in shown:
            found = filter(None, map(code.module, sorted(code.imports(module))))
            imported = [it for it in found if it.source.strip() and it is not module]
            digest = " ".join([module.digest, *(it.name for it in imported)])
            yield Recipe(module_address(module.name), digest, partial(_module, module, imported))


def _module(module: Module, imported: list[Module], inputs: Inputs) -> Page:
    return indexes.module_page(inputs.project, module, imported)


def _check_captions(
    lesson: Lesson, figures: list[tuple[Block, str]], lookup: Lookup, computed: Computed
) -> Iterator[Finding]:
    """Those that figure functions write are held to the same rules as the text."""
    for block, name in figures:
        states = computed.results[computed.plan.figures[name]].value
        captions = [lesson.prose(it["caption"]) for it in states if may_have_faults(it["caption"])]
        if not captions:
            continue
        rules = TextRules.for_outputs(lesson, lookup)
        for fault in (fault for it in captions for fault in rules.caption_faults(it)):
            message = f"in the computed caption of {name}, {fault.message}"
            yield lesson.placed(fault._replace(message=message), block, ())
