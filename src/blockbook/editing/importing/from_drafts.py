"""Turning drafts into lessons. They are taken together, since a block may move between them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from urllib.parse import urljoin

from blockbook.editing.changes import aliases, lesson_json
from blockbook.editing.changes.changeset import Changeset
from blockbook.editing.changes.lesson_json import Json
from blockbook.editing.drafts import markers
from blockbook.editing.drafts.outline import Outline, drafted_text, outline_of
from blockbook.editing.drafts.placement import Headings, outline_from
from blockbook.editing.drafts.reader import Draft, Piece
from blockbook.editing.importing.images import ImageStore
from blockbook.editing.matching.lineage import Text, chained, trace
from blockbook.findings import show
from blockbook.format.addresses import split_url
from blockbook.format.course import Course
from blockbook.format.ids import Place
from blockbook.format.lesson import Lesson, parse_lesson
from blockbook.format.model import Alias, Block, content_hash


def take_drafts(changes: Changeset, drafts: list[Draft]) -> None:
    images = ImageStore(changes)
    for draft in drafts:
        images.bring_along(draft)
    _refuse_taken_ids(changes.course, drafts)
    work = _DraftImport(changes, drafts)
    for draft in drafts:
        work.refuse_swallowed_ids(draft)
        work.revise(draft)


def _refuse_taken_ids(course: Course, drafts: list[Draft]) -> None:
    scopes = {draft.scope for draft in drafts}
    seen: dict[str, tuple[Draft, Piece]] = {}
    for draft, piece in ((it, piece) for it in drafts for piece in it.pieces):
        if piece.id is None:
            continue
        first_draft, first = seen.setdefault(piece.id, (draft, piece))
        if first is not piece:
            message = f"the id {show(piece.id)} is also in {first_draft.path.name}:{first.line}"
            mend = "Remove the comment above one of the two: that block then gets a new id."
            raise draft.error(piece.line, message, mend, "duplicate-id")
        place = course.ids.live.get(piece.id)
        own = course.by_scope.get(draft.scope)
        if place and place.lesson.scope not in scopes and not (own and piece.id in own.positions):
            message = f"the block {show(piece.id)} is in the lesson {show(place.lesson.scope)}"
            mend = (
                "To move it, cut it from that lesson's draft and give both drafts to one import. "
                "To copy it, remove its comment. To rename a lesson, run `blockbook rename`."
            )
            raise draft.error(piece.line, message, mend)


class _DraftImport:
    def __init__(self, changes: Changeset, drafts: list[Draft]) -> None:
        self._changes = changes
        self._course = course = changes.course
        self._chapters = Headings("chapter", course, drafts)
        self._units = Headings("unit", course, drafts)
        lessons = [course.by_scope[it.scope] for it in drafts if it.scope in course.by_scope]
        self._documents = {lesson.scope: lesson_json.document_of(lesson) for lesson in lessons}
        self._old = {it.id: Place(lesson, it.id) for lesson in lessons for it in lesson.blocks}
        # A block that an export of this import has taken over is neither lost nor free.
        taken = {it.id for lesson in self._exported() for it in lesson.blocks}
        old = [
            text
            for lesson in lessons
            for text in chained(
                Text(lesson.scope, it.type, drafted_text(it), it.id)
                for it in lesson.blocks
                if it.id not in taken
            )
        ]
        self._texts = {
            draft.scope: chained(Text(it.scope, it.type, it.text, it.id) for it in draft.pieces)
            for draft in drafts
        }
        new = [text for texts in self._texts.values() for text in texts]
        self._lineage = lineage = trace(old, new)
        self._ids = dict(self._assign_ids(new))
        self._homes = {block_id: text.scope for text, block_id in self._ids.items()}
        # For each new block, the old ones that it took text from and how.
        self._origins: dict[Text, list[tuple[str, str]]] = defaultdict(list)
        for part, whole in lineage.split_from.items():
            self._origins[part].append((str(whole.id), "split"))
        for part, survivor in lineage.merged_into.items():
            self._origins[survivor].append((str(part.id), "merge"))
        for text, earlier in lineage.continues.items():
            if earlier.id != self._ids[text]:
                self._origins[text].append((str(earlier.id), ""))
        self._split = {whole.id for whole in lineage.split_from.values()}
        forwarded = {it.id for it in (*lineage.continues.values(), *lineage.merged_into)}
        self._deleted = {str(text.id) for text in old if text.id not in forwarded}
        self._gone = {str(text.id) for text in old} - self._homes.keys()
        changes.forget_departures(self._gone)

    def _exported(self) -> list[Lesson]:
        before = self._changes.before.by_scope
        return [it for scope, it in self._course.by_scope.items() if it is not before.get(scope)]

    def _assign_ids(self, new: list[Text]) -> Iterator[tuple[Text, str]]:
        used = self._course.ids.published() | self._course.unread | {it.id for it in new}
        attempts: Counter[str] = Counter()
        for text in new:
            earlier = self._lineage.continues.get(text)
            block_id = text.id or (earlier and earlier.id)
            while not block_id:
                seed = f"{text.scope}\n{text.text}"
                fresh = f"b-{content_hash(f'{attempts[seed]} {seed}')[:24]}"
                attempts[seed] += 1
                block_id = None if fresh in used else fresh
            yield text, block_id

    def refuse_swallowed_ids(self, draft: Draft) -> None:
        """A fence left open would otherwise delete every block that it runs over."""
        for piece in (piece for piece in draft.pieces if "<!--" in piece.text):
            for offset, line in enumerate(piece.text.split("\n")):
                if (block_id := markers.named_id(line.strip())) in self._gone:
                    message = (
                        f"the comment for {show(block_id)} is inside the block "
                        f"that starts at line {piece.line}"
                    )
                    mend = "Close the fence or element above it, or remove the comment."
                    raise draft.error(piece.line + offset, message, mend)

    def revise(self, draft: Draft) -> None:
        scope, changes = draft.scope, self._changes
        old = self._course.by_scope.get(scope)
        old_outline = outline_of(old) if old else None
        ids = [self._ids[text] for text in self._texts[scope]]
        changes.lines.update(zip(ids, (piece.line for piece in draft.pieces), strict=True))
        outline = outline_from(draft, ids, old_outline, self._chapters, self._units)
        if old and outline == old_outline and all(block.is_intact for block in old.blocks):
            return
        document = self._assemble(draft, outline)
        steps = [*self._steps(scope, document), *self._tombstones(old, ids)]
        document["aliases"] = [
            *document["aliases"],
            *(alias.model_dump(exclude_unset=True) for alias in steps),
        ]
        changes.put_lesson(parse_lesson(changes.lesson_path(scope), lesson_json.encode(document)))
        # Lessons have no order among themselves: only history can outrank another's old alias.
        changes.remember(scope, filter(self._is_disputed, steps))
        if old and not changes.history(scope).export_sha256 and not lesson_json.is_ours(old):
            # An export that was dropped into the folder. From now on it has local edits.
            changes.amend_history(scope, export_sha256=old.digest)

    def _assemble(self, draft: Draft, outline: Outline) -> Json:
        document = self._documents.get(draft.scope) or lesson_json.new_document(draft.scope)
        blocks = [
            self._block(entry.id, piece)
            for entry, piece in zip(outline.entries, draft.pieces, strict=True)
        ]
        return lesson_json.assemble(document, draft.scope, outline, blocks)

    def _block(self, block_id: str, piece: Piece) -> Json:
        place = self._old.get(block_id)
        if place is None:
            return lesson_json.with_text(lesson_json.new_block(block_id), piece)
        lesson = place.lesson
        block: Json = self._documents[lesson.scope]["blocks"][lesson.positions[block_id]]
        if piece.text != drafted_text(place.block) or not place.block.is_intact:
            block = lesson_json.with_text(block, piece)
        return block | {
            name: [self._relinked(link, lesson, piece.scope) for link in block[name]]
            for name, links in place.block.relationships
            if links
        }

    def _relinked(self, link: Json, origin: Lesson, scope: str) -> Json:
        """A relationship's url, true again after either of its ends has changed lessons."""
        target, home = self._old.get(link["id"]), self._homes.get(link["id"])
        if target and home and (home != target.lesson.scope or scope != origin.scope):
            url = self._documents[home]["url"] if home in self._documents else None
            page = "" if home == scope else url or lesson_json.own_url(home)
            return link | {"url": f"{page}#{link['id']}"}
        base = origin.document.relationship_url_base or origin.document.url
        if scope != origin.scope and split_url(base) and split_url(link["url"]):
            return link | {"url": urljoin(base, link["url"])}
        return link

    def _steps(self, scope: str, document: Json) -> Iterator[Alias]:
        for text, raw in zip(self._texts[scope], document["blocks"], strict=True):
            block, origins = Block.model_validate(raw), self._origins.get(text, [])
            if place := self._old.get(block.id):
                was = place.block
                if (was.sha256, was.page.id, was.scope) != (block.sha256, block.page.id, scope):
                    operation = "split" if block.id in self._split else None
                    yield aliases.step(block.id, was.sha256, block, operation)
            elif departure := self._course.ids.departure(block.id):
                yield aliases.step(block.id, departure[1].before_sha256, block)
            for old_id, operation in origins:
                yield aliases.step(old_id, self._old[old_id].block.sha256, block, operation)

    def _tombstones(self, old: Lesson | None, ids: list[str]) -> list[Alias]:
        if old is None:
            return []
        nearest = aliases.neighbours(old, set(ids), ids[0])
        deleted = (block for block in old.blocks if block.id in self._deleted)
        return [aliases.tombstone(block, nearest[block.id]) for block in deleted]

    def _is_disputed(self, alias: Alias) -> bool:
        earlier = self._course.ids.aliases.get(alias.old_id, ())
        return aliases.is_departure(alias) and any(aliases.is_departure(it) for _, it in earlier)
