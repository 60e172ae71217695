"""Claims and figures go where their blocks go, and retiring leaves the other lessons sound."""

from textwrap import indent

import pytest

from support.computing import add_code
from support.editing import (
    QUEUE,
    draft,
    loaded,
    replaced,
    snapshot,
    succeed,
    take_export,
    write_draft,
    write_export,
)
from support.lessons import lesson

WEIGHT = "容易的样本几乎不再贡献损失，权重是 .01。"
STAYS = '{block: a-1, quote: "取 {} 时", value: weights.p}'
GOES = '{block: a-2, quote: "权重是 {}", value: weights.weight}'


@pytest.fixture
def course(course):
    add_code(course)
    course.add(lesson("a", "正确类的概率取 .9 时。", WEIGHT), lesson("b", QUEUE), lesson("c"))
    return course


def move(course, moved=f"<!-- a-2 -->\n{WEIGHT}"):
    a = write_draft(course, "a", replaced(draft(course, "a"), moved, ""))
    b = write_draft(course, "b", f"{draft(course, 'b')}\n{moved}")
    return course.blockbook("import", a, b)


def bindings(course, scope):
    return (course.blocks / f"{scope}.bindings.yml").read_bytes().decode()


def test_entries_move_with_their_comments_and_the_rest_stays_as_typed(course):
    claim = "# 手算过\n- block: a-2   # 例子\n  quote: 权重是 {}\n\n  value: [weights.weight]\n"
    rest = f"    # 留下的\n    - {STAYS}\n\n# 插图\nfigures:\n"
    source = f"# 甲\nclaims:\n{indent(claim, '    ')}{rest}- {{after: a-2, figure: bars}}"
    course.write("blocks/a.bindings.yml", source)
    course.write("blocks/b.bindings.yml", "\ufeff# 乙\r\nclaims:\r\nreading: [c]  # 后".encode())
    assert "b.bindings.yml: +1 in claims" in succeed(move(course)).out
    assert bindings(course, "a") == f"# 甲\nclaims:\n{rest}"
    assert bindings(course, "b") == (
        f"\ufeff# 乙\nclaims:\n{indent(claim, '  ')}reading: [c]  # 后\n"
        "figures:\n  - {after: a-2, figure: bars}\n"
    ).replace("\n", "\r\n")
    assert course.findings() == []


@pytest.mark.parametrize(
    "source",
    [
        f"claims: [{GOES}]",
        f"claims: [{GOES}, {STAYS}]",
        f"claims: [{STAYS}, {GOES}]",
        f"claims: [\n  {STAYS},\n  {GOES},\n]",
        f"# 只有回车\rclaims:\r  - {GOES}\r",
        f"---\nclaims:\n- {STAYS}\n-\n  {GOES}\n",
        "claims:\n- value: weights.weight\n  block: a-2\n  quote: >-\n    权重是\n    {}\n",
    ],
)
@pytest.mark.parametrize(
    "target", [None, "# 空\n", "claims: []  # 无", "claims: ~", f"claims: [{STAYS}]\nlabs: []"]
)
def test_lists_of_any_layout_give_and_take_entries(course, source, target):
    course.write("blocks/a.bindings.yml", source)
    if target:
        course.write("blocks/b.bindings.yml", target)
    count = sum(len(it.claims) for it in loaded(course).bindings.values())
    succeed(move(course))
    after = loaded(course).bindings
    assert [it.block for it in after["b"].claims] == ["a-2"]
    assert [it.block for it in after["a"].claims] == ["a-1"] * (count - 1)


def test_a_file_that_cannot_be_edited_safely_stops_the_move(course):
    shared = f"claims:\n  - &one {GOES}\n  - {{<<: *one, block: a-1, quote: '取 {{}} 时'}}"
    course.write("blocks/a.bindings.yml", shared)
    before = snapshot(course)
    outcome = move(course)
    assert (outcome.status, snapshot(course)) == (1, before)
    assert "a.bindings.yml" in outcome.err


@pytest.mark.parametrize("moved", [f"<!-- a-2 -->\n{WEIGHT}", "权重是 .01。"])
def test_a_claim_outlives_the_lesson_and_the_file_that_it_came_from(course, moved):
    course.write("blocks/a.bindings.yml", f"claims:\n  - {GOES}")
    succeed(move(course, moved))
    succeed(course.blockbook("retire", "a"))
    (course.blocks / "a.bindings.yml").unlink()
    course.built("--strict")
    assert len(course.page("b").select(".bb-claim")) == 1


def test_retiring_hands_over_a_claim_that_was_left_behind(course):
    succeed(move(course))
    course.write("blocks/a.bindings.yml", f"claims:\n  - {STAYS}\n  - {GOES}\n")
    succeed(course.blockbook("retire", "a"))
    assert bindings(course, "a") == f"claims:\n  - {STAYS}\n"
    assert bindings(course, "b") == f"claims:\n  - {GOES}\n"
    course.write("blocks/a.bindings.yml", f"claims:\n  - {GOES}\n")
    assert course.codes() == ["stray-file"]


def test_a_lesson_whose_bindings_cannot_be_read_is_not_retired(course):
    course.write("blocks/a.bindings.yml", f"claims:\n\t- {GOES}\n")
    assert "[syntax]" in course.blockbook("retire", "a").err
    assert "a" in loaded(course).by_scope


def test_a_claim_follows_a_block_between_exports(course):
    course.write("blocks/a.bindings.yml", f"claims:\n  - {GOES}\n")
    a = write_export(course, lesson("a", "正确类的概率取 .9 时。"))
    succeed(take_export(course, lesson("b", QUEUE, WEIGHT), a))
    assert bindings(course, "b") == f"claims:\n  - {GOES.replace('a-2', 'b-2')}\n"


def test_a_successor_gets_no_figures_and_no_link_to_itself(course):
    course.write("blocks/a.bindings.yml", "figures: [{after: a-1, figure: bars}]")
    course.write("blocks/b.bindings.yml", "reading: [a, c]  # 两课\n")
    course.write("blocks/c.bindings.yml", "reading: [a]\n")
    succeed(course.blockbook("retire", "a", "--successor", "b"))
    assert [bindings(course, it) for it in "bc"] == ["reading: [c]  # 两课\n", "reading: [a]\n"]
    course.write("blocks/b.bindings.yml", "reading: [a, c]")
    course.built("--strict")
    assert not course.page("b").select("figure")
    for scope, other in ("bc", "cb"):
        links = course.page(scope).select("#bb-further-list a")
        assert [it["href"] for it in links] == [f"{other}.html"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("reading: a\n", "reading:\n"),
        ("reading: [c, a]\n", "reading: [c]\n"),
        ("reading:\n  - a  # 旧\n  - c  # 新\n", "reading:\n  - c  # 新\n"),
    ],
)
def test_a_retired_lesson_leaves_the_reading_lists(course, before, after):
    course.write("blocks/b.bindings.yml", before)
    assert "b.bindings.yml: -1 in reading" in succeed(course.blockbook("retire", "a")).out
    assert (bindings(course, "b"), course.findings()) == (after, [])


def test_retiring_names_the_successors_links_that_now_lead_to_itself(course):
    course.add(lesson("d", "[旧课](a.html)", "[别的](data.html)", "[一段](a.md#a-1)"))
    err = succeed(course.blockbook("retire", "a", "--successor", "d")).err
    assert (err.count("leads back"), "block d-1" in err, "block d-3" in err) == (2, True, True)
