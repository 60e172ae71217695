"""A lab: a notebook that is executed in a fresh kernel and laid out by mkdocs-jupyter."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jupytext
import nbformat
from bs4 import BeautifulSoup
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from mkdocs_jupyter.convert import nb2html
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import v4

from blockbook.compute.worker.isolation import JobError, Session

_OPENING = """\
def _open_lab(folder):
    from pathlib import Path
    from matplotlib.figure import Figure
    from blockbook.compute.worker import figure, isolation
    shell = get_ipython()
    shell.run_line_magic("matplotlib", "inline")
    figure.prepare_matplotlib()
    formatters = shell.display_formatter.formatters
    formatters["image/png"].pop(Figure, None)
    formatters["image/svg+xml"].for_type(Figure, figure.to_svg)
    isolation.Session(Path(folder)).lead()
_open_lab({folder!r})
"""
# What the site renders itself, best first: it has the links, the maths and the sanitiser.
_PART_TYPES = ("image/svg+xml", "image/png", "image/jpeg", "text/markdown", "text/html")


def perform(session: Session) -> dict[str, Any]:
    cells = jupytext.reads(session.job["params"]["source"], fmt="py:percent").cells
    sources = [{"type": cell.cell_type, "source": cell.source} for cell in cells]
    _execute(cells, session)
    parts = _lift_parts(cells)
    return {"html": _lay_out(cells), "parts": parts, "cells": sources}


def _execute(cells: list[Any], session: Session) -> None:
    job, notebook = session.job, v4.new_notebook()
    notebook.cells = [v4.new_code_cell(_OPENING.format(folder=str(session.folder))), *cells]
    # With no folders to search, the kernel is this Python and not one that the user registered.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=manager, coalesce_streams=True, force_raise_errors=True)
    folder = Path(job["root"], job["params"]["path"]).parent
    try:
        client.execute(cwd=str(folder), cleanup_kc=True)
    except DeadKernelError:
        raise JobError("the notebook's kernel died") from None
    except CellExecutionError:
        pass  # Reported below, with the errors that a figure's display shows but does not raise.
    for number, cell in enumerate(notebook.cells):
        for output in cell.get("outputs", ()):
            if output.output_type == "error":
                first_line = cell.source.partition("\n")[0]
                raise JobError(f"{output.ename}: {output.evalue}\nin cell {number}: {first_line}")


def _lift_parts(cells: list[Any]) -> list[dict[str, str]]:
    """Leave a numbered slot for each Markdown cell and each rich output."""
    parts: list[dict[str, str]] = []

    def slot(kind: str, data: str) -> str:
        parts.append({"type": kind, "data": data})
        return f"<bb-part>{len(parts) - 1}</bb-part>"

    for index, cell in enumerate(cells):
        if cell.cell_type != "code":
            source = slot("text/markdown", cell.source)
            cells[index] = v4.new_raw_cell(source, metadata={"raw_mimetype": "text/html"})
            continue
        # Warnings name this machine's paths, and are not the lab's results.
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in (output for output in cell.outputs if "data" in output):
            kind = next((kind for kind in _PART_TYPES if kind in output.data), None)
            plain = {"text/plain": output.data.get("text/plain", "")}
            output.data = {"text/html": slot(kind, output.data[kind])} if kind else plain
    return parts


def _lay_out(cells: list[Any]) -> str:
    with TemporaryDirectory() as folder:
        path = Path(folder, "lab.ipynb")
        nbformat.write(v4.new_notebook(cells=cells), path)
        page = BeautifulSoup(nb2html(str(path), no_prompt=True), "html.parser")
    [wrapper] = page.select(".jupyter-wrapper")
    for chrome in wrapper.select(".jp-Collapser, .celltoolbar"):
        chrome.decompose()
    for editor in wrapper.select(".CodeMirror"):
        # A plain listing, which the site highlights as it does a lesson's.
        code = page.new_tag("code", attrs={"class": "language-python"})
        code.string = editor.select(".highlight-ipynb pre")[0].get_text()
        editor.replace_with(code)
        code.wrap(page.new_tag("pre"))
    for element in wrapper.select("div"):
        element.attrs = {"class": element.get("class") or ""}  # Cell ids are random.
        for gap in [it for it in element.children if isinstance(it, str) and it.isspace()]:
            gap.extract()
    return str(wrapper)
