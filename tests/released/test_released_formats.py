"""What release 0.1.0 wrote still opens whole. Its files in 0.1.0/ are never to be regenerated.

`course` uses every field and operation of that release's formats, `mean.md` is a draft that it
printed, and `ids.json` says where it sent each id.
"""

import json
import shutil
from pathlib import Path

import pytest

from support.editing import (
    draft,
    loaded,
    replaced,
    snapshot,
    succeed,
    take,
    texts,
    whereabouts,
)

RELEASED = Path(__file__).parent / "0.1.0"


@pytest.fixture
def course(course):
    shutil.copytree(RELEASED / "course", course.root, dirs_exist_ok=True)
    return course


def test_it_passes_the_check(course):
    succeed(course.blockbook("check", "--strict"))
    assert course.codes() == ["dormant", "unknown-field", "unknown-value"]


def test_every_id_and_scope_leads_where_it_did(course):
    expected, opened = json.loads((RELEASED / "ids.json").read_bytes()), loaded(course)
    assert opened.ids.published() == expected.keys()
    for block_id, end in expected.items():
        assert whereabouts(course, block_id) == end["leads to"]
        if "nearest" in end:
            nearest = opened.ids.nearest(block_id)
            assert (nearest and nearest.id) == end["nearest"]
    gone = ("middle", "overview", "scraps")
    assert [opened.present_scope(it) for it in gone] == ["median", "mean", None]
    assert [it.scope for it in opened.sequence] == ["median", "mean", "spread"]


def test_it_builds_with_its_claims_figures_and_lists(course):
    course.built("--strict")
    mean, median, spread = map(course.page, ("mean", "median", "spread"))
    assert len(course.html("course/claims.html").select("tbody tr")) == 3
    assert [len(it.select(".bb-claim")) for it in (mean, median, spread)] == [3, 1, 0]
    assert {"spread-1~bars", "spread-2~bars"} <= {it.get("id") for it in spread.select("figure")}
    assert mean.select("#mean-chart figure")
    for words in ("LAB 01：自己求平均", "平均数讲义 (课程组, 2026)", "def summary(values):"):
        assert words in mean.text
    assert "这一句是在本地加上的。" in spread.text
    published = course.site_files()
    assert published["course/blocks/images/板书.png"] == snapshot(course)["images/板书.png"]
    for scope in ("middle", "overview", "scraps"):
        assert f"course/blocks/{scope}.html" in published


def test_a_draft_of_each_lesson_comes_back_without_changing_a_byte(course):
    before = snapshot(course)
    for scope in ("mean", "median", "spread"):
        succeed(take(course, scope, draft(course, scope)))
    succeed(course.blockbook("import", RELEASED / "mean.md"))
    assert snapshot(course) == before


def test_its_draft_is_still_a_draft_of_the_lesson(course):
    text, before = (RELEASED / "mean.md").read_text(encoding="utf-8"), texts(course, "mean")
    succeed(take(course, "mean", replaced(text, "换一个名字", "改名")))
    assert texts(course, "mean") == before | {"mean-new-name": "这一段以后会改名。"}


def test_its_local_edit_of_an_export_is_still_protected(course):
    export = (course.blocks / "spread.json").read_text(encoding="utf-8")
    path = course.write("spread.json", replaced(export, '"title": "离散程度"', '"title": "分散"'))
    assert "has local edits" in course.blockbook("import", path).err
