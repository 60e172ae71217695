"""Following what a text names: links, images and included code.

Whatever leads nowhere becomes plain text. The checks have reported it.
"""

from blockbook.diagrams.source import is_diagram
from blockbook.document.nodes import Image, Link, Listing, Node
from blockbook.document.tree import P, rewrite
from blockbook.format.addresses import External, Target, is_embedded_image, relative_url
from blockbook.format.codebase import UnknownCodeError
from blockbook.format.lookup import Lookup
from blockbook.passes.diagrams import as_diagram
from blockbook.passes.nodes import Included, Picture, SiteLink


def resolve_names(tree: P, lookup: Lookup) -> P:
    def resolved(node: Link | Image | Listing) -> list[Node]:
        if isinstance(node, Link):
            return _link(node, lookup)
        return [_picture(node, lookup) if isinstance(node, Image) else _listing(node, lookup)]

    return rewrite(tree, (Link, Image, Listing), resolved)


def _link(link: Link, lookup: Lookup) -> list[Node]:
    target = lookup.target(link.href)
    if isinstance(target, Target):
        attributes = link.attributes | {"href": _url(target, lookup.origin)}
        return [SiteLink(link.children, "a", attributes, target=target)]
    return (
        [Link(link.children, "a", link.attributes | {"href": target.url})]
        if target
        else link.children
    )


def _picture(image: Image, lookup: Lookup) -> Picture:
    given, place = image.attributes, (image.text, image.start, image.end)
    if is_embedded_image(image.src):
        return Picture(*place, image.src, given)
    target = lookup.target(image.src)
    if not (isinstance(target, Target) and target.is_image):
        # Loading it would tell another host who is reading.
        return Picture(*place, href=target.url if isinstance(target, External) else "")
    size, url = lookup.image_size(target.path), _url(target, lookup.origin)
    if (
        size
        and "height" not in given
        and (width := given.get("width", f"{size[0]:.0f}")).isdecimal()
    ):
        # With its size known, the page does not shift as it loads.
        given = given | {"width": width, "height": f"{float(width) * size[1] / size[0]:.0f}"}
    return Picture(*place, url, given, target, url)


def _listing(listing: Listing, lookup: Lookup) -> Listing:
    if is_diagram(listing):
        return as_diagram(listing)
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
