"""Where every id that was ever published leads today."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from blockbook.format.lesson import Lesson
from blockbook.format.model import Alias, Block


@dataclass(slots=True)
class Place:
    lesson: Lesson
    id: str

    @property
    def block(self) -> Block:
        return self.lesson.by_id[self.id]


@dataclass(frozen=True, slots=True)
class Tombstone:
    # The lesson that recorded the deletion, which may itself be gone.
    scope: str
    alias: Alias


class IdIndex:
    def __init__(self, lessons: Iterable[Lesson], aliases: Iterable[tuple[str, Alias]]) -> None:
        """`aliases` are pairs of a scope and an alias, oldest first within a scope."""
        self.live: dict[str, Place] = {}
        for lesson in lessons:
            for block_id in lesson.summary.ids:
                self.live.setdefault(block_id, Place(lesson, block_id))
        self.aliases: dict[str, list[tuple[str, Alias]]] = defaultdict(list)
        for scope, alias in aliases:
            self.aliases[alias.old_id].append((scope, alias))
        self._resolved: dict[str, Place | Tombstone | None] = {}
        self._nearest: dict[str, Place | None] = {}

    def published(self) -> set[str]:
        return self.live.keys() | self.aliases.keys()

    def resolve(self, block_id: str) -> Place | Tombstone | None:
        trail: dict[str, None] = {}
        end: Place | Tombstone | None = None
        while block_id not in trail:
            if block_id in self.live or block_id in self._resolved:
                end = self.live.get(block_id) or self._resolved[block_id]
                break
            trail[block_id] = None
            step = self.departure(block_id)
            if step is None:
                break
            if step[1].target_id is None:
                end = Tombstone(*step)
                break
            block_id = step[1].target_id
        self._resolved.update(dict.fromkeys(trail, end))
        return end

    def departure(self, block_id: str) -> tuple[str, Alias] | None:
        """The alias by which an id last left. A split leaves by its first part."""
        steps = [step for step in self.aliases.get(block_id, ()) if step[1].target_id != block_id]
        if whole := [step for step in steps if step[1].operation != "split"]:
            return whole[-1]
        while len(steps) > 1 and steps[-2][1].before_sha256 == steps[-1][1].before_sha256:
            steps.pop()
        return steps[-1] if steps else None

    def nearest(self, block_id: str) -> Place | None:
        """The id's block or, once that is deleted, its nearest surviving neighbour."""
        trail: dict[str, None] = {}
        end = self.resolve(block_id)
        while isinstance(end, Tombstone) and end.alias.old_id not in trail:
            if end.alias.old_id in self._nearest:
                end = self._nearest[end.alias.old_id]
                break
            trail[end.alias.old_id] = None
            end = self.resolve(end.alias.neighbour_id or "")
        place = end if isinstance(end, Place) else None
        self._nearest.update(dict.fromkeys(trail, place))
        return place

    def heirs(self, block_id: str) -> list[Place]:
        """Every live block that took over text from this id, its own block first."""
        family, known = [block_id], {block_id}
        for member in family:
            for _, alias in self.aliases.get(member, ()):
                if alias.target_id is not None and alias.target_id not in known:
                    known.add(alias.target_id)
                    family.append(alias.target_id)
        return [self.live[member] for member in family if member in self.live]
