"""The files that a new course starts with."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from blockbook.atomic import write_atomically
from blockbook.format import names

STARTER_LESSON = Path(__file__).with_name("starter") / "first-lesson.md"
_FILES = ("mkdocs.yml", "docs/index.md", ".gitignore", ".gitattributes")


@contextmanager
def scaffolded(root: Path) -> Iterator[None]:
    """Lay out a course in an absent or empty folder, and undo that if what follows fails."""
    made = [folder for folder in (root, *root.parents) if not folder.exists()]
    name = names.from_system(root.resolve().name)
    try:
        for file in _FILES:
            template = STARTER_LESSON.with_name(f"{Path(file).name.lstrip('.')}.template")
            text = template.read_text(encoding="utf-8")
            text = text.format(name=name, quoted_name=json.dumps(name, ensure_ascii=False))
            write_atomically(root / file, text.encode())
        yield
    except BaseException:
        for folder in (*made, root / "docs", root / "blocks"):
            shutil.rmtree(folder, ignore_errors=True)
        for file in _FILES if root.is_dir() else ():
            (root / file).unlink(missing_ok=True)
        raise
