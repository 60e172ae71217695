"""The course's own code within a page: included, or folded under what it has computed."""

from html import escape

from blockbook.format.addresses import module_address, relative_url
from blockbook.format.codebase import Definition, Module
from blockbook.project import Project
from blockbook.words import words_for
from blockbook.writers.highlighting import listing_html


def module_link(project: Project, origin: str, module: Module, text: str, anchor: str = "") -> str:
    """Plain text where the course keeps its modules private."""
    if not project.publishes_all:
        return escape(text)
    url = relative_url(origin, module_address(module.name), anchor)
    return f'<a href="{url}">{escape(text)}</a>'


def included_html(project: Project, origin: str, definition: Definition) -> str:
    code = listing_html(definition.source, "python")
    link = module_link(project, origin, definition.module, definition.name)
    return f'<div class="bb-included">\n{code}\n<p>{link}</p>\n</div>'


def folded_source(project: Project, origin: str, definition: Definition) -> str:
    name, code = (
        escape(definition.name.partition(".")[2]),
        listing_html(definition.source, "python"),
    )
    if project.publishes_all:
        text = words_for(project.language)["whole_file"]
        link = module_link(project, origin, definition.module, text, definition.anchor)
        code += f"\n<p>{link}</p>"
    return (
        f'<details class="bb-source">\n<summary><code>{name}</code></summary>\n{code}\n</details>'
    )
