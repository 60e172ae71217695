"""Which files beside the lessons may be published. None of them can run a script."""

import re
from pathlib import Path
from xml.etree import ElementTree

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".bmp")
_DOWNLOAD_SUFFIXES = tuple(
    ".pdf .txt .csv .py .ipynb .docx .pptx .xlsx .zip .gz .npy .npz .pt .mp3 .mp4 .webm".split()
)
_ACTIVE_ELEMENT = re.compile(r"(^|\})(script|iframe|embed|object)$", re.I)


def is_publishable(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".svg":
        return is_inert_svg(path.read_bytes())
    return suffix in IMAGE_SUFFIXES or suffix in _DOWNLOAD_SUFFIXES


def is_inert_svg(data: bytes) -> bool:
    """Opened by itself, as an enlarged figure is, an SVG is a page of the site."""
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser(
        ["start", "pi"]
    )
    try:
        parser.feed(data)
        parser.close()
        return not any(_is_active(event[-1]) for event in parser.read_events())
    except (ElementTree.ParseError, ValueError, LookupError):
        return False


def _is_active(element: object) -> bool:
    assert isinstance(element, ElementTree.Element)
    if not isinstance(element.tag, str):  # A processing instruction, which could name an XSLT.
        return "stylesheet" in (element.text or "")
    return bool(_ACTIVE_ELEMENT.search(element.tag)) or any(
        name.lower().startswith("on") or "javascript:" in "".join(value.lower().split())
        for name, value in element.attrib.items()
    )
