"""A computed figure as HTML: its states and captions, and below them where it comes from."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from html import escape
from typing import Any

from blockbook.document.nodes import Node
from blockbook.format.addresses import relative_url
from blockbook.passes.nodes import ComputedFigure, State
from blockbook.project import Project
from blockbook.words import words_for
from blockbook.writers.controls import settings_file
from blockbook.writers.drawings import hashed_address
from blockbook.writers.sources import folded_source
from blockbook.writers.templating import render

Html = Callable[[Node], str]


def figure_html(project: Project, page: str, figure: ComputedFigure, html: Html) -> str:
    return "\n".join([*_figure(project, page, figure, html), *_provenance(project, page, figure)])


@lru_cache(maxsize=8)  # The figure asks for its address, and then its page for the file.
def figure_settings(project: Project, figure: ComputedFigure, html: Html) -> tuple[str, bytes]:
    return settings_file(figure, html, partial(_tables, project))


def _figure(project: Project, page: str, figure: ComputedFigure, html: Html) -> Iterator[str]:
    states = [it for it in figure.children if isinstance(it, State)]
    caption, is_stepped = html(figure.children[-1]), len(states) > 1
    is_movable = is_stepped or bool(figure.controls)
    classes = f"bb-figure{' bb-movable' * is_movable}{' bb-stepped' * is_stepped}"
    yield f'<figure class="{classes}" id="{escape(figure.anchor)}">'
    if caption and is_movable:
        yield f"<figcaption>{caption}</figcaption>"
    yield '<div class="bb-states">'
    for state in states:
        shown = _captioned(state, html) if is_movable else html(state.children[0])
        classes = "bb-state bb-current" if state is states[0] else "bb-state"
        yield f'<div class="{classes}" id="{escape(state.anchor)}">\n{shown}\n</div>'
    if is_movable:
        script = figure.settings and figure_settings(project, figure, html)[0]
        yield render(
            project, "figure_controls.html", page, figure=figure, states=states, settings=script
        )
    yield "</div>"
    if figure.settings:
        yield f'<p class="bb-setting">{escape(figure.written.label)}</p>\n<noscript>'
        for setting in figure.samples:
            yield from (_captioned(it, html) for it in setting.states)
            yield f'<p class="bb-setting">{escape(setting.label)}</p>'
        yield "</noscript>"
    elif not is_movable and (caption := caption + html(states[0].children[1])):
        yield f"<figcaption>{caption}</figcaption>"
    yield "</figure>"


def _captioned(state: State, html: Html) -> str:
    drawing, caption = map(html, state.children)
    return f'{drawing}\n<div class="bb-caption">{caption}</div>'


def _provenance(project: Project, page: str, figure: ComputedFigure) -> Iterator[str]:
    words, origins, name = words_for(project.language), figure.provenance, escape(figure.name)
    recorded = f" · {words['recorded']}" if origins.recorded else ""
    yield f'<details class="bb-provenance" id="{escape(figure.anchor)}~data">'
    yield f"<summary>{words['provenance']}{recorded}</summary>"
    yield f'<div class="bb-tables">{_tables(project, origins.tables)}</div>'
    if origins.download:
        url = relative_url(page, hashed_address(figure.name, ".json", origins.download))
        yield f'<p><a href="{url}" download="{name}.json">{words["download_data"]}</a></p>'
    yield f"<dl>\n<dt>{words['rerun']}</dt>\n<dd><code>blockbook run {name}</code></dd>"
    if origins.runs:
        yield f"<dt>{words['runs']}</dt>"
    for run_name, run in origins.runs.items():
        given = "".join(f" {key}={value}" for key, value in run.params.items())
        given += f" ({words['seeds']} {', '.join(map(str, run.seeds))})" if run.seeds else ""
        yield f"<dd><code>{escape(run_name)}</code>{escape(given)}</dd>"
    if origins.recorded:
        yield f"<dt>{words['recorded']}</dt>"
    yield from (f"<dd>{escape(made)}</dd>" for made in origins.recorded)
    versions = ", ".join(map(" ".join, origins.versions.items()))
    yield f"<dt>{words['versions']}</dt>\n<dd>{escape(versions)}</dd>\n</dl>"
    yield from (folded_source(project, page, it) for it in origins.definitions)
    yield "</details>"


def _tables(project: Project, tables: list[dict[str, Any]]) -> str:
    lines = []
    for table in tables:
        lines.append('<div class="bb-table" tabindex="0"><table class="bb">')
        if len(tables) > 1:
            name = table["name"] or words_for(project.language)["state"].format(table["state"])
            lines.append(f"<caption>{escape(name)}</caption>")
        columns = table["columns"]
        lines.append(f"<thead>{_row('th', columns)}</thead>\n<tbody>")
        lines += [_row("td", [row.get(it) for it in columns]) for row in table["rows"]]
        lines.append("</tbody>\n</table></div>")
    return "\n".join(lines)


def _row(tag: str, values: list[Any]) -> str:
    cells = [f"<{tag}>{'' if it is None else escape(str(it))}</{tag}>" for it in values]
    return f"<tr>{''.join(cells)}</tr>"
