"""The MkDocs plugin: public hooks only, each handing over to the layers below."""

import shutil
import tempfile
from html import unescape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from filelock import FileLock, Timeout
from jinja2 import Environment
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from blockbook import garbage

with garbage.importing():
    from blockbook.build import MAP_MARKER, build, check_anchors, site_files, written_page
    from blockbook.compute.cache import Cache
    from blockbook.format.addresses import PRIVATE_FILE, lab_address
    from blockbook.format.draft_pages import is_draft_page
    from blockbook.memo import Memo
    from blockbook.output import Output
    from blockbook.project import DEFAULT_SOURCE_DIR, DEFAULT_TIMEOUT, Project
    from blockbook.site.conversions import Conversions
    from blockbook.site.defaults import apply_defaults, has_own_markdown, is_stock, language
    from blockbook.site.frame import Frame
    from blockbook.site.pages import GeneratedPage, source_name, withheld_file
    from blockbook.site.reporting import abort_if_environmental, log, reported, stop_on_errors
    from blockbook.site.watching import Watcher
    from blockbook.writers.llms import LLMS_FILE, llms_text

if TYPE_CHECKING:
    from blockbook.site.serving import LiveSite


class BlockbookConfig(base.Config):
    package = config_options.Optional(config_options.Type(str))
    source_dir = config_options.Type(str, default=DEFAULT_SOURCE_DIR)
    timeout = config_options.Type((int, float), default=DEFAULT_TIMEOUT)
    publish = config_options.Choice(("shown", "all"), default="shown")
    book = config_options.Type(bool, default=False)


