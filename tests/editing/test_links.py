"""An import says when it breaks a link in text that it did not touch."""

from support.editing import draft, edit, replaced, stored, succeed, take, write_draft


def test_a_block_that_moves_away_from_its_link_definition(course):
    moved = "<!-- x -->\n见[论文][r]。\n"
    succeed(take(course, "a", f"# 一\n\n{moved}\n[r]: https://example.org/"))
    succeed(take(course, "b", "# 二"))
    first = write_draft(course, "a", replaced(draft(course, "a"), moved, ""))
    second = write_draft(course, "b", f"{draft(course, 'b')}\n{moved}")
    assert "lost its definition" in succeed(course.blockbook("import", first, second)).err


def test_a_reworded_heading_that_another_lesson_names(course):
    succeed(take(course, "a", "# 一\n\n## Setup"))
    succeed(take(course, "b", "[准备](a.md#setup)"))
    assert "a.md#setup" in edit(course, "a", "Setup", "Set up").err


def test_a_title_and_a_chapter_number_are_kept_as_meant(course):
    succeed(take(course, "a", "---\nchapter: 1.10\n---\n# `tau` 与 **温度** $a_1*b$"))
    document = stored(course, "a")
    assert document["title"] == "tau 与 温度 $a_1*b$"
    assert document["blocks"][0]["chapter"]["title"] == "1.10"
