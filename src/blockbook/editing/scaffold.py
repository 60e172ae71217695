"""The files that a new course starts with."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from blockbook.format import names

STARTER_LESSON = Path(__file__).with_name("starter") / "first-lesson.md"
_CONFIG = """\
site_name: {name}
# The site's public address, for the sitemap and the 404 page.
site_url: !ENV SITE_URL
site_dir: build/site
use_directory_urls: false

theme:
  name: material
  language: zh
  font: false

plugins:
  - blockbook
"""
_ATTRIBUTES = """\
* text=auto eol=lf
# A lesson is published and compared byte for byte, so Git must not touch its line ends.
blocks/*.json -text
"""


@contextmanager
def scaffolded(root: Path) -> Iterator[None]:
    """Lay out a course in an absent or empty folder, and undo that if what follows fails."""
    made = [folder for folder in (root, *root.parents) if not folder.exists()]
    name = names.from_system(root.resolve().name)
    files = {
        "mkdocs.yml": _CONFIG.format(name=json.dumps(name, ensure_ascii=False)),
        "docs/index.md": f"# {name}\n\n<!-- blockbook:map -->\n",
        ".gitignore": "build/\n.venv/\n__pycache__/\n",
        ".gitattributes": _ATTRIBUTES,
    }
    try:
        for file, text in files.items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_bytes(text.encode())
        yield
    except BaseException:
        for folder in (*made, root / "docs", root / "blocks"):
            shutil.rmtree(folder, ignore_errors=True)
        for file in files if root.is_dir() else ():
            (root / file).unlink(missing_ok=True)
        raise
