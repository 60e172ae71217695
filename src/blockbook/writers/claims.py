"""Checked claims as HTML: a block's panel, and a lesson's part of the page of all claims."""

from collections.abc import Callable, Iterator
from html import escape

from blockbook.document.nodes import Node
from blockbook.document.tree import plain_text
from blockbook.format.addresses import CLAIMS_PAGE, relative_url
from blockbook.format.lesson import Lesson
from blockbook.passes.nodes import ChainStep, ClaimPanel, ClaimRow, Origin
from blockbook.project import Project
from blockbook.words import words_for
from blockbook.writers.sources import folded_source, module_link


def panel_html(project: Project, page: str, panel: ClaimPanel, html: Callable[[Node], str]) -> str:
    words, anchor = words_for(project.language), f"{escape(panel.block)}~~claims"
    checked, rounded = words["checked"], f" <small>{words['holds_rounded']}</small>"
    rows = [
        f"<td>{html(it.quote)}{rounded if it.is_rounded else ''}</td>{_values(project, it)}"
        for it in panel.rows
    ]
    lines = [
        f'<div class="bb-panel" id="{anchor}" role="dialog" aria-label="{checked}" popover>',
        f'<button class="bb-icon bb-close" popovertarget="{anchor}" popovertargetaction="hide"'
        f' aria-label="{words["close"]}"></button>',
        f'<p class="bb-icon bb-verdict"><strong>{checked}</strong></p>',
        _table([words["quote"], words["computed"]], rows),
        *(line for origin in panel.origins for line in _origin(project, page, origin)),
        "</div>",
    ]
    return "\n".join(lines)


def listed_claims(
    project: Project, lesson: Lesson, panels: list[ClaimPanel], html: Callable[[Node], str]
) -> str:
    words, rows = words_for(project.language), []
    for panel in panels:
        page, _, block = relative_url(CLAIMS_PAGE, lesson.address, panel.block).partition("#")
        for number, row in enumerate(panel.rows):
            quote = html(row.quote)
            label = f' aria-label="{escape(plain_text(row.quote))}"' if "<math" in quote else ""
            link = f'<a href="{page}?claim={number}#{block}"{label}>{quote}</a>'
            status = words["holds_rounded" if row.is_rounded else "holds"]
            rows.append(f"<td>{link}</td>{_values(project, row)}<td>{status}</td>")
    anchor = escape(lesson.scope.replace(" ", "-"))
    table = _table([words["quote"], words["computed"], words["status"]], rows)
    return f'<h2 id="lesson-{anchor}">{escape(lesson.title)}</h2>\n{table}'


def _table(heads: list[str], rows: list[str]) -> str:
    head = "".join([f"<th>{it}</th>" for it in heads])
    body = "".join([f"<tr>{it}</tr>\n" for it in rows])
    return (
        f'<table class="bb bb-claims">\n<thead><tr>{head}</tr></thead>\n'
        f"<tbody>\n{body}</tbody>\n</table>"
    )


def _values(project: Project, row: ClaimRow) -> str:
    cell = ""
    for seen in row.observed:
        value = words_for(project.language)["true"] if row.is_statement else seen.for_readers
        cell += (
            f'<div class="bb-value"><b>{escape(value)}</b> <code>{escape(seen.path)}</code></div>'
        )
    return f"<td>{cell}</td>"


def _origin(project: Project, page: str, origin: Origin) -> Iterator[str]:
    words = words_for(project.language)
    yield f'<div class="bb-origin" data-rows="{" ".join(map(str, origin.rows))}">'
    if origin.chain:
        yield f"<p>{words['runs_behind']}</p>\n<ul>"
        yield from (f"<li>{_step(project, page, it)}</li>" for it in origin.chain)
        yield "</ul>"
    for made in origin.recorded:
        yield f"<p>{words['recorded']}{words['colon']}{escape(made)}</p>"
    if origin.definition:
        yield folded_source(project, page, origin.definition)
    command = f"<code>blockbook run {escape(origin.run)}</code>"
    yield f"<p>{words['rerun']}{words['colon']}{command}</p>\n</div>"


def _step(project: Project, page: str, step: ChainStep) -> str:
    called, seeds = step.definition, ", ".join(map(str, step.seeds))
    link = module_link(project, page, called.module, called.own_name, called.anchor)
    note = seeds and f" <small>{words_for(project.language)['seeds']} {seeds}</small>"
    return f"<code>{escape(step.name)}</code> = {link}({escape(step.arguments)}){note}"
