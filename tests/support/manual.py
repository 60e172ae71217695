"""Following a page of the manual as a reader would."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from markdown_it import MarkdownIt

MANUAL = Path(__file__).parents[2] / "docs" / "manual"


def follow(page, folder, programs, instead=None):
    """Write each listing that has a title, and run each `$` line. Returns the last folder.

    `instead` gives other contents for some of the titles.
    """
    text = (MANUAL / page).read_text(encoding="utf-8")
    for fence in (token for token in MarkdownIt().parse(text) if token.type == "fence"):
        if title := re.search(r'title="(.+?)"', fence.info):
            (folder / title[1]).parent.mkdir(parents=True, exist_ok=True)
            content = (instead or {}).get(title[1], fence.content)
            (folder / title[1]).write_text(content, encoding="utf-8")
        for line in re.findall(r"^\$ (.+)", fence.content, re.M):
            if line.startswith("cd "):
                folder /= line.removeprefix("cd ")
            else:
                done = run(programs, folder, *shlex.split(line))
                assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    return folder


def run(programs, folder, name, *arguments):
    """Run an installed program, out of reach of the checkout's source."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    command = [programs / name, *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
