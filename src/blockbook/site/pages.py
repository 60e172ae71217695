"""The renderer's pages as pages of MkDocs."""

from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from blockbook.format.names import for_system
from blockbook.render.page import RenderedPage


class GeneratedPage(Page):
    """Its HTML is ready, so Python-Markdown never sees it."""

    def __init__(self, rendered: RenderedPage, config: MkDocsConfig) -> None:
        source = rendered.address.removesuffix(".html") + ".md"
        file = File.generated(config, source, content="", inclusion=InclusionLevel.NOT_IN_NAV)
        file.dest_uri = rendered.address
        file.abs_dest_path = for_system(file.abs_dest_path)
        # Templates take titles as HTML.
        super().__init__(escape(rendered.title), file, config)
        self.rendered = rendered

    def read_source(self, config: MkDocsConfig) -> None:
        self.markdown = ""

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.content = self.rendered.html
