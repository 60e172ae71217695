"""Python-Markdown's HTML for the pages under docs/, so that it converts only what has changed."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from blockbook.digests import digest_of
from blockbook.memo import Memo


class Conversions:
    def __init__(self, memo: Memo, files: Files, config: MkDocsConfig) -> None:
        self._memo, self._question = memo, b""
        self._config, self._extensions = config, config.markdown_extensions
        # MkDocs rewrites a link by where its target is published.
        self._targets = digest_of(ascii([(it.src_uri, it.dest_uri) for it in files]).encode())

    def still_to_convert(self, page: Page, markdown: str) -> str:
        """Nothing, if the result is known."""
        given = "conversion", self._targets, page.file.src_uri, page.title, markdown
        self._question = ascii(given).encode()
        if not self._memo.knows(self._question):
            return markdown
        # MkDocs would import and set up every extension even for no text.
        self._extensions, self._config.markdown_extensions = self._config.markdown_extensions, []
        return ""

    def converted(self, page: Page, html: str) -> str:
        """The HTML of the page that was last asked about. Gives the page its title too."""
        if self._memo.knows(self._question):
            self._config.markdown_extensions = self._extensions
        page.title, html = self._memo.answer(self._question, lambda: (page.title, html))
        return html