class BlockbookPlugin(BasePlugin[BlockbookConfig]):
    def __init__(self) -> None:
        self._command, self._is_dirty, self._is_built = "", False, False
        self._lock: FileLock | None = None
        self._watcher = Watcher()
        self._live: LiveSite | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._command, self._is_dirty = command, dirty
        # No hook is told whether there will be later builds, which `--no-livereload` rules out.
        if (context := click.get_current_context(silent=True)) and context.params.get("livereload"):
            from blockbook.site.serving import LiveSite

            self._live = LiveSite(self._finish)

    def on_config(self, config: MkDocsConfig) -> None:
        self._mkdocs, self._project = config, (project := self._project_of(config))
        watched = [
            project.blocks_dir,
            project.lessons_dir,
            *([project.source_dir / project.package] if project.package else []),
        ]
        config.watch.extend(map(str, watched))
        if _is_served(config):
            inherited = map(str, project.root.glob("*.y*ml"))
            own = config.docs_dir, config.config_file_path, config.theme.custom_dir
            self._watcher.follow([*filter(None, own), *inherited, *config.watch])
        if self._live:
            self._live.language = project.language
        self._is_stock_markdown = is_stock(config) and not has_own_markdown(config)
        apply_defaults(config)
        with reported():
            self._output = Output(project, Path(config.site_dir), is_dirty=self._is_dirty)
        # `--strict` fails only after the last hook, so a command's site waits for its end.
        self._waits = self._command in ("build", "gh-deploy") and not _is_served(config)
        self._take_turn()
        self._cache, config.site_dir = Cache(project), str(self._output.staging)
        self._output.recall(self._cache, is_shared=not is_stock(config))
        garbage.pause()

    @event_priority(100)
    def on_serve(self, server: Any, *, config: MkDocsConfig, builder: Any) -> None:
        self._watcher.take_over(server)
        if self._live:
            self._live.take_over(server)

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        docs = _take_docs(files, config, self._project)
        with reported():
            self._built = build(self._project, docs, self._cache, self._output)
        stop_on_errors(self._built.findings)
        if self._project.book == "made":
            self._add_book(config)
        self._pages = dict(self._built.pages)
        self._frame = Frame(config, files, self._built.catalog, self._output)
        for address in docs.keys() & {*self._pages, *self._output.declared}:
            if docs[address] not in self._built.catalog.labs.values():
                raise PluginError(
                    f"{docs[address]} is in the place of a generated file: rename it."
                )
        # Other plugins and templates see every page.
        named, for_all = repr(config.nav), not is_stock(config)
        for page in self._pages.values():
            if for_all or source_name(page.address) in named:
                self._frame.include(page)
        for address in self._built.catalog.withheld:
            if source_name(address) in named and not files.get_file_from_path(source_name(address)):
                files.append(withheld_file(address, config))

    def _add_book(self, config: MkDocsConfig) -> None:
        from blockbook.book import book_files, cover_of  # Most sites have none.

        with reported():
            files, findings = book_files(self._built.catalog, cover_of(config), self._cache)
        stop_on_errors(findings)
        self._output.add(files)

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav
        # Others' code may read anything as it converts a page.
        memo = self._cache.memo if self._is_stock_markdown else Memo()
        self._conversions = Conversions(memo, files, config)

    def on_page_markdown(
        self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self._conversions.still_to_convert(page, markdown)

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if isinstance(page, GeneratedPage):
            return html
        html = self._conversions.converted(page, html)
        address, title = page.file.dest_uri, unescape(page.title or "")
        source = _source(page.file)
        with reported():
            written = written_page(self._built, self._cache, address, source, title, html)
        written.description = " ".join(
            str(page.meta.get("description") or written.description).split()
        )
        written.language = str(page.meta.get("lang") or written.language)
        self._pages[address] = written
        return written.html.decode()

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        written = [finding for page in self._pages.values() for finding in page.findings]
        stop_on_errors([*written, *check_anchors(self._built.catalog, self._pages)])
        with self._frame.framing(env, self._nav, self._pages, self._cache):
            self._site_files = site_files(self._built.catalog, self._pages)

    def on_template_context(
        self, context: TemplateContext, *, template_name: str, config: MkDocsConfig
    ) -> None:
        context.update(self._frame.context(template_name))  # type: ignore[typeddict-item]

    def on_page_context(
        self, context: TemplateContext, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        context.update(self._frame.context(page.file.dest_uri))  # type: ignore[typeddict-item]

    def _add_site_files(self, *, config: MkDocsConfig) -> None:
        self._output.add(self._site_files)
        if not (self._project.docs_dir / LLMS_FILE).exists():
            about = config.site_name, config.site_description or ""
            text = llms_text(self._built.catalog.course, self._pages, *about)
            self._output.add({LLMS_FILE: text})

    @event_priority(-100)
    def _end_build(self, *, config: MkDocsConfig) -> None:
        self._is_built = True
        if not (self._waits or self._live):
            self._finish()

    on_post_build = CombinedEvent(_add_site_files, _end_build)

    def on_build_error(self, *, error: Exception) -> None:
        self._is_built = False
        self._finish()
        abort_if_environmental(error)

    def on_shutdown(self) -> None:
        try:
            self._finish()
        except OSError as error:
            abort_if_environmental(error, "the site may be partly updated")

    def _project_of(self, config: MkDocsConfig) -> Project:
        root = Path(config.config_file_path or "mkdocs.yml").absolute().parent
        return Project(
            root=root,
            blocks_dir=root / "blocks",
            docs_dir=Path(config.docs_dir),
            source_dir=root / self.config.source_dir,
            package=self.config.package,
            timeout=self.config.timeout,
            publishes_all=self.config.publish == "all",
            language=language(config),
            site_url=config.site_url or "",
            book="" if not self.config.book else "promised" if _is_served(config) else "made",
            is_preview=self._command == "serve",
        )

    def _take_turn(self) -> None:
        staging = self._output.staging
        staging.parent.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(staging.with_suffix(".lock"))
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            log.info("Waiting for another build of this course")
            self._lock.acquire()
        shutil.rmtree(staging, ignore_errors=True)  # A build that was killed may have left it.

    def _finish(self) -> None:
        if self._lock is None:
            return
        lock, self._lock = self._lock, None
        self._mkdocs.site_dir = str(self._output.site)
        self._watcher.follow_data(self._cache)
        try:
            if self._is_built:
                self._output.publish(self._cache)
                self._cache.store_memo()
                self._cache.evict()
                log.info(f"The site is in {self._output.site}")
        finally:
            self._is_built = False
            shutil.rmtree(self._output.staging, ignore_errors=True)
            lock.release()
            if not self._waits:
                garbage.resume()


def _take_docs(files: Files, config: MkDocsConfig, project: Project) -> dict[str, Path]:
    """The source of each hand-written address. A lab's page and notebook stand for its file."""
    docs: dict[str, Path] = {}
    for name, path in project.lab_files().items():
        if file := files.get_file_from_path(lab_address(name, path.suffix)):
            files.remove(file)
            if file.inclusion.is_included():
                docs[lab_address(name)] = docs[lab_address(name, ".ipynb")] = path
    for file in [it for it in files if PRIVATE_FILE.search(it.src_uri)]:
        if file.inclusion.is_included():
            files.remove(file)
            docs[file.dest_uri] = _source(file)
    for file in [] if project.is_preview else [*files]:
        if file.inclusion.is_included() and is_draft_page(_source(file)):
            # The catalog is told of it, so that a link to it is no fault.
            docs[file.dest_uri], file.inclusion = _source(file), InclusionLevel.EXCLUDED
            if file.dest_uri == "index.html":
                files.remove(file)
    if not any(file.dest_uri == "index.html" for file in files):
        home = f"# {config.site_name}\n\n{MAP_MARKER}"
        files.append(File.generated(config, "index.md", content=home))
    return docs | {it.dest_uri: _source(it) for it in files if it.inclusion.is_included()}


def _source(file: File) -> Path:
    return Path(file.abs_src_path or file.src_uri)


def _is_served(config: MkDocsConfig) -> bool:
    """`serve --clean` calls itself a build, but still has the server's temporary folder."""
    site = Path(config.site_dir)
    return site.parent == Path(tempfile.gettempdir()) and site.name.startswith(
        ("mkdocs_", "properdocs_")
    )
