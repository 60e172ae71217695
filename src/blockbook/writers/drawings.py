"""Computed pictures as files. A matplotlib figure is published once for each colour scheme."""

import hashlib
import re
from functools import cache, lru_cache
from html import escape, unescape

from blockbook.format.addresses import ASSETS, relative_url
from blockbook.format.assets import image_size
from blockbook.passes.nodes import Drawing

# Drawn text of 10 pt then comes out at the size of the prose.
_PIXELS_PER_POINT = 1.6
_GREY = re.compile(rb"#(?<=[:\s]#)([0-9a-f]{2})\1\1(?![0-9a-zA-Z])")
# matplotlib draws text as outlines, and writes its characters in a comment before them.
_LABEL = re.compile(rb"<!-- (.+?) -->")
_PLAYERS = {".mp4": "video", ".webm": "video", ".wav": "audio", ".mp3": "audio", ".ogg": "audio"}
_DARK_INK, _DARK_PAPER = 0xF2, 0x20


@lru_cache(maxsize=100)  # A page, its previews and its twin each ask.
def hashed_address(name: str, suffix: str, data: bytes) -> str:
    """The hash keeps a browser from showing an old picture beside new text."""
    return f"{ASSETS}/figures/{name}.{hashlib.sha256(data).hexdigest()[:10]}{suffix}"


def drawing_address(drawing: Drawing) -> str:
    return hashed_address(drawing.name, drawing.suffix, drawing.data)


def drawing_files(drawing: Drawing) -> dict[str, bytes]:
    address = drawing_address(drawing)
    if drawing.suffix != ".svg" or drawing.size:
        return {address: drawing.data}
    return {address: drawing.data, _dark(address): for_dark_ground(drawing.data)}


def drawing_html(drawing: Drawing, origin: str) -> str:
    url, alt = relative_url(origin, drawing_address(drawing)), escape(drawing.alt)
    if player := _PLAYERS.get(drawing.suffix):
        return f'<{player} src="{url}" controls preload="metadata"></{player}>'
    size = drawing.size or image_size(drawing.data, drawing.suffix) or (480, 360)
    width, height = (round(it if drawing.size else _PIXELS_PER_POINT * it) for it in size)
    shown = f'alt="{alt}" width="{width}" height="{height}"'
    if drawing.size:
        return f'<img class="bb-brought" src="{url}" {shown} loading="lazy">'
    # Else the file's own, unrounded ratio would move the text by a pixel as it loads.
    shown += f' style="aspect-ratio:{width}/{height}"'
    # Both link to the light file, since a browser shows a bare image on white.
    return "".join(
        f'<a class="bb-picture bb-{scheme}" href="{url}">'
        f'<img class="bb-drawn" src="{source}" {shown} loading="lazy"></a>'
        for scheme, source in (("light", url), ("dark", _dark(url)))
    )


def drawn_labels(drawing: Drawing) -> list[str]:
    """The words in a drawing, each once. Tick numbers and TeX source are no use to search."""
    found = dict.fromkeys(_LABEL.findall(drawing.data))
    labels = (" ".join(unescape(it.decode()).split()) for it in found)
    return [it for it in labels if any(map(str.isalpha, it)) and not it.startswith("$")]


def _dark(address: str) -> str:
    return address.removesuffix(".svg") + ".dark.svg"


def for_dark_ground(svg: bytes) -> bytes:
    """Flip pure greys; colours and embedded rasters stay as they were drawn."""
    flipped = _GREY.sub(lambda grey: _flip(grey[1]), svg)
    # What is drawn in black names no colour, and takes the root's.
    return flipped.replace(b"<svg ", b'<svg fill="%s" ' % _flip(b"00"), 1)


@cache
def _flip(level: bytes) -> bytes:
    return b"#" + b"%02x" % round(_DARK_INK - (_DARK_INK - _DARK_PAPER) * int(level, 16) / 255) * 3
