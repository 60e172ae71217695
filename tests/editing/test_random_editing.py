"""Any run of edits leaves a sound course, in which every id leads where its text went."""

import random
import shutil
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from blockbook.format.ids import Place
from support import editing
from support.courses import CourseFolder
from support.editing import succeed
from support.lessons import alias, lesson, sha

PICK = st.integers(0, 10**6)


def pick(items, number):
    items = list(items)
    return items[number % len(items)]


class Lecturer(RuleBasedStateMachine):
    """Keeps its own account of each lesson's blocks and of where each id should lead."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.course = CourseFolder(self.folder / "course")
        self.random = random.Random(0)
        self.lessons = {}  # Each scope's blocks, as [id, text].
        self.fates = {}  # The live id that each published one leads to, or None once deleted.
        self.scopes = set()
        self.exports = {"up": [], "stream": []}  # Every version that upstream has published.
        self.gone = {}  # The last text of each id that was merged or deleted.

    def teardown(self):
        shutil.rmtree(self.folder, ignore_errors=True)

    def words(self, count=24):
        return "".join(chr(self.random.randrange(0x4E00, 0x9FA0)) for _ in range(count))

    def submit(self, *scopes, bare=False):
        """Import the account of these lessons, and expect each known id on its own text."""
        paths = []
        for scope in scopes:
            blocks = self.lessons[scope]
            body = [text if bare or not it else f"<!-- {it} -->\n{text}" for it, text in blocks]
            front = editing.draft(self.course, scope) if scope in self.scopes else "---\n---\n\n"
            front = front.partition("\n\n")[0]
            paths.append(editing.write_draft(self.course, scope, "\n\n".join([front, *body])))
        succeed(self.course.blockbook("import", *paths))
        for scope in scopes:
            found = editing.texts(self.course, scope).items()
            for block, (block_id, text) in zip(self.lessons[scope], found, strict=True):
                assert block[1] == text
                assert block[0] == block_id or (block[0] is None and block_id not in self.fates)
                block[0] = self.fates[block_id] = block_id
        self.scopes.update(scopes)

    def forward(self, block, target):
        self.gone[block[0]] = block[1]
        self.fates = {it: target if fate == block[0] else fate for it, fate in self.fates.items()}

    def choose(self, number):
        scope = pick(self.lessons, number)
        return scope, self.lessons[scope], number // 7 % len(self.lessons[scope])

    @initialize()
    def start(self):
        self.write_lesson()
        for scope in self.exports:
            self.export(scope, "none", 0, told=False)
        self.commit()

    @rule()
    def commit(self):
        editing.commit(self.course.root)

    @precondition(lambda self: len(self.lessons) < 3)
    @rule()
    def write_lesson(self):
        scope = f"lesson-{len(self.scopes)}"
        self.lessons[scope] = [[None, self.words()] for _ in range(4)]
        self.submit(scope)

    @rule(at=PICK, bare=st.booleans())
    def insert(self, at, bare):
        scope, blocks, index = self.choose(at)
        blocks.insert(index, [None, self.words()])
        self.submit(scope, bare=bare)

    @rule(at=PICK, bare=st.booleans())
    def correct(self, at, bare):
        scope, blocks, index = self.choose(at)
        blocks[index][1] = blocks[index][1][:-1] + self.words(1)
        self.submit(scope, bare=bare)

    @rule(at=PICK, bare=st.booleans())
    def split(self, at, bare):
        scope, blocks, index = self.choose(at)
        text = blocks[index][1]
        if len(text) >= 16 and self.is_unique(text):
            cut = 6 + at // 100 % (len(text) - 12)
            blocks[index : index + 1] = [blocks[index][0], text[:cut]], [None, text[cut:]]
            self.submit(scope, bare=bare)

    @rule(at=PICK, keep_second=st.booleans())
    def merge(self, at, keep_second):
        scope, blocks, index = self.choose(at)
        if len(pair := blocks[index : index + 2]) == 2 and self.is_unique(pair[0][1]):
            survivor, absorbed = reversed(pair) if keep_second else pair
            blocks[index : index + 2] = [[survivor[0], pair[0][1] + pair[1][1]]]
            self.forward(absorbed, survivor[0])
            self.submit(scope)

    def is_unique(self, text):
        """A restored block repeats text, and then likeness has more than one right answer."""
        everything = "".join(it for blocks in self.lessons.values() for _, it in blocks)
        return all(everything.count(text[at : at + 4]) == 1 for at in range(len(text) - 3))

    @rule(at=PICK, to=PICK, reword=st.booleans(), bare=st.booleans())
    def move(self, at, to, reword, bare):
        (source, blocks, index), (target, others, place) = self.choose(at), self.choose(to)
        if len(blocks) > 1:
            bare = bare and self.is_unique(blocks[index][1])
            blocks[index][1] += self.words(reword)
            others.insert(place, blocks.pop(index))
            self.submit(*dict.fromkeys([source, target]), bare=bare)

    @rule(at=PICK)
    def delete(self, at):
        scope, blocks, index = self.choose(at)
        if len(blocks) > 1:
            self.forward(blocks.pop(index), None)
            self.submit(scope)

    @rule(at=PICK, which=PICK)
    def restore(self, at, which):
        scope, blocks, index = self.choose(at)
        if gone := [it for it in self.gone if self.fates[it] != it]:
            blocks.insert(index, [pick(gone, which), self.words()])
            self.submit(scope)
            self.follow_the_course()

    @rule(at=PICK)
    def rename(self, at):
        scope, course = pick(self.lessons, at), editing.loaded(self.course)
        renamed = [it for it in sorted(self.scopes) if course.present_scope(it) == scope != it]
        new = renamed[0] if renamed else f"renamed-{len(self.scopes)}"
        succeed(self.course.blockbook("rename", scope, new))
        self.lessons[new] = self.lessons.pop(scope)
        self.scopes.add(new)

    @precondition(lambda self: len(self.lessons) > 2)
    @rule(at=PICK, with_successor=st.booleans())
    def retire(self, at, with_successor):
        scope = pick(self.lessons, at)
        for block in self.lessons.pop(scope):
            self.forward(block, None)
        successor = ["--successor", pick(self.lessons, at)] if with_successor else []
        succeed(self.course.blockbook("retire", scope, *successor))

    @rule(
        scope=st.sampled_from(["up", "stream"]),
        change=st.sampled_from(["none", "rewrite", "drop", "merge", "new ids", "go back"]),
        at=PICK,
        told=st.booleans(),
    )
    def export(self, scope, change, at, told):
        document = self.next_export(scope, change, at, told)
        before = editing.snapshot(self.course)
        outcome = editing.take_export(self.course, document, "--overwrite")
        ids = {block["id"] for block in document["blocks"]}
        elsewhere = {it for at, blocks in self.lessons.items() if at != scope for it, _ in blocks}
        if ids & elsewhere:
            assert "[duplicate-id]" in outcome.err
            assert editing.snapshot(self.course) == before
            return
        succeed(outcome)
        self.gone |= dict(self.lessons.get(scope, ()))
        self.lessons[scope] = [[block["id"], block["content"]] for block in document["blocks"]]
        self.fates |= {it: it for it in ids}
        self.scopes.add(scope)
        self.follow_the_course()

    def next_export(self, scope, change, at, told):
        versions = self.exports[scope]
        if change == "go back":
            return pick(versions, at)
        earlier = versions[-1]["blocks"][1:] if versions else []
        blocks = [{"id": it["id"], "content": it["content"], "type": "p"} for it in earlier]
        while len(blocks) < 3:
            blocks.append({"id": f"{scope}-{self.words(3)}", "content": self.words(), "type": "p"})
        index = at % (len(blocks) - 1)
        old = dict(blocks[index])
        if change == "rewrite":
            blocks[index]["content"] = self.words()
        elif change == "new ids":
            blocks[index]["id"] = f"{scope}-{self.words(3)}"
        elif change in ("drop", "merge"):
            del blocks[index]
            blocks[index]["content"] += old["content"] * (change == "merge")
        document = editing.with_ids(lesson(scope, *blocks))
        if told and change != "none":
            operation = {"drop": "delete", "new ids": "move"}.get(change, change)
            target = None if change == "drop" else document["blocks"][index + 1]
            before = sha(old["content"])
            document["aliases"] = [alias(old["id"], target, operation, beforeSHA256=before)]
        versions.append(document)
        return document

    def follow_the_course(self):
        """When an id returns, or an export drops one, more than one landing place is right."""
        ids = editing.loaded(self.course).ids
        for block_id in self.fates:
            end = ids.resolve(block_id)
            self.fates[block_id] = end.block.id if isinstance(end, Place) else None

    @invariant()
    def check_passes(self):
        succeed(self.course.blockbook("check", "--strict", "--against", "HEAD"))

    @invariant()
    def every_address_lives(self):
        course = editing.loaded(self.course)
        homes = {it: scope for scope, blocks in self.lessons.items() for it, _ in blocks}
        for block_id, fate in self.fates.items():
            end = course.ids.resolve(block_id)
            assert end is not None, block_id
            landing = (end.lesson.scope, end.block.id) if isinstance(end, Place) else None
            assert landing == (fate and (homes[fate], fate)), block_id
        for scope in self.scopes - self.lessons.keys():
            assert course.histories[scope].retired


TestLecturer = Lecturer.TestCase
TestLecturer.settings = settings(max_examples=25, stateful_step_count=30)
