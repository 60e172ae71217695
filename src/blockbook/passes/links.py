"""Following what a text names: links, images and included code.

Whatever leads nowhere becomes plain text. The checks have reported it.
"""

from blockbook.diagrams.source import is_diagram
from blockbook.document.nodes import Image, Link, Listing, Node, Text
from blockbook.document.tree import P, rewrite
from blockbook.format.addresses import Target, is_embedded_image, relative_url
from blockbook.format.codebase import UnknownCodeError
from blockbook.format.lookup import Lookup
from blockbook.passes.diagrams import as_diagram
from blockbook.passes.nodes import Cited, Included, Picture, SiteLink


def resolve_names(tree: P, lookup: Lookup) -> P:
    def resolved(node: Link | Image | Listing) -> list[Node]:
        if isinstance(node, Link):
            return _link(node, lookup)
        return [_picture(node, lookup) if isinstance(node, Image) else _listing(node, lookup)]

    return rewrite(tree, (Link, Image, Listing), resolved)


def _link(link: Link, lookup: Lookup) -> list[Node]:
    if isinstance(link, Cited):
        return [link]
    target = lookup.target(link.href)
    if isinstance(target, Target):
        attributes = link.attributes | {"href": _url(target, lookup.origin)}
        words = link.children
        if not words and link.attributes.keys() == {"href"}:
            words = [Text(lookup.lesson_title(target.path) or target.path)]
        return [SiteLink(words, "a", attributes, target=target, typed=link.href)]
    if target:
        return [Link(link.children, "a", link.attributes | {"href": target.url})]
    return link.children


def _picture(image: Image, lookup: Lookup) -> Picture:
    place = image.text, image.start, image.end
    given = {name: it for name, it in image.attributes.items() if name not in ("typed", "caption")}
    if "caption" in image.attributes:  # The title is shown as that.
        given.pop("title", None)
    if is_embedded_image(image.src):
        return Picture(*place, image.src, _sized(given, None))
    target = lookup.target(image.src)
    if isinstance(target, Target) and target.is_image:
        url = _url(target, lookup.origin)
        sized = _sized(given, lookup.image_size(target.path))
        return Picture(*place, url, sized, target, url, image.src)
    # Loading it would tell another host who is reading, or run another page's scripts in ours.
    if isinstance(target, Target):
        href = _url(target, lookup.origin) if "embed" in given else ""
        return Picture(*place, "", given, target, href)
    return Picture(*place, "", given, href=target.url if target else "")


def _sized(given: dict[str, str], natural: tuple[float, float] | None) -> dict[str, str]:
    """With its size known, the page does not shift as an image loads."""
    sizes = {name: it for name, it in given.items() if name != "zoom"}
    if sizes.get("width", "").endswith("%"):
        sizes["style"] = f"width:{sizes.pop('width')};{sizes.get('style', '')}".rstrip(";")
    if natural and natural[1] and all(sizes.get(it, "0").isdecimal() for it in ("width", "height")):
        ratio = natural[0] / natural[1]
        by_height = float(sizes["height"]) * ratio if "height" in sizes else natural[0]
        width = float(sizes.get("width", by_height)) * float(given.get("zoom", 1))
        sizes |= {"width": f"{width:.0f}", "height": f"{width / ratio:.0f}"}
    return sizes


def _listing(listing: Listing, lookup: Lookup) -> Listing:
    if is_diagram(listing):
        return as_diagram(listing, lookup)
    try:
        definition = listing.include and lookup.definition(listing.include)
    except UnknownCodeError:
        return listing
    if not definition:
        return listing
    return Included(definition.source, listing.start, listing.end, "python", definition=definition)


def _url(target: Target, origin: str) -> str:
    page, mark, anchor = relative_url(origin, target.path, target.fragment).partition("#")
    return f"{page}{'?' if target.query else ''}{target.query}{mark}{anchor}"
