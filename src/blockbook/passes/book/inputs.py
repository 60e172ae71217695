"""What a lesson asks of its course when it is to stand in a book."""

import re
from collections.abc import Mapping

from blockbook.compute.inputs import Inputs
from blockbook.digests import digest_of
from blockbook.document.numbering import Label
from blockbook.format.files import read_bytes
from blockbook.format.lookup import Referent, noted


class BookInputs(Inputs):
    @noted
    def lesson_number(self, address: str) -> int:
        """As on the site's map, so that a handout and the whole book agree."""
        return self._catalog.lesson_numbers.get(address, 0)

    def in_book(self, number: str, address: str) -> str:
        """The site's 图 2 of the third lesson is the book's 图 3.2."""
        is_counted = re.fullmatch("[0-9]+[a-z]?", number)
        return f"{self.lesson_number(address)}.{number}" if is_counted else number

    def referents(self, name: str, own: Mapping[str, Label] | None = None) -> list[Referent]:
        return [
            Referent(label._replace(number=self.in_book(label.number, address)), address, title)
            for label, address, title in super().referents(name, own)
        ]

    def image(self, path: str) -> bytes:
        self._image_digest(path)
        return self._image(path) or b""

    @noted
    def _image_digest(self, path: str) -> str | None:
        data = self._image(path)
        return None if data is None else digest_of(data)

    def _image(self, path: str) -> bytes | None:
        """That of a source which is not imported yet is not on disk."""
        content = self._catalog.addresses.content(path)
        if isinstance(content, bytes):
            return content
        return read_bytes(content) if content.is_file() else None
