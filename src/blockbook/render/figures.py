"""Figures: computed ones with their states, given images, and cards."""

import re
from dataclasses import dataclass

from blockbook.format.addresses import Target
from blockbook.format.model import Block, Figure
from blockbook.markup.prose import parse
from blockbook.render.finishing import Finisher
from blockbook.render.page import Passage
from blockbook.render.pictures import drawn_labels, publish_drawing
from blockbook.render.provenance import data_text, provenance

_LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\(([^()\s]+)\)")


@dataclass
class Shown:
    html: str
    passages: list[Passage]
    # As Markdown, for the lesson's twin.
    markdown: str
    # For a preview.
    excerpt: str = ""


def figure_block(finisher: Finisher, block: Block, figure: Figure) -> Shown:
    """A figure's content is scraped text, so it is rendered from its fields."""
    context = finisher.context
    caption = _caption(finisher, block, figure)
    if binding := context.checked.attached.replaced.get(block.id):
        return computed_figure(finisher, block.id, binding.figure, binding.caption or caption)
    computed = [image for image in figure.images if image.computed]
    parts = [
        computed_figure(
            finisher, block.id, str(it.computed), caption * (it is computed[-1]), it.alt
        )
        for it in computed
    ]
    if len(computed) < len(figure.images) or not computed:
        parts.append(_given_images(finisher, block, figure, "" if computed else caption))
    return Shown(
        "".join(part.html for part in parts),
        [passage for part in parts for passage in part.passages],
        "\n\n".join(part.markdown for part in parts),
        parts[0].excerpt,
    )


def computed_figure(
    finisher: Finisher, block_id: str, name: str, caption: str, alt: str | None = None
) -> Shown:
    context = finisher.context
    job = context.computed.plan.figures[name]
    drawn = context.computed.results[job].value
    anchor, alt = f"{block_id}~{name}", alt or context.course.figures[name].alt or name
    caption_html, caption_text = _prose(finisher, caption)
    passages, states = [Passage(anchor, caption_text)], []
    markdown: list[str] = []
    # Each label is found in the first state that shows it.
    labelled: set[str] = set()
    for number, state in enumerate(drawn, 1):
        drawing, own_alt = publish_drawing(context, name, state["svg"]), state["alt"] or alt
        html, text = _prose(finisher, state["caption"])
        picture = drawing.html(finisher.origin, own_alt)
        states.append({"anchor": f"{anchor}~{number}", "picture": picture, "caption": html})
        passages.append(Passage(f"{anchor}~{number}", text))
        labels = [it for it in (*drawn_labels(state["svg"]), own_alt) if it not in labelled]
        labelled.update(labels)
        passages.append(Passage(f"{anchor}~{number}", " ".join(labels), is_minor=True))
        markdown += f"![{own_alt}]({finisher.url(Target(drawing.light))})", state["caption"]
    origins = provenance(context, name, job)
    passages.append(Passage(f"{anchor}~data", data_text(origins["tables"]), is_minor=True))
    html = context.template(
        "figure.html",
        finisher.origin,
        anchor=anchor,
        name=name,
        states=states,
        caption=caption_html,
        **origins,
    )
    twin = "\n\n".join(filter(None, [*markdown, caption]))
    excerpt = states[0]["picture"] + (caption_html or states[0]["caption"])
    return Shown(html, [passage for passage in passages if passage.text], twin, excerpt)


def _caption(finisher: Finisher, block: Block, figure: Figure) -> str:
    """An export's caption ends in the text of a link: make it a link again, or drop it."""
    caption = (figure.caption or "").strip()
    if not block.content.startswith("!["):
        for link in _LINK.finditer(block.content):
            if caption.endswith(link[1]):
                kept = link[0] if finisher.resolve(link[2]) else ""
                return f"{caption.removesuffix(link[1]).rstrip()} {kept}".strip()
    return caption


def _prose(finisher: Finisher, markdown: str) -> tuple[str, str]:
    prose = finisher.lesson.prose(markdown) if finisher.lesson else parse(markdown)
    return finisher.finish(prose.html), prose.text


def _given_images(finisher: Finisher, block: Block, figure: Figure, caption: str) -> Shown:
    html, text = _prose(finisher, caption)
    given = [image for image in figure.images if not image.computed]
    tags = [finisher.image({"src": it.src, "alt": it.alt or text}) for it in given]
    targets = [finisher.resolve(image.src) for image in given]
    images = [
        {"tag": tag, "alt": image.alt, "href": target and finisher.url(target)}
        for image, tag, target in zip(given, tags, targets, strict=True)
    ]
    is_card = not tags or not all(tags)
    labels = figure.labels if is_card else []
    card = finisher.context.template(
        "given_figure.html",
        finisher.origin,
        images=images,
        is_card=is_card,
        labels=labels,
        caption=html,
    )
    lines = [f"![{it['alt'] or ''}]({it['href']})" for it in images if it["href"]]
    markdown = "\n\n".join(filter(None, [*lines, "\n".join(f"- {it}" for it in labels), caption]))
    alts = [image.alt for image in given if image.alt and image.alt != text]
    return Shown(card, [Passage(block.id, " ".join([text, *labels, *alts]))], markdown, card)
