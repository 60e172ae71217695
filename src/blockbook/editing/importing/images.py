"""Bringing a draft's local images into the course."""

import hashlib
import io
import os
import re
from pathlib import Path
from urllib.parse import unquote

from blockbook.document.nodes import Code, Comment, Listing, Math
from blockbook.document.parser import parse
from blockbook.document.tree import find
from blockbook.editing.changes.changeset import Changeset
from blockbook.editing.drafts.outline import drafted_text
from blockbook.editing.drafts.reader import Draft, Piece
from blockbook.findings import show
from blockbook.format import names
from blockbook.format.addresses import IMAGE_DIR
from blockbook.format.assets import IMAGE_SUFFIXES, is_inert_svg
from blockbook.format.files import read_bytes

_ADDRESS = r"(?:<([^<>\n]++)>|((?>(?:[^\s()]++|\([^\s()]*+\))+)))"
_REFERENCE = re.compile(
    rf"""(?<!\\)!\[(?>(?:[^\[\]]++|\[[^\[\]]*+\])*)\]\(\s*+{_ADDRESS}
    | ^[ ]{{0,3}}\[[^\[\]]++\]:\s*+{_ADDRESS}
    | <img\s[^<>]*?(?<![\w-])src\s*=\s*(?:"([^"]++)"|'([^']++)'|([^\s"'<>]++))""",
    re.X | re.M | re.I,
)


class ImageStore:
    def __init__(self, changes: Changeset) -> None:
        self._changes = changes
        self._blocks_dir = changes.before.project.blocks_dir
        self._folder = self._blocks_dir / IMAGE_DIR
        # By folded name, since two names that differ in case are one file on Windows and macOS.
        self._stored = {names.from_system(it.name).casefold(): it for it in self._folder.glob("*")}
        self._added: dict[Path, bytes] = {}
        lessons = filter(None, map(changes.before.by_scope.get, changes.sources))
        texts = (drafted_text(block) for lesson in lessons for block in lesson.blocks)
        self._published = {
            it[it.lastindex or 0] for text in texts for it in _REFERENCE.finditer(text)
        }

    def bring_along(self, draft: Draft) -> None:
        """Copy the images that the draft names, and make it name the copies."""
        for piece in draft.pieces:
            references = [] if piece.type == "pre" else list(_REFERENCE.finditer(piece.text))
            literal = bytearray(len(piece.text))
            for it in find(parse(piece.text), (Code, Comment, Listing, Math)) if references else ():
                literal[it.start : it.end] = b"\1" * (it.end - it.start)
            for match in reversed(references):
                start, end = match.span(match.lastindex or 0)
                source = None if literal[start] else self._find(draft, piece.text[start:end])
                if source:
                    address = f"{IMAGE_DIR}/{self._store(source, _read(source, draft, piece))}"
                    piece.text = piece.text[:start] + address + piece.text[end:]

    def _find(self, draft: Draft, address: str) -> Path | None:
        if address.startswith(("//", "\\\\")):  # Another host, also to Windows.
            return None
        for name in (address, unquote(re.split("[?#]", address)[0])):
            name = names.for_system(name.replace("\\", "/"))
            if not name.lower().endswith(IMAGE_SUFFIXES) or name.startswith("//"):
                continue
            # In a draft of a lesson, the lesson's own images are meant before any of like name.
            if draft.front.base and address in self._published and self._is_in_course(name):
                return None
            # os.path answers no, where pathlib would raise, for a name that is too long.
            if os.path.isfile(source := draft.path.parent / name):  # noqa: PTH113
                return source
        return None

    def _is_in_course(self, name: str) -> bool:
        path = Path(os.path.normpath(self._blocks_dir / name))
        return path.is_relative_to(self._blocks_dir) and os.path.isfile(path)  # noqa: PTH113

    def _store(self, source: Path, data: bytes) -> str:
        stem = re.sub(r"[^\w-]+", "-", names.from_system(source.stem)).strip("-")[:40]
        digest, suffix = hashlib.sha256(data).hexdigest(), source.suffix.lower()
        for name in (f"{stem}{suffix}", f"{stem}-{digest[:8]}{suffix}", f"{digest}{suffix}"):
            path = self._stored.get(name.casefold())
            if path is None and names.is_safe_scope(name):
                path = self._stored[name.casefold()] = self._folder / names.for_system(name)
                self._added[path] = data
                self._changes.put_file(path, data)
            if path and (self._added.get(path) or read_bytes(path)) == data:
                return names.from_system(path.name)
        raise FileExistsError(f"{self._folder} has other images under every name for {source}")


def _read(source: Path, draft: Draft, piece: Piece) -> bytes:
    """The site publishes what is copied, so a file must be the image that its name promises."""
    is_named_so = source.resolve().suffix.lower() in IMAGE_SUFFIXES
    if is_named_so and _is_image(data := read_bytes(source), source.suffix.lower()):
        return data
    message = f"{show(names.from_system(source.name))} is not an image, or holds a script"
    raise draft.error(piece.line, message, "Save the image again, or remove it from the draft.")


def _is_image(data: bytes, suffix: str) -> bool:
    if suffix == ".svg":
        return b"<svg" in data and is_inert_svg(data)
    # Imported here because most drafts have no image, and Pillow is slow to load.
    from PIL import Image

    try:
        Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"])
    except (OSError, ValueError, Image.DecompressionBombError):
        return data[4:11] == b"ftypavi"  # Older releases of Pillow cannot open AVIF.
    return True
