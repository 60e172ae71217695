"""Where each published id is today, for scripts/forwarding.js.

Every id is listed, since a block can change lessons without a trace: a new export is enough.

| Key          | Value                       | Meaning                                        |
|--------------|-----------------------------|------------------------------------------------|
| id           | scope                       | It is in that lesson                           |
| id           | [scope, id]                 | Its text went into that block                  |
| id           | [scope, id, true]           | It was deleted; that block, if any, stood near |
| /page's path | true                        | The page exists, once ".html" is added         |
"""

from collections.abc import Iterable

from blockbook.format.course import Course
from blockbook.format.ids import Place
from blockbook.render.data import shards
from blockbook.render.page import RenderedPage

_IDS_IN_A_SHARD = 500


def place_shards(course: Course, pages: Iterable[RenderedPage]) -> list[list[tuple[str, object]]]:
    ids = course.ids
    table: dict[str, object] = {page.key: True for page in pages}
    table |= {block_id: place.lesson.scope for block_id, place in ids.live.items()}
    for block_id in sorted(ids.aliases.keys() - ids.live.keys()):
        end = ids.resolve(block_id)
        if isinstance(end, Place):
            table[block_id] = end.lesson.scope, end.id
        elif end:
            near = ids.nearest(block_id)
            table[block_id] = (near.lesson.scope, near.id, True) if near else ("", "", True)
    return shards(table, _IDS_IN_A_SHARD)
