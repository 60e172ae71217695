"""Drafting a lesson, editing it and importing it again."""

import pytest

from support.editing import (
    HEAT,
    MOMENTUM,
    QUEUE,
    draft,
    edit,
    loaded,
    replaced,
    snapshot,
    steps,
    stored,
    succeed,
    take,
    texts,
    whereabouts,
    without_ids,
    write_draft,
)
from support.lessons import alias, figure, lesson, sha


@pytest.fixture
def course(course):
    course.add(lesson("a", QUEUE, MOMENTUM, HEAT), lesson("b"))
    return course


@pytest.fixture(params=[str, without_ids], ids=["with ids", "ids dropped"])
def revise(course, request):
    def revise(old, new):
        text = replaced(draft(course, "a"), old, new)
        outcome = succeed(take(course, "a", request.param(text)))
        assert course.findings() == []
        return outcome.out

    return revise


def test_no_edit_writes_nothing(course, revise):
    before, stamp = snapshot(course), (course.blocks / "a.json").stat().st_mtime_ns
    assert revise(QUEUE, QUEUE) == "a: unchanged\n"
    assert (snapshot(course), (course.blocks / "a.json").stat().st_mtime_ns) == (before, stamp)


def test_a_typo_is_a_rewrite(course, revise):
    assert "rewritten a-2  动量编码器缓慢跟随" in revise("缓慢", "慢慢")
    [step] = stored(course, "a")["aliases"]
    assert steps(stored(course, "a")) == [("rewrite", "a-2", "a-2")]
    assert step["beforeSHA256"] == sha(MOMENTUM)
    assert step["afterSHA256"] == sha(MOMENTUM.replace("缓慢", "慢慢"))


def test_a_short_title_keeps_its_id_and_retitles_the_lesson(course, revise):
    revise("# 课 a", "# 讲 a")
    assert texts(course, "a")["a-0"] == "# 讲 a"
    assert stored(course, "a")["title"] == stored(course, "a")["pages"][0]["title"] == "讲 a"


@pytest.mark.parametrize("cut", [5, 10, 20])
def test_a_split_keeps_the_id_on_its_first_part(course, revise, cut):
    revise(MOMENTUM, f"{MOMENTUM[:cut]}\n\n{MOMENTUM[cut:]}")
    _, _, first, second, _ = texts(course, "a").items()
    assert first == ("a-2", MOMENTUM[:cut])
    assert steps(stored(course, "a")) == [("split", "a-2", "a-2"), ("split", "a-2", second[0])]


def test_a_merge_forwards_to_the_survivor(course, revise):
    assert "merged    a-2  to a-1" in revise(f"\n\n<!-- a-2 -->\n{MOMENTUM}", MOMENTUM)
    assert whereabouts(course, "a-2") == "a#a-1"


def test_a_deletion_leaves_a_tombstone_beside_its_nearest_neighbour(course, revise):
    revise(f"<!-- a-1 -->\n{QUEUE}\n\n<!-- a-2 -->\n{MOMENTUM}", "")
    assert steps(stored(course, "a")) == [("delete", "a-1", None), ("delete", "a-2", None)]
    assert [loaded(course).ids.nearest(it).block.id for it in ("a-1", "a-2")] == ["a-0", "a-3"]


def test_an_id_that_was_left_without_its_text_is_deleted(course):
    edit(course, "a", QUEUE, "")
    assert steps(stored(course, "a")) == [("delete", "a-1", None)]


def test_unrelated_text_in_a_deleted_blocks_place_does_not_get_its_id(course):
    edit(course, "a", f"<!-- a-1 -->\n{QUEUE}", "检测器先提出候选框，再逐个分类。")
    assert whereabouts(course, "a-1") == "deleted"


def test_reordering_moves_only_the_block_that_moved(course, revise):
    first, rest = f"<!-- a-1 -->\n{QUEUE}", f"<!-- a-2 -->\n{MOMENTUM}\n\n<!-- a-3 -->\n{HEAT}"
    said = revise(f"{first}\n\n{rest}", f"{rest}\n\n{first}")
    assert said == "a: changed\n  moved     a-1  within the lesson\n"
    assert list(texts(course, "a")) == ["a-0", "a-2", "a-3", "a-1"]


