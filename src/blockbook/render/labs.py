"""A lab's page, from its executed notebook."""

import base64
import io
import re
from html import escape

from blockbook.findings import Finding
from blockbook.format.addresses import lab_address
from blockbook.markup.prose import Prose, parse
from blockbook.markup.sanitising import sanitise
from blockbook.render.context import Context
from blockbook.render.handwritten import WrittenPage
from blockbook.render.notebooks import notebook_for_download, requirements
from blockbook.render.page import RenderedPage, headings_in, relative_url
from blockbook.render.pictures import publish, publish_drawing, raster_size

_PART = re.compile(r"<bb-part>(\d+)</bb-part>")
_TITLE = re.compile(r"^# (.+)", re.M)


def lab_title(context: Context, name: str) -> str:
    cells = context.computed.results[context.computed.plan.labs[name]].value["cells"]
    titles = (_TITLE.search(cell["source"]) for cell in cells if cell["type"] == "markdown")
    return next((parse(title[0]).text for title in titles if title), name)


def render_lab(context: Context, name: str, findings: list[Finding]) -> RenderedPage:
    job = context.computed.plan.labs[name]
    lab, address = context.computed.results[job].value, lab_address(name)
    page = WrittenPage(context, address, job.blame.file, findings)

    def fill(slot: re.Match[str]) -> str:
        kind, data = (lab["parts"][int(slot[1])][key] for key in ("type", "data"))
        if kind.startswith("image/"):
            return _picture(context, name, kind, data)
        return page.prose(parse(data) if kind == "text/markdown" else Prose(sanitise(data)))

    html = _PART.sub(fill, page.finisher.listings(lab["html"]))
    title, download = lab_title(context, name), lab_address(name, ".ipynb")
    context.files[download] = notebook_for_download(context, job)
    offer = context.template(
        "lab_offer.html", address, download=download, needs=requirements(context, job)
    )
    if "</h1>" not in html:
        html = f"<h1>{escape(title)}</h1>{html}"
    html = page.anchored(html)
    passages, description = page.passages(html), page.description(html)
    html = html.replace("</h1>", f"</h1>{offer}", 1)
    return RenderedPage("lab", address, title, html, headings_in(html), passages, description)


def _picture(context: Context, name: str, kind: str, data: str) -> str:
    address, alt = lab_address(name), context.words["lab_output"]
    if kind == "image/svg+xml":
        return publish_drawing(context, name, data).html(address, alt)
    image = base64.b64decode(data)
    url = relative_url(address, publish(context, name, f".{kind.removeprefix('image/')}", image))
    width, height = raster_size(io.BytesIO(image)) or (0, 0)
    return f'<img src="{url}" alt="{alt}" width="{width}" height="{height}" loading="lazy">'
