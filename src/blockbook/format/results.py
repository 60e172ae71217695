"""The files in blocks/results/: each has one recorded run, with a recording for each seed."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from blockbook.format.files import parse_json, read_bytes, validate
from blockbook.format.model import content_hash, no_items


class Recording(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    seed: int | None
    key: str
    # The fingerprint of each data file. Those that Git ignores may be absent from another clone.
    files: dict[str, str | None] = Field(default_factory=lambda: {})
    ignored: list[str] = Field(default_factory=no_items)
    date: str
    device: str
    seconds: float
    versions: dict[str, str]
    checksum: str = ""
    value: Any

    def true_checksum(self) -> str:
        """Of the data and not of its layout, so that an editor or Git may change line ends."""
        return content_hash(json.dumps(vars(self) | {"checksum": ""}))[:32]


class _ResultFile(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    version: Literal[1]
    recordings: list[Recording]


def read_recordings(path: Path) -> dict[int | None, Recording]:
    found = validate(path, _ResultFile, parse_json(path, read_bytes(path)))
    return {it.seed: it for it in found.recordings}


def recordings_text(recordings: list[Recording]) -> bytes:
    records = [it.model_dump(exclude_defaults=True) for it in recordings]
    return f"{_laid_out({'version': 1, 'recordings': records}, '')}\n".encode()


def _laid_out(value: Any, margin: str) -> str:
    """A row of numbers stays on one line, so that a file is short and its diff readable."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not any(isinstance(it, dict | list) for it in items):
        gap = "," if isinstance(value, list) else ", "
        return json.dumps(value, ensure_ascii=False, separators=(gap, ": "))
    lines = [_laid_out(it, f"{margin} ") for it in items]
    if isinstance(value, dict):
        lines = [f"{_laid_out(key, '')}: {it}" for key, it in zip(value, lines, strict=True)]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{margin} " + f",\n{margin} ".join(lines) + f"\n{margin}{closing}"