def test_equal_blocks_keep_their_own_ids(course):
    course.add(lesson("c", QUEUE, "同上。", HEAT, "同上。"))
    succeed(take(course, "c", without_ids(draft(course, "c")).replace("同上。", "", 1)))
    assert list(texts(course, "c")) == ["c-0", "c-1", "c-3", "c-4"]


def test_a_block_given_a_readable_id_keeps_its_old_address(course):
    edit(course, "a", "<!-- a-1 -->", "<!-- a-queue -->")
    assert whereabouts(course, "a-1") == "a#a-queue"


def test_a_deleted_id_returns_only_by_name(course):
    edit(course, "a", HEAT, f"{HEAT}\n\n新的一段")
    *_, first = texts(course, "a")
    edit(course, "a", "新的一段", "")
    edit(course, "a", HEAT, f"{HEAT}\n\n新的一段")
    assert whereabouts(course, first) == "deleted"
    assert "restored" in edit(course, "a", HEAT, f"{HEAT}\n\n<!-- {first} -->\n回来").out
    assert (whereabouts(course, first), course.findings()) == (f"a#{first}", [])


def cut_and_paste(course, tidy=str):
    moved = f"<!-- a-1 -->\n{QUEUE}"
    return (
        write_draft(course, "a", tidy(replaced(draft(course, "a"), moved, ""))),
        write_draft(course, "b", tidy(f"{draft(course, 'b')}\n{moved}")),
    )


@pytest.mark.parametrize("tidy", [str, without_ids])
def test_a_block_moves_between_drafts_with_its_fields_and_relationships(course, tidy):
    document = lesson("a", QUEUE, MOMENTUM, HEAT)
    document["blocks"][1] |= {"level": 3, "prerequisites": [{"id": "a-0", "url": "#a-0"}]}
    document["blocks"][2]["relatedBlocks"] = [{"id": "a-1", "url": "#a-1"}]
    course.add(document)
    succeed(course.blockbook("import", *cut_and_paste(course, tidy)))
    a, b = stored(course, "a"), stored(course, "b")
    assert (steps(a), steps(b)) == ([], [("move", "a-1", "a-1")])
    assert b["blocks"][-1]["level"] == 3
    assert b["blocks"][-1]["prerequisites"][0]["url"] == f"{a['url']}#a-0"
    assert a["blocks"][1]["relatedBlocks"][0]["url"] == f"{b['url']}#a-1"
    assert course.codes() == ["unknown-field"]


def test_half_a_move_says_to_import_both_drafts(course):
    before = snapshot(course)
    outcome = course.blockbook("import", cut_and_paste(course)[1])
    assert "give both drafts to one import" in outcome.err
    assert (outcome.status, snapshot(course)) == (1, before)


def test_an_open_fence_does_not_delete_the_blocks_below_it(course):
    outcome = take(course, "a", replaced(draft(course, "a"), QUEUE, "```python"))
    assert outcome.status == 1
    assert "the comment for 'a-2' is inside the block" in outcome.err


def test_unknown_fields_types_and_earlier_aliases_survive(course):
    document = lesson("c", {"type": "quiz", "content": f"{QUEUE}\n\n$a$", "points": 2}, HEAT)
    document |= {"exporter": {"build": 7}, "aliases": [alias("old", document["blocks"][1], x=1)]}
    document["pages"][0]["minutes"] = document["blocks"][1]["unit"]["colour"] = 5
    document["blocks"][1]["formulas"] = [{"latex": "a", "definitionContext": "系数"}]
    course.add(document)
    edit(course, "c", "$a$", "$a$ $b$")
    after = stored(course, "c")
    content = f"{QUEUE}\n\n$a$ $b$"
    document["blocks"][1] |= {"content": content, "sha256": sha(content)}
    document["blocks"][1]["formulas"].append({"latex": "b"})
    assert after == document | {"aliases": [*document["aliases"], after["aliases"][1]]}


def test_the_list_of_formulas_follows_the_text(course):
    listed = [{"latex": "x^2"}, {"latex": "y"}]
    course.add(lesson("c", {"type": "p", "content": r"x^2 与 $y$ 与 \(z\)", "formulas": listed}))
    edit(course, "c", "$y$", "$y_1$")
    assert [it["latex"] for it in stored(course, "c")["blocks"][1]["formulas"]] == [
        "y_1",
        "z",
        "x^2",
    ]


