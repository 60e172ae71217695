"""A lab as a notebook that a student can run anywhere: the code that it imports is inside."""

import json
import re
from typing import Any
from urllib.parse import urljoin

from blockbook.compute.jobs import Job
from blockbook.format.addresses import lab_address
from blockbook.render.context import Context

_SETUP = """\
# {explanation}
import pathlib
import sys

_folder = pathlib.Path({folder!r}).resolve()
for _name, _source in {{
{sources}
}}.items():
    if not (_folder / _name).exists():
        (_folder / _name).parent.mkdir(parents=True, exist_ok=True)
        (_folder / _name).write_text(_source, encoding="utf-8")
sys.path.insert(0, str(_folder))"""
_LINK = re.compile(r"(?<=\]\()(?![a-z]+:|#)[^()\s]+(?=\))")


def requirements(context: Context, job: Job) -> str:
    return " ".join(["pip install notebook", *context.computed.results[job].versions])


def notebook_for_download(context: Context, job: Job) -> bytes:
    cells = [
        _cell(
            cell["type"],
            _with_whole_links(context, job, cell["source"])
            if cell["type"] == "markdown"
            else cell["source"],
        )
        for cell in context.computed.results[job].value["cells"]
    ]
    first_code = next((at for at, cell in enumerate(cells) if cell["cell_type"] == "code"), 0)
    note = _cell("markdown", f"```\n{requirements(context, job)}\n```")
    cells[first_code:first_code] = [note, *_setup(context, job)]
    notebook = {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def _setup(context: Context, job: Job) -> list[dict[str, Any]]:
    if not job.modules:
        return []
    root = context.course.project.source_dir
    # A student's edits are never overwritten, so newer code needs a folder of its own.
    folder = f"{job.name}-code-{job.code_digest[:6]}"
    sources = "\n".join(
        f"    {it.path.relative_to(root).as_posix()!r}: {it.source!r}," for it in job.modules
    )
    explanation = context.words["lab_setup"].format(folder)
    cell = _cell("code", _SETUP.format(explanation=explanation, folder=folder, sources=sources))
    return [cell | {"metadata": {"jupyter": {"source_hidden": True}}}]


def _with_whole_links(context: Context, job: Job, markdown: str) -> str:
    def whole(link: re.Match[str]) -> str:
        page = "" if link[0].startswith("/") else lab_address(job.name)
        return urljoin(context.site_url + page, link[0].lstrip("/"))

    return _LINK.sub(whole, markdown) if context.site_url else markdown


def _cell(kind: str, source: str) -> dict[str, Any]:
    run_state: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **run_state}
