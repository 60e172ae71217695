"""Putting the files that are not pages on disk."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from blockbook.format.names import for_system


def write_files(files: Mapping[str, bytes | Path], site: Path, earlier_site: Path | None) -> None:
    for folder in {path.rpartition("/")[0] for path in files}:
        (site / for_system(folder)).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        name = for_system(path)
        target = site / name
        if isinstance(content, Path):
            shutil.copyfile(content, target)
        elif not (earlier_site and _carry_over(earlier_site / name, content, target)):
            target.write_bytes(content)


def _carry_over(earlier: Path, content: bytes, target: Path) -> bool:
    """Link an unchanged file: it keeps its date for uploaders, and the old site goes faster."""
    with suppress(OSError):
        if earlier.read_bytes() == content:
            os.link(earlier, target)
            return True
    return False