def test_a_scraped_figure_drafts_as_an_image_and_changes_only_when_edited(course):
    scraped = figure("/assets/q.webp", "队列 [示意]", labels=["入队"])
    course.add(lesson("c", QUEUE, scraped | {"content": "图内标签：入队\n\n队列 [示意]"}))
    before = stored(course, "c")["blocks"][2]
    assert draft(course, "c").endswith('<!-- c-2 -->\n![](/assets/q.webp "队列 [示意]")\n')
    edit(course, "c", "最近", "近来")
    assert stored(course, "c")["blocks"][2] == before
    edit(course, "c", "队列 [示意]", "先进先出")
    assert stored(course, "c")["blocks"][2]["figure"] == before["figure"] | {"caption": "先进先出"}
    assert course.codes() == ["missing-image"]


@pytest.mark.parametrize("count", [0, 3])
def test_a_figure_may_have_no_image_or_many(course, count):
    shown = figure("x")
    shown["figure"]["images"] = [{"src": f"图 ({it}).png", "alt": "]"} for it in range(count)]
    course.add(lesson("c", shown))
    edit(course, "c", "队列示意", "新图注")
    assert stored(course, "c")["blocks"][1]["figure"] == shown["figure"] | {"caption": "新图注"}


@pytest.mark.parametrize("restarts", [False, True])
def test_pages_keep_their_numbers_units_and_kind_of_chain(course, restarts):
    document = lesson("c", QUEUE, MOMENTUM, HEAT)
    page = {"id": "2", "title": "下页: --> {}", "number": 7}
    document["pages"].append(page | {"unit": "另一单元", "unitId": "other", "chapter": "I"})
    for block in document["blocks"][2:]:
        block |= {"page": page, "unit": {"id": "other", "title": "另一单元"}}
    if restarts:
        document["blocks"][1]["nextBlock"] = document["blocks"][2]["previousBlock"] = None
    course.add(document)
    assert take(course, "c", draft(course, "c")).out == "c: unchanged\n"
    edit(course, "c", "越低", "愈低")
    after = stored(course, "c")
    assert (after["pages"], after["blocks"][:3]) == (document["pages"], document["blocks"][:3])


def test_a_draft_may_start_a_new_page(course):
    edit(course, "a", "<!-- a-3 -->", "<!-- page: {id: heat, title: 温度} -->\n<!-- a-3 -->")
    document = stored(course, "a")
    assert document["blocks"][3]["page"] == {"id": "heat", "title": "温度", "number": 2}
    assert (steps(document), course.findings()) == ([("move", "a-3", "a-3")], [])


def test_a_binding_that_an_edit_breaks_is_reported_but_does_not_stop_it(course):
    claims = "claims: [{block: a-2, quote: 缓慢跟随, value: run.ok}]"
    course.write("blocks/a.bindings.yml", claims)
    assert "[claim-quote]" in edit(course, "a", "缓慢", "慢慢").err
    assert "慢慢" in texts(course, "a")["a-2"]


def test_a_warning_names_the_line_of_the_draft(course):
    said = succeed(take(course, "c", "# 题\n\n文\n\n[链接](absent.html)\n")).err
    assert said.startswith("草稿 夹/c.md:5: warning [dead-link]")


def test_a_fault_elsewhere_in_the_course_does_not_stop_an_edit(course):
    course.add(lesson("b") | {"aliases": [alias("x", None) | {"targetId": "nowhere"}]})
    course.write("blocks/cut.json", "{")
    assert "changed" in edit(course, "a", "缓慢", "慢慢").out


def test_a_dry_run_shows_the_change_and_writes_nothing(course):
    path = write_draft(course, "a", replaced(draft(course, "a"), "缓慢", "慢慢"))
    before = snapshot(course)
    assert "rewritten a-2" in succeed(course.blockbook("import", path, "--dry-run")).out
    assert snapshot(course) == before
    assert not (course.root / "build").exists()


def test_a_draft_can_be_written_to_a_file(course):
    succeed(course.blockbook("draft", "a", "-o", "a.md"))
    assert (course.root / "a.md").read_bytes() == draft(course, "a").encode()
