"""Taking in upstream's exports."""

import json

import pytest

from support.editing import (
    HEAT,
    MOMENTUM,
    QUEUE,
    draft,
    edit,
    history,
    snapshot,
    steps,
    stored,
    succeed,
    take,
    take_export,
    whereabouts,
    with_ids,
    write_draft,
    write_export,
)
from support.lessons import alias, dumps, lesson


def export(scope, **blocks):
    parts = [{"id": name, "type": "p", "content": text} for name, text in blocks.items()]
    return with_ids(lesson(scope, *parts))


def test_the_bytes_are_stored_under_the_scope_and_a_second_import_does_nothing(course):
    data = b"\xef\xbb\xbf" + dumps(lesson("a")).replace("\n", "\r\n").encode()
    path = course.write("下载 (1).JSON", data)
    succeed(course.blockbook("import", path))
    before = snapshot(course)
    assert before["a.json"] == data
    assert succeed(course.blockbook("import", path, path)).out == "a: unchanged\n"
    assert snapshot(course) == before


def test_the_difference_is_shown_block_by_block(course):
    succeed(take_export(course, export("a", q=QUEUE, m=MOMENTUM, h=HEAT)))
    before = snapshot(course)
    newer = export("a", q=QUEUE.replace("比较", "对照"), n="全新的一段", h=HEAT)
    assert take_export(course, newer, "--dry-run").out.splitlines() == [
        "a: changed",
        "  rewritten q  …的特征，供后面的查询比较。 → …的特征，供后面的查询对照。",
        "  added     n  全新的一段",
        f"  deleted   m  {MOMENTUM}",
        "Dry run: nothing was written.",
    ]
    assert snapshot(course) == before


def test_ids_that_an_export_drops_still_resolve(course):
    first = export("a", q=QUEUE, m=MOMENTUM, h=HEAT, x="不再需要的一段")
    first["aliases"] = [alias("ancient", first["blocks"][1])]
    succeed(take_export(course, first))
    succeed(take_export(course, export("a", q2=f"{QUEUE}另", m=MOMENTUM + HEAT)))
    succeed(take_export(course, export("a", q3=f"{QUEUE}另", m=MOMENTUM + HEAT)))
    found = [whereabouts(course, it) for it in ("ancient", "q", "q2", "h", "x")]
    assert found == ["a#q3", "a#q3", "a#q3", "a#m", "deleted"]
    assert course.findings() == []


def test_an_exports_own_account_outranks_an_earlier_guess(course):
    succeed(take_export(course, export("a", q=QUEUE, h=HEAT)))
    succeed(take_export(course, export("a", h=HEAT)))
    assert steps(history(course, "a")) == [("delete", "q", None)]
    newer = export("a", h=HEAT)
    succeed(take_export(course, newer | {"aliases": [alias("q", newer["blocks"][1])]}))
    assert whereabouts(course, "q") == "a#h"


def test_a_block_that_upstream_moved_needs_both_exports(course):
    course.add(export("a", q=QUEUE, h=HEAT), export("b", m=MOMENTUM))
    a, b = export("a", h=HEAT), export("b", m=MOMENTUM, q=QUEUE)
    assert "import both lessons in one command" in take_export(course, b).err
    succeed(course.blockbook("import", write_export(course, a), write_export(course, b)))
    assert (whereabouts(course, "q"), course.findings()) == ("b#q", [])


def test_an_export_takes_back_a_block_that_was_moved_and_reworded_here(course):
    course.add(export("a", q=QUEUE, h=HEAT))
    a = write_draft(course, "a", draft(course, "a").replace(QUEUE, ""))
    succeed(course.blockbook("import", a, write_draft(course, "b", "题\n\n<!-- q -->\n改写")))
    files = write_export(course, export("a", q=QUEUE, h=HEAT)), write_draft(course, "b", "题")
    succeed(course.blockbook("import", *files, "--overwrite"))
    assert (whereabouts(course, "q"), course.findings()) == ("a#q", [])


def pointing_at(block_id):
    document = lesson("pointer")
    document["blocks"][1]["relatedBlocks"] = [{"id": block_id, "url": f"a.html#{block_id}"}]
    return document


def test_a_new_lesson_must_hold_the_ids_that_others_expect_of_it(course):
    course.add(pointing_at("expected"))
    assert "[relationship-target]" in take_export(course, lesson("a")).err
    assert list(snapshot(course)) == ["pointer.json"]


def test_every_bad_file_is_reported_and_the_good_one_waits(course):
    wrong_hash, escaping = lesson("b"), lesson("../c")
    wrong_hash["blocks"][1]["content"] = "改过"
    files = [
        write_export(course, lesson("a")),
        write_export(course, wrong_hash),
        course.write("c.json", dumps(escaping)),
        course.write("d.json", dumps(lesson("d"))[:200]),
        course.write("e.json", dumps(lesson("e") | {"version": 3})),
        course.write("f.txt", "文"),
        write_draft(course, "a", "文"),
    ]
    outcome = course.blockbook("import", *files)
    for code in ("hash", "unsafe-name", "syntax", "version", "unreadable", "duplicate-scope"):
        assert f"[{code}]" in outcome.err
    assert (outcome.status, snapshot(course)) == (1, {})


@pytest.mark.parametrize("index", [0, 1])
def test_the_real_exports_round_trip_and_take_an_edit(course, exports, index):
    succeed(course.blockbook("import", exports[index]))
    scope, original = exports[index].stem, json.loads(exports[index].read_bytes())
    assert take(course, scope, draft(course, scope)).out == f"{scope}: unchanged\n"
    assert snapshot(course)[f"{scope}.json"] == exports[index].read_bytes()
    text = original["blocks"][1]["content"]
    edit(course, scope, text, f"{text}补充。")
    after = stored(course, scope)
    assert (after["blocks"][2:], after["aliases"][:-1]) == (
        original["blocks"][2:],
        original["aliases"],
    )
    succeed(course.blockbook("check"))
