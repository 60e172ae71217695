"""The MkDocs settings that a course needs, so that its mkdocs.yml may stay short."""

import logging
from html import escape
from pathlib import Path

import material  # type: ignore[import-untyped]
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from pymdownx.slugs import slugify  # type: ignore[import-untyped]

# MkDocs would look through every installed package for it.
MATERIAL_DIR = str(Path(material.__file__).with_name("templates"))
_THEME = str(Path(__file__).with_name("theme"))
_EXTENSIONS = (
    "admonition",
    "attr_list",
    "def_list",
    "footnotes",
    "md_in_html",
    "pymdownx.details",
    "pymdownx.keys",
    "pymdownx.mark",
    "pymdownx.tilde",
    "pymdownx.tabbed",
    "pymdownx.tasklist",
    "pymdownx.highlight",
    "pymdownx.superfences",
    "pymdownx.arithmatex",
    "blockbook.site.dialect:Dialect",
)


def language(config: MkDocsConfig) -> str:
    return str(config.theme.get("language") or "en")


def has_own_markdown(config: MkDocsConfig) -> bool:
    """Whether mkdocs.yml adds or sets up an extension. Ask before the defaults are applied."""
    # A course that names pymdownx.tilde gets it without our settings.
    known = {"toc", "tables", "fenced_code", *_EXTENSIONS} - {"pymdownx.tilde"}
    return bool(config.mdx_configs) or not known.issuperset(config.markdown_extensions)


def apply_defaults(config: MkDocsConfig) -> None:
    theme = config.theme
    if theme.name != "material":
        raise PluginError("Blockbook needs `theme: {name: material}` in mkdocs.yml.")
    # After the course's own templates, and before Material's.
    theme.dirs.insert(1 if theme.custom_dir else 0, _THEME)
    # Listing Material's icons takes long, and only others' templates use them.
    if is_stock(config):
        theme.dirs.remove(MATERIAL_DIR)
    # Addresses end in .html, as upstream's do, and so also work from a folder on disk.
    config.use_directory_urls = False
    # Blockbook checks these itself, and knows the lessons' addresses.
    links = config.validation.links
    links.not_found = links.absolute_links = links.unrecognized_links = logging.DEBUG
    links.anchors = logging.DEBUG
    if "pymdownx.tilde" not in config.markdown_extensions:  # 1~2 and 3~4 are ranges.
        config.mdx_configs["pymdownx.tilde"] = {"subscript": False, "smart_delete": False}
    config.markdown_extensions += [it for it in _EXTENSIONS if it not in config.markdown_extensions]
    config.mdx_configs.setdefault("pymdownx.arithmatex", {})["generic"] = True
    # In place of the course's own, which leaves the drawing to Material's script.
    fences = config.mdx_configs.setdefault("pymdownx.superfences", {})
    others = (it for it in fences.get("custom_fences", ()) if it.get("name") != "mermaid")
    ours = {"name": "mermaid", "class": "", "format": _mermaid_fence, "validator": lambda *_: True}
    fences["custom_fences"] = [*others, ours]
    # The alternate style needs a style rule for each tab, and Material's script to show the focus.
    config.mdx_configs.setdefault("pymdownx.tabbed", {})["alternate_style"] = False
    # The stock anchors drop Chinese, and number the headings by position instead.
    config.mdx_configs.setdefault("toc", {}).setdefault("slugify", slugify(case="lower"))


def _mermaid_fence(source: str, *_: object, **__: object) -> str:
    return f'<pre><code class="language-mermaid">{escape(source)}</code></pre>'


def is_stock(config: MkDocsConfig) -> bool:
    """Whether no other plugin, hook or template has a say in what a page looks like."""
    return not (config.theme.custom_dir or config.extra_templates) and len(config.plugins) == 1
