"""The MkDocs plugin: public hooks only, each handing over to the layers below."""

import tempfile
from html import unescape
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from blockbook import garbage
from blockbook.format.addresses import lab_address
from blockbook.project import DEFAULT_SOURCE_DIR, DEFAULT_TIMEOUT, Project
from blockbook.render.edition import MAP_MARKER, Edition
from blockbook.site.defaults import apply_defaults, language
from blockbook.site.frame import make_frame
from blockbook.site.navigation import Sidebar
from blockbook.site.pages import GeneratedPage
from blockbook.site.reporting import abort_if_environmental, log, reported, stop_on_errors
from blockbook.site.staging import Staging


class BlockbookConfig(base.Config):
    package = config_options.Optional(config_options.Type(str))
    source_dir = config_options.Type(str, default=DEFAULT_SOURCE_DIR)
    timeout = config_options.Type((int, float), default=DEFAULT_TIMEOUT)


class BlockbookPlugin(BasePlugin[BlockbookConfig]):
    _command: str | None = None
    _staging: Staging | None = None
    _is_built = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._command = command

    def on_config(self, config: MkDocsConfig) -> None:
        apply_defaults(config)
        root = Path(config.config_file_path or "mkdocs.yml").absolute().parent
        source, package = root / self.config.source_dir, self.config.package
        docs, timeout = Path(config.docs_dir), self.config.timeout
        self._project = Project(root, root / "blocks", docs, source, package, timeout)
        watched = [self._project.blocks_dir, *([source / package] if package else [])]
        config.watch.extend(str(folder) for folder in watched if folder.is_dir())
        # The server has a folder of its own, and answers nothing until a build is whole.
        if self._command in ("build", "gh-deploy") and not _is_served(config):
            self._staging = Staging(Path(config.site_dir))
            self._mkdocs = config
            config.site_dir = str(self._staging.folder)
        garbage.pause()

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        labs = self._take_labs(files)
        if not any(file.dest_uri == "index.html" for file in files):
            home = f"# {config.site_name}\n\n{MAP_MARKER}"
            files.append(File.generated(config, "index.md", content=home))
        docs = {file.dest_uri: _source(file) for file in files if file.inclusion.is_included()}
        docs |= {
            lab_address(name, it): path for name, path in labs.items() for it in (".html", ".ipynb")
        }
        with reported():
            self._edition = Edition(self._project, docs, language(config), config.site_url or "")
            stop_on_errors(self._edition.findings)
            self._edition.findings.clear()
            self._edition.render(labs)
        self._add_pages(files, docs, config)
        self._frame = make_frame(config, files, self._edition.context)

    def _add_pages(self, files: Files, docs: dict[str, Path], config: MkDocsConfig) -> None:
        pages = {it: GeneratedPage(page, config) for it, page in self._edition.pages.items()}
        for address, page in pages.items():
            if address in docs and page.rendered.kind != "lab":
                raise PluginError(
                    f"{docs[address]} is in the place of a generated page: rename it."
                )
            files.append(page.file)
        sequence = self._edition.context.course.sequence
        for earlier, later in pairwise(pages[lesson.address] for lesson in sequence):
            earlier.next_page, later.previous_page = later, earlier

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if isinstance(page, GeneratedPage):
            return html
        source, title = _source(page.file), unescape(page.title or "")
        with reported():
            written = self._edition.add_written(page.file.dest_uri, source, title, html)
        written.description = " ".join(
            str(page.meta.get("description") or written.description).split()
        )
        written.language = str(page.meta.get("lang") or written.language)
        return written.html

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        self._edition.check_anchors()
        stop_on_errors(self._edition.findings)
        self._sidebar = Sidebar(
            self._edition, self._nav, env.get_template("blockbook/sidebar.html")
        )
        pages = self._edition.pages.values()
        env.globals.update(
            site=self._frame,
            # Jinja finds an attribute faster than a key.
            words=SimpleNamespace(**self._edition.context.words),
            unlisted={page.address for page in pages if page.kind in ("code", "retired")},
        )

    def on_template_context(
        self, context: TemplateContext, *, template_name: str, config: MkDocsConfig
    ) -> None:
        context.update(sidebar=self._sidebar.html(template_name))  # type: ignore[call-arg]

    def on_page_context(
        self, context: TemplateContext, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        address = page.file.dest_uri
        extra: dict[str, Any] = {
            "sidebar": self._sidebar.html(address),
            "chapter": self._sidebar.chapter_number(address),
            "rendered": self._edition.pages.get(address),
        }
        context.update(extra)  # type: ignore[typeddict-item]

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._edition.add_site_wide_files(config.site_name, config.site_description or "")
        earlier_site = self._staging.site if self._staging else None
        self._edition.write_files(Path(config.site_dir), earlier_site)
        self._is_built = True
        if not self._staging:
            garbage.resume()

    def on_build_error(self, *, error: Exception) -> None:
        self._is_built = False
        garbage.resume()
        abort_if_environmental(error)

    def on_shutdown(self) -> None:
        if self._staging is None:
            return
        staging, self._staging = self._staging, None
        self._mkdocs.site_dir = str(staging.site)
        try:
            if self._is_built:
                staging.publish()
                log.info(f"The site is in {staging.site}")
        except OSError as error:
            abort_if_environmental(error)
        finally:
            staging.close()

    def _take_labs(self, files: Files) -> dict[str, Path]:
        """A lab's source is no file of the site: its page and its notebook are."""
        labs = {}
        for name, path in self._project.lab_files().items():
            if file := files.get_file_from_path(lab_address(name, ".py")):
                files.remove(file)
                if file.inclusion.is_included():
                    labs[name] = path
        return labs


def _source(file: File) -> Path:
    return Path(file.abs_src_path or file.src_uri)


def _is_served(config: MkDocsConfig) -> bool:
    """`serve --clean` calls itself a build, but still has the server's temporary folder."""
    site = Path(config.site_dir)
    return site.parent == Path(tempfile.gettempdir()) and site.name.startswith(
        ("mkdocs_", "properdocs_")
    )
