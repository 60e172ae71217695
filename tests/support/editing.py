"""What a lecturer does with a `CourseFolder`, and what the tests look at afterwards."""

import json
import os
import re
import subprocess

from blockbook.format.ids import Place
from blockbook.format.loading import load_course
from blockbook.site.settings import project_at
from support.lessons import dumps

QUEUE = "队列保存最近几个批次算出的特征，供后面的查询比较。"
MOMENTUM = "动量编码器缓慢跟随，所以新旧特征仍然可以放在一起。"
HEAT = "温度越低，损失就越看重那些最难区分的负例。"


def succeed(outcome):
    assert outcome.status == 0, outcome.text
    return outcome


def write_draft(course, scope, text):
    return course.write(f"草稿 夹/{scope}.md", text.encode())


def take(course, scope, text, *options):
    """Import a text as the draft of a lesson."""
    return course.blockbook("import", write_draft(course, scope, text), *options)


def with_ids(document):
    """Mend the addresses and the chain of a lesson whose blocks were given ids of their own."""
    ids = [None, *(block["id"] for block in document["blocks"]), None]
    for index, block in enumerate(document["blocks"]):
        block["url"] = f"{document['url']}#{block['id']}"
        block["previousBlock"], block["nextBlock"] = ids[index], ids[index + 2]
    return document


def write_export(course, document):
    return course.write(f"exports/{document['blocks'][0]['scope']}.json", dumps(document).encode())


def take_export(course, document, *options):
    return course.blockbook("import", write_export(course, document), *options)


def draft(course, scope):
    return succeed(course.blockbook("draft", scope)).out


def replaced(text, old, new):
    assert old in text, text
    return text.replace(old, new)


def edit(course, scope, old, new):
    return succeed(take(course, scope, replaced(draft(course, scope), old, new)))


def without_ids(text):
    return re.sub(r"(?m)^<!-- \S+ -->\n", "", text)


def stored(course, scope):
    return json.loads((course.blocks / f"{scope}.json").read_bytes())


def history(course, scope):
    return json.loads((course.blocks / "history" / f"{scope}.json").read_bytes())


def texts(course, scope):
    return {block["id"]: block["content"] for block in stored(course, scope)["blocks"]}


def steps(document):
    return [(it["operation"], it["oldId"], it["targetId"]) for it in document["aliases"]]


def snapshot(course):
    files = (path for path in course.blocks.rglob("*") if path.is_file())
    return {path.relative_to(course.blocks).as_posix(): path.read_bytes() for path in files}


def loaded(course):
    return load_course(project_at(course.root))


def whereabouts(course, block_id):
    """`scope#id` where a bookmark of this id lands, "deleted", or None if it is dead."""
    end = loaded(course).ids.resolve(block_id)
    return f"{end.lesson.scope}#{end.block.id}" if isinstance(end, Place) else end and "deleted"


def git(folder, *arguments):
    """Run Git without the user's settings, and outside any hook that runs the tests."""
    environment = {name: it for name, it in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


def commit(folder):
    if not (folder / ".git").exists():
        git(folder, "init")
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "Publish")
