"""A lab as a notebook that a student can run anywhere: the code that it imports is inside."""

import json
import re
from typing import Any
from urllib.parse import urljoin

from blockbook.compute.cache import Result
from blockbook.compute.jobs import Job
from blockbook.document.parser import parse
from blockbook.format.addresses import lab_address
from blockbook.format.model import content_hash
from blockbook.format.pruning import needed_sources
from blockbook.project import Project
from blockbook.writers.twins import without_comments
from blockbook.writers.words import words_for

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


def requirements(result: Result) -> str:
    return " ".join(["pip install notebook", *result.versions])


def notebook_for_download(project: Project, job: Job, result: Result) -> bytes:
    cells = [
        _cell(
            it["type"],
            _public(project, job, it["source"]) if it["type"] != "code" else it["source"],
        )
        for it in result.value["cells"]
    ]
    first_code = next((at for at, cell in enumerate(cells) if cell["cell_type"] == "code"), 0)
    note = _cell("markdown", f"```\n{requirements(result)}\n```")
    cells[first_code:first_code] = [note, *_setup(project, job)]
    notebook = {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def _setup(project: Project, job: Job) -> list[dict[str, Any]]:
    carried = {it.name: it.source for it in job.modules}
    if not project.publishes_all:
        carried = needed_sources(job.modules, job.params["source"])
    if not carried:
        return []
    paths = {it.name: it.path.relative_to(project.source_dir).as_posix() for it in job.modules}
    sources = "\n".join(f"    {paths[name]!r}: {source!r}," for name, source in carried.items())
    # A student's edits are never overwritten, so newer code needs a folder of its own.
    folder = f"{job.name}-code-{content_hash(sources)[:6]}"
    explanation = words_for(project.language)["lab_setup"].format(folder)
    cell = _cell("code", _SETUP.format(explanation=explanation, folder=folder, sources=sources))
    return [cell | {"metadata": {"jupyter": {"source_hidden": True}}}]


def _public(project: Project, job: Job, markdown: str) -> str:
    """Without comments, and with links that work far from the site."""

    def whole(link: re.Match[str]) -> str:
        page = "" if link[0].startswith("/") else lab_address(job.name)
        return urljoin(project.site_url + page, link[0].lstrip("/"))

    markdown = without_comments(parse(markdown))
    return _LINK.sub(whole, markdown) if project.site_url else markdown


def _cell(kind: str, source: str) -> dict[str, Any]:
    run_state: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **run_state}
