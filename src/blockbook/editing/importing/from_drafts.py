"""Turning drafts into lessons. They are taken together, since a block may move between them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from blockbook.document.answers import always_public_text
from blockbook.editing.changes import aliases, lesson_json
from blockbook.editing.changes.changeset import Changeset
from blockbook.editing.changes.lesson_json import Json
from blockbook.editing.drafts import markers
from blockbook.editing.drafts.model import Draft, FrontMatter, Piece
from blockbook.editing.drafts.outline import drafted_text, outline_of, texts_of
from blockbook.editing.drafts.placement import Headings, outline_from
from blockbook.editing.importing.from_sources import is_sound
from blockbook.editing.importing.given_ids import settle_given_ids
from blockbook.editing.matching.lineage import Text, trace
from blockbook.findings import CourseError, Finding, show
from blockbook.format.course import BINDINGS_SUFFIX, LISTS
from blockbook.format.ids import Place, Tombstone
from blockbook.format.lesson import Lesson, parse_lesson
from blockbook.format.model import Alias, Block, content_hash


def take_drafts(changes: Changeset, drafts: list[Draft], leaving: Sequence[Lesson] = ()) -> None:
    """`leaving` are lessons about to be retired, whose blocks may live on in these drafts."""
    for draft in drafts:
        # What could not be read is not in memory, and would be lost by writing the lesson again.
        if (lesson := changes.before.by_scope.get(draft.scope)) and lesson.findings:
            raise CourseError(*lesson.findings)
    settle_given_ids(changes.course, drafts, {it.scope for it in leaving})
    work = _DraftImport(changes, drafts, leaving)
    for draft in drafts:
        changes.notes += [*_ignored_keys(draft), *_idle_ids(draft), *work.swallowed_ids(draft)]
        work.take(draft)


def _ignored_keys(draft: Draft) -> Iterator[Finding]:
    if keys := [*dict.fromkeys(draft.unused_keys)]:
        ours = FrontMatter.model_fields.keys() - keys
        close = [it for key in keys for it in get_close_matches(key, ours, n=1, cutoff=0.8)]
        guess = f"; did you mean {show(close[0])}?" if close else ""
        message = f"not used from the front matter: {show(', '.join(keys), 200)}{guess}"
        yield Finding("unknown-field", draft.path, message, "Correct any that is misspelt.")
    if not draft.source and (lists := [it for it in LISTS if getattr(draft.front, it)]):
        message = f"not used, since this file is not in lessons/: {show(', '.join(lists))}"
        mend = f"Move it there, or these lists to {draft.scope}{BINDINGS_SUFFIX}."
        yield Finding("unknown-field", draft.path, message, mend)


def _idle_ids(draft: Draft) -> Iterator[Finding]:
    for line, name in draft.idle_ids.items():
        if name not in draft.known:  # Else its block was deleted, which the summary tells.
            message = f"{show(name)} is taken for an id, but has no text below it and is dropped"
            mend = "To keep it as a remark, write two words or more."
            yield draft.finding(line, message, mend, "unknown-value")


class _DraftImport:
    def __init__(self, changes: Changeset, drafts: list[Draft], leaving: Sequence[Lesson]) -> None:
        self._changes = changes
        self._course = course = changes.course
        self._headings = Headings(course, drafts)
        lessons = [course.by_scope[it.scope] for it in drafts if it.scope in course.by_scope]
        lessons += leaving
        self._documents = {lesson.scope: lesson_json.document_of(lesson) for lesson in lessons}
        self._old = {it.id: Place(lesson, it.id) for lesson in lessons for it in lesson.blocks}
        # A block that another lesson holds too, as after an export took it over, is not free.
        others = (it for it in course.lessons if it.scope not in self._documents)
        taken = {it for lesson in others for it in lesson.summary.ids if it in self._old}
        old = texts_of(lessons, without=taken)
        new: list[Text] = [piece for draft in drafts for piece in draft.pieces]
        self._lineage = lineage = trace(old, new)
        self._ids = dict(self._assign_ids(new, {it.scope for it in drafts if it.source}))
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

    def _assign_ids(self, new: list[Text], sourced: set[str]) -> Iterator[tuple[Text, str]]:
        used = self._course.ids.published() | self._course.unread | {it.id for it in new}
        attempts: Counter[str] = Counter()
        deleted = self._deleted_ids(sourced, {it.id for it in new})
        for text in new:
            earlier = self._lineage.continues.get(text)
            block_id = text.id or (earlier and earlier.id)
            block_id = block_id or deleted.pop((text.scope, content_hash(text.text)), None)
            while not block_id:
                texts = [text.text]
                if text.scope in sourced and text.previous:
                    # Two branches may add the same words in different places.
                    texts.append(text.previous.text)
                # An id is public, so it must not confirm a guess at what is not.
                seed = "\n".join([text.scope, *map(always_public_text, texts)])
                fresh = f"b-{content_hash(f'{attempts[seed]} {seed}')[:24]}"
                attempts[seed] += 1
                block_id = None if fresh in used else fresh
            yield text, block_id

    def _deleted_ids(
        self, scopes: set[str], given: set[str | None]
    ) -> dict[tuple[str, str | None], str]:
        """By scope and hash. A source has no ids, so a text that is put back must find its own."""
        ids = self._course.ids
        gone = sorted(ids.aliases.keys() - ids.live.keys()) if scopes else []
        ends = (it for it in map(ids.resolve, gone) if isinstance(it, Tombstone))
        found = (it for it in ends if it.scope in scopes and it.alias.old_id not in given)
        return {(it.scope, it.alias.before_sha256): it.alias.old_id for it in found}

    def swallowed_ids(self, draft: Draft) -> Iterator[Finding]:
        """Comments inside a block. A fence left open must not delete all that it runs over."""
        for piece in (piece for piece in draft.pieces if "<!--" in piece.text):
            for line, text in enumerate(piece.text.split("\n"), piece.line):
                name = markers.named_id(text.strip(), draft.is_id)
                inside = f"is inside the block of line {piece.line}"
                if name in self._gone:
                    mend = "Close the fence or element above it, or remove the comment."
                    raise draft.error(line, f"the comment for {show(name)} {inside}", mend)
                if name and piece.type != "code":
                    message = f"{show(name)} names nothing: it {inside}"
                    mend = "Put the comment above that block."
                    yield draft.finding(line, message, mend, "unknown-value")

    def take(self, draft: Draft) -> None:
        scope, changes = draft.scope, self._changes
        old = self._course.by_scope.get(scope)
        old_outline = outline_of(old) if old else None
        ids = [self._ids[piece] for piece in draft.pieces]
        outline = outline_from(draft, ids, old_outline, self._headings)
        if old and (outline, draft.source) == (old_outline, old.source):
            is_intact = all(block.is_intact for block in old.blocks)
            if is_sound(self._course, old) if draft.source else is_intact:
                return
        document = self._documents.get(scope) or lesson_json.new_document(scope)
        if draft.source:
            document = document | {"source": draft.source.model_dump(exclude_defaults=True)}
        blocks = [self._block(self._ids[piece], piece) for piece in draft.pieces]
        document = lesson_json.assemble(document, scope, outline, blocks)
        steps = [*self._steps(draft, document), *(self._tombstones(old, ids) if old else ())]
        document["aliases"] += [alias.model_dump(exclude_unset=True) for alias in steps]
        if draft.source:
            document["aliases"] += aliases.anchors(document)
        path = changes.before.lesson_path(scope)
        changes.put_lesson(parse_lesson(path, lesson_json.encode(document)))
        # Lessons have no order among themselves: only history can outrank another's old alias.
        changes.remember(scope, filter(self._is_disputed, steps))
        if old and not changes.history(scope).export_sha256 and not lesson_json.is_ours(old):
            # An export that was dropped into the folder. From now on it has local edits.
            changes.amend_history(scope, export_sha256=old.sha256)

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
        return link if scope == origin.scope else lesson_json.absolute(link, origin)

    def _steps(self, draft: Draft, document: Json) -> Iterator[Alias]:
        for piece, raw in zip(draft.pieces, document["blocks"], strict=True):
            block = Block.model_validate(raw)
            operation = "split" if block.id in self._split else ""
            yield from aliases.arrival(self._course.ids, self._old.get(block.id), block, operation)
            for old_id, operation in self._origins[piece]:
                yield aliases.step(old_id, self._old[old_id].block.sha256, block, operation)

    def _tombstones(self, old: Lesson, ids: list[str]) -> list[Alias]:
        nearest = aliases.neighbours(old, set(ids), ids[0])
        deleted = (block for block in old.blocks if block.id in self._deleted)
        return [aliases.tombstone(block, nearest[block.id]) for block in deleted]

    def _is_disputed(self, alias: Alias) -> bool:
        earlier = self._course.ids.aliases.get(alias.old_id, ())
        return aliases.is_departure(alias) and any(aliases.is_departure(it) for _, it in earlier)
