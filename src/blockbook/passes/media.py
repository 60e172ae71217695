"""The pictures, films and sounds inside a notebook, as files of the site."""

import base64
import io
import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from blockbook.format.assets import image_size, is_inert_svg
from blockbook.passes.nodes import Drawing

MEDIA_TYPES = {
    "image/svg+xml": ".svg",
    "image/gif": ".gif",
    "image/png": ".png",
    "image/jpeg": ".jpeg",
    "image/webp": ".webp",
    "video/mp4": ".mp4",
    "video/webm": ".webm",
    **dict.fromkeys(("audio/wav", "audio/x-wav"), ".wav"),
    "audio/mpeg": ".mp3",
    "audio/ogg": ".ogg",
}
_DATA_URL = re.compile(r"data:([\w/+-]+)([^,]*),(.*)", re.S)
_SVG_TAG = re.compile(r"<svg\b[^>]*>")
_SVG_LENGTH = re.compile(r"""\s(width|height)=["']([\d.]+(?:pt|px)?)["']""")
_LENGTH = re.compile(r"(\d{1,5}(?:\.\d*)?)(pt|px)?")
_FRAME = re.compile(r'frames\[\d+\] = "data:image/(?:png|jpeg);base64,([^"]*)"')
_INTERVAL = re.compile(r"new Animation\(frames, img_id, slider_id, (\d+)")


class Labels(NamedTuple):
    """What a picture's file is called, and its alternative text unless it brings one."""

    name: str
    alt: str


def drawing(kind: str, content: str, labels: Labels, given: Mapping[str, Any]) -> Drawing | None:
    """From one form of a MIME bundle and its metadata. None if it is damaged or active."""
    suffix, alt = MEDIA_TYPES[kind], str(given.get("alt") or labels.alt)
    try:
        is_text = suffix == ".svg" and "<" in content
        data = content.encode() if is_text else base64.b64decode(content)
    except ValueError:
        return None
    if not kind.startswith("image/"):
        return Drawing(labels.name, alt, suffix, data)
    size = image_size(data, suffix)
    if suffix == ".svg":
        root = _SVG_TAG.search(data.decode(errors="replace"))
        if root and "xmlns=" not in root[0]:  # Inside HTML it needs none; as a file it does.
            data = data.replace(b"<svg", b'<svg xmlns="http://www.w3.org/2000/svg"', 1)
        if not (root and is_inert_svg(data := data.strip())):
            return None
        if given.get("is_our_figure"):
            return Drawing(labels.name, alt, suffix, data)
        size = _scaled(
            size if size and all(size) else (300, 150), dict(_SVG_LENGTH.findall(root[0]))
        )
    return size and Drawing(labels.name, alt, suffix, data, _scaled(size, given))


def from_data_url(url: str, labels: Labels, given: Mapping[str, Any]) -> Drawing | None:
    found = _DATA_URL.fullmatch(url.strip())
    if not found or found[1] not in MEDIA_TYPES:
        return None
    return drawing(found[1], unquote(found[3]), labels, given)


def animation(html: str, labels: Labels) -> Drawing | None:
    """The frames in what matplotlib's `to_jshtml` gives, as a GIF."""
    if not ((interval := _INTERVAL.search(html)) and (encoded := _FRAME.findall(html))):
        return None
    from PIL import Image

    frames, stream = (Image.open(io.BytesIO(base64.b64decode(it))) for it in encoded), io.BytesIO()
    try:
        first = next(frames)
        duration = max(20, round(int(interval[1]), -1))  # A GIF counts in hundredths of a second.
        first.save(stream, "GIF", save_all=True, append_images=frames, duration=duration, loop=0)
    except (OSError, ValueError):
        return None
    return Drawing(labels.name, labels.alt, ".gif", stream.getvalue(), first.size)


def _scaled(size: tuple[float, float], given: Mapping[str, Any]) -> tuple[float, float]:
    width, height = (_pixels(given.get(it)) for it in ("width", "height"))
    scale = width / size[0] or height / size[1] or 1
    return width or size[0] * scale, height or size[1] * scale


def _pixels(length: object) -> float:
    found = _LENGTH.fullmatch(str(length))
    return float(found[1]) * (4 / 3 if found[2] == "pt" else 1) if found else 0
