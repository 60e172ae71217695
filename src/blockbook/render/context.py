"""What every part of the renderer works from, and the files that it adds to the site."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from blockbook.checks.runner import Checked
from blockbook.compute.engine import Computed
from blockbook.format.addresses import Target
from blockbook.format.codebase import Module
from blockbook.format.course import Course
from blockbook.render.highlighting import Highlighter
from blockbook.render.page import relative_url

ASSETS = "assets/blockbook"


@dataclass
class Context:
    checked: Checked
    computed: Computed
    highlighter: Highlighter
    words: dict[str, str]
    site_url: str = ""
    # Besides pages: each path on the site, with its bytes or the file to copy there.
    files: dict[str, bytes | Path] = field(default_factory=dict)
    # The modules that some page links to.
    shown_modules: dict[str, Module] = field(default_factory=dict)
    # Links to anchors that exist only once the hand-written pages are rendered, by their source.
    open_links: list[tuple[Path, Target]] = field(default_factory=list)
    # The fragments that links name. Those that are blocks get a preview.
    linked_anchors: set[str] = field(default_factory=set)

    @property
    def course(self) -> Course:
        return self.checked.course

    def template(self, name: str, origin: str, /, **values: Any) -> str:
        """Render a template for the page at `origin`, to which its `url()` is relative."""
        return self._templates.get_template(name).render(
            url=partial(relative_url, origin), **values
        )

    def module_address(self, module: Module) -> str:
        self.shown_modules[module.name] = module
        return f"course/code/{module.name}.html"

    @cached_property
    def _templates(self) -> Environment:
        environment = Environment(
            loader=PackageLoader("blockbook.render"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.globals.update(
            words=self.words, listing=self.highlighter.listing, module_address=self.module_address
        )
        return environment
