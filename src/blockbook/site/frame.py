"""What stands around a page's text: the head, the side bar and the way to its neighbours."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import escape
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.utils import get_relative_url

from blockbook.compute.cache import Cache
from blockbook.digests import digest_of
from blockbook.format.addresses import ASSETS
from blockbook.format.lookup import Catalog
from blockbook.output import Output
from blockbook.pool import Pool
from blockbook.site import assets
from blockbook.site.decks import publish_deck_assets
from blockbook.site.defaults import MATERIAL_DIR, is_stock
from blockbook.site.navigation import Sidebar
from blockbook.site.pages import GeneratedPage
from blockbook.words import words_for
from blockbook.writers.data import encoded
from blockbook.writers.page import Page
from blockbook.writers.templating import CachedTemplates

# Framing fewer takes less time than starting processes does.
_FEWEST_SHARED = 200


class Frame:
    def __init__(
        self, config: MkDocsConfig, files: Files, catalog: Catalog, output: Output
    ) -> None:
        """Takes Material's assets out of `files`: its styles join ours; its scripts go unused."""
        self._config, self._files, self._catalog, self._output = config, files, catalog, output
        self._words = words_for(catalog.course.project.language)
        self._included: dict[str, GeneratedPage] = {}
        self._links: dict[str, str] = {}
        pairs = list(pairwise(catalog.course.sequence))
        self._previous = {later.address: earlier for earlier, later in pairs}
        self._next = {earlier.address: later for earlier, later in pairs}
        styles = assets.style_sheet(_take_material(config, files))
        icon = _local(config.theme.get("favicon"), files) or f"{ASSETS}/icon.svg"
        source = config.repo_url and (
            f'<a href="{escape(config.repo_url)}">{escape(config.repo_name or config.repo_url)}</a>'
        )
        # Ready to stand in HTML. Addresses are from the site's root.
        self._site = SimpleNamespace(
            name=escape(config.site_name),
            description=escape(config.site_description or ""),
            language=escape(catalog.course.project.language),
            colour=escape(_primary_colour(config)),
            # MkDocs documents the copyright as HTML.
            footer=" · ".join(filter(None, [config.copyright, source])),
            icon=icon,
            logo=_local(config.theme.get("logo"), files) or icon,
            style_sheet=assets.publish(output, "blockbook.css", styles),
            script=assets.publish(output, "blockbook.js", assets.script(self._words, output)),
        )
        publish_deck_assets(output, self._site, config.site_name, styles, config.extra_css)

    def include(self, page: Page) -> None:
        """Make it a page of MkDocs, for `nav:` and for others' plugins and templates."""
        self._included[page.address] = GeneratedPage(page, self._config)
        self._files.append(self._included[page.address].file)

    @contextmanager
    def framing(
        self, env: Environment, nav: Navigation, pages: Mapping[str, Page], cache: Cache
    ) -> Iterator[None]:
        """Frames each page that MkDocs will not, unless the site has it in today's frame.

        The caller may do other work meanwhile.
        """
        config, self._pages = self._config, pages
        if is_stock(config):
            env.bytecode_cache = CachedTemplates(self._catalog.course.project)
        self._sidebar = Sidebar(
            self._catalog, pages, nav, env.get_template("blockbook/sidebar.html")
        )
        listed = (it.address for it in pages.values() if it.kind not in ("code", "retired"))
        base = (config.site_url or "").rstrip("/")
        urls = sorted(f"{base}/{quote(it)}" for it in listed) if base else []
        env.globals.update(site=self._site, words=SimpleNamespace(**self._words), listed_urls=urls)
        scripts = [dict(it) if isinstance(it, Mapping) else it for it in config.extra_javascript]
        settings = self._site, config.site_url, config.extra_css, scripts
        around = digest_of(repr((settings, self._sidebar.outline())).encode())
        if config.repo_url:
            from blockbook.site.repository import repository_attributes  # Not for every course.

            self._links = repository_attributes(
                config, self._catalog.course, [*pages.values()], cache
            )
        # All that the stock main.html does is extend it. With any other, MkDocs frames each page.
        self._template, outdated = env.get_template("blockbook/frame.html"), []
        for page in (it for it in pages.values() if it.kind != "written"):
            links = self._links.get(page.address)
            own = around, page.title, page.description, page.trail, page.headings, links
            digest = digest_of(encoded(own) + page.html)
            self._output.declare({page.address: digest})
            if page.address not in self._included and not self._output.has((page.address, digest)):
                outdated.append(page.address)
        with Pool(self, can_be_sent=False) as pool:
            staged = pool.map(Frame._stage, outdated, _FEWEST_SHARED)
            yield
            list(staged)
        for address, included in self._included.items():
            for side, lessons in (("previous_page", self._previous), ("next_page", self._next)):
                lesson = lessons.get(address)
                setattr(included, side, lesson and self._included.get(lesson.address))

    def _stage(self, address: str) -> None:
        """Framed as MkDocs would, whose objects for a page cost more than the template does."""
        config, url = self._config, quote(address)
        canonical = config.site_url and f"{config.site_url.removesuffix('/')}/{url}"
        page = SimpleNamespace(url=url, canonical_url=canonical, is_homepage=False, content="")
        values = self.context(address) | {"config": config, "page": page}
        html = self._template.render(values, base_url=get_relative_url(".", url)).encode()
        self._output.stage(address, html, self._output.declared[address])

    def context(self, address: str) -> dict[str, Any]:
        return {
            "sidebar": self._sidebar.html(address),
            "chapter": self._sidebar.chapter_number(address),
            "repository_links": self._links.get(address, ""),
            "rendered": self._pages.get(address),
            "neighbours": (self._previous.get(address), self._next.get(address)),
        }


def _take_material(config: MkDocsConfig, files: Files) -> list[Path]:
    taken = [file for file in files if file.src_dir == MATERIAL_DIR]
    for file in taken:
        files.remove(file)
    return sorted(Path(MATERIAL_DIR, "assets", "stylesheets").glob("*.css"))


def _local(path: str | None, files: Files) -> str:
    """An image on another host would tell that host who is reading."""
    file = files.get_file_from_path(path) if path else None
    return quote(file.dest_uri) if file else ""


def _primary_colour(config: MkDocsConfig) -> str:
    palette = config.theme.get("palette") or {}
    first = palette if isinstance(palette, Mapping) else palette[0]
    name = str(first.get("primary") or "").replace(" ", "-")
    # These name a header's ground in Material, and would make links unreadable.
    return "" if name in ("white", "black") else name
