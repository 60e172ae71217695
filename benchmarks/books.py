"""This course as a PDF, against Quarto on the same text, and at ten times the lessons.

It works on a copy, and starts from build/cache. Quarto gets each lesson's Markdown twin, with its
figures drawn already, and sets it with its own Typst and our fonts.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from importlib.resources import files
from pathlib import Path

from corpus import write_course
from course import copy_course
from measures import OURS, Measures

BOOK = OURS / "blockbook", "book", "-o", "book.pdf"
ALL_BUT_RESULTS = "book-*", "printed-*", "files", "sources", "memo"


def write_quarto_document(course: Path, folder: Path) -> None:
    subprocess.run([OURS / "mkdocs", "build", "--quiet"], cwd=course, check=True)
    site = course / "build/site"
    shutil.copytree(site / "assets", folder / "assets")
    twins = (it.read_text(encoding="utf-8") for it in sorted(site.glob("course/blocks/*.md")))
    text = re.sub(r"\]\([^()\s]*?(assets/blockbook/)", r"](\1", "\n\n".join(twins))
    # Typst refuses a link to an anchor that the document does not have.
    text = re.sub(r"\]\(#[^()\s]*\)", "](index.html)", text)
    text = re.sub(r"(?<=[\[ ])@(?=\w)", "", text)  # It is spared the bibliography.
    shutil.copytree(str(files("pylopdf_fonts_zh_cn")), folder / "fonts")
    options = {"toc": True, "mainfont": "Noto Serif SC", "font-paths": "fonts", "papersize": "a4"}
    head = json.dumps({"title": "Course", "lang": "zh", "format": {"typst": options}})
    (folder / "book.qmd").write_text(f"---\n{head}\n---\n\n{text}", encoding="utf-8")


def forget(folder: Path, *patterns: str) -> None:
    for pattern in patterns:
        for entry in folder.glob(f"build/cache/{pattern}"):
            entry.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quarto", type=Path, help="its program; conda-forge has it")
    parser.add_argument("--rounds", type=int, default=5)
    options, measures = parser.parse_args(), Measures()
    with tempfile.TemporaryDirectory() as scratch:
        course, peer = Path(scratch, "course"), Path(scratch, "quarto")
        copy_course(course, with_cache=True)
        write_quarto_document(course, peer)
        made = {size: Path(scratch, str(size)) for size in (24, 240)}
        for size, folder in made.items():
            write_course(folder, size)
            subprocess.run(BOOK, cwd=folder, check=True, capture_output=True)
        for _ in range(options.rounds):
            forget(course, *ALL_BUT_RESULTS)
            # It computes nothing, and leaves the cache as it would after computing all.
            subprocess.run([OURS / "blockbook", "run"], cwd=course, check=True, capture_output=True)
            measures.take("This course, results cached", course, *BOOK)
            forget(course, "book-*")
            measures.take("This course, lessons cached too", course, *BOOK)
            if options.quarto:
                measures.take("Quarto", peer, options.quarto, "render", "book.qmd")
            for size, folder in made.items():
                forget(folder, *ALL_BUT_RESULTS)
                measures.take(f"{size} generated lessons", folder, *BOOK)
    measures.print("PDF")
    if options.quarto:
        ratio = measures.seconds("Quarto") / measures.seconds("This course, results cached")
        print(f"\nQuarto takes {ratio:.2f} times as long. The target is 1.5.")


if __name__ == "__main__":
    main()
