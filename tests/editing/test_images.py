"""A draft's local images come with it."""

import io
import os

import pytest
from PIL import Image

from blockbook import limits
from support.editing import draft, snapshot, succeed, take, texts


def png(colour):
    stream = io.BytesIO()
    Image.new("RGB", (2, 2), colour).save(stream, "png")
    return stream.getvalue()


def images(course):
    return {name: data for name, data in snapshot(course).items() if name.startswith("images/")}


@pytest.mark.parametrize(
    ("form", "address"),
    [
        ('![图]({} "图注")', "图片/队列%20(1).PNG"),
        ("文字 ![图](<{}>) 文字", "./图片/队列 (1).PNG"),
        ("![图]({})", "图片\\队列%20(1).PNG"),
        ('<img width="50" src="{}">', "../草稿 夹/图片/队列 (1).PNG"),
        ('<img src="{}">', "../图片/队列 (1).PNG"),
        ("![图][q]\n\n[q]: <{}>", "图片/队列 (1).PNG"),
    ],
)
def test_an_image_is_copied_however_it_is_named(course, form, address):
    course.write("草稿 夹/图片/队列 (1).PNG", png("red"))
    assert succeed(take(course, "a", form.format(address))).err == ""
    assert "\n\n".join(texts(course, "a").values()) == form.format("images/队列-1.png")
    assert (images(course), course.findings()) == ({"images/队列-1.png": png("red")}, [])
    assert take(course, "a", form.format(address)).out == "a: unchanged\n"


def test_different_images_of_one_name_are_both_kept_and_equal_ones_shared(course):
    for name, colour in (("x/q.png", "red"), ("y/Q.png", "blue"), ("z/q.png", "red")):
        course.write(f"草稿 夹/{name}", png(colour))
    succeed(take(course, "a", "![](x/q.png)\n\n![](y/Q.png)\n\n![](z/q.png)"))
    shown = [images(course)[text[4:-1]] for text in texts(course, "a").values()]
    assert shown == [png("red"), png("blue"), png("red")]
    assert len({name.lower() for name in images(course)}) == len(images(course)) == 2


def test_a_lessons_own_image_is_not_swapped_for_one_that_lies_beside_its_draft(course):
    course.write("草稿 夹/q.png", png("red"))
    succeed(take(course, "a", "![](q.png)"))
    course.write("草稿 夹/images/q.png", png("blue"))
    assert take(course, "a", draft(course, "a")).out == "a: unchanged\n"


def test_only_images_that_are_shown_are_copied(course):
    course.write("草稿 夹/q.png", png("red"))
    course.write("草稿 夹/marks.csv", "成绩")
    text = "`![](q.png)`\n\n```\n![](q.png)\n```\n\n![](marks.csv)\n\n![](absent.png)"
    assert succeed(take(course, "a", text)).err.count("[missing-image]") == 2
    assert images(course) == {}


@pytest.mark.parametrize("is_link", [False, True])
def test_another_file_under_an_images_name_is_refused(course, is_link):
    marks = course.write("草稿 夹/marks.txt", "<svg> 成绩")
    if is_link:
        marks.with_name("q.svg").symlink_to(marks)
    else:
        marks.rename(marks.with_name("q.png"))
    outcome = take(course, "a", "文\n\n![](q.png) ![](q.svg)")
    assert "a.md:3: error [draft]" in outcome.err
    assert snapshot(course) == {}


def test_a_new_image_is_not_taken_for_another_lessons_of_the_same_address(course):
    course.write("草稿 夹/q.png", png("red"))
    succeed(take(course, "a", "![](q.png)"))
    succeed(take(course, "b", "# 二"))
    course.write("草稿 夹/images/q.png", png("blue"))
    succeed(take(course, "b", draft(course, "b") + "\n![](images/q.png)"))
    assert images(course)[[*texts(course, "b").values()][-1][4:-1]] == png("blue")


def test_an_svg_with_a_script_is_refused(course):
    course.write("草稿 夹/q.svg", '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>')
    assert "holds a script" in take(course, "a", "![](q.svg)").err


def assert_brought(course, form, address, copy, data):
    succeed(take(course, "a", form.replace("@", address)))
    assert "\n\n".join(texts(course, "a").values()) == form.replace("@", copy)
    assert images(course) == {copy: data}
    assert take(course, "a", form.replace("@", address)).out == "a: unchanged\n"
    assert take(course, "a", draft(course, "a")).out == "a: unchanged\n"


@pytest.mark.parametrize(
    "form",
    [
        "![曲线](@){width=40%}",
        "![曲线](@)",
        '![曲线](@ "见 b.png") 和 ![](@)',
        "![[@]]",
        "| 图 |\n|---|\n| ![[@\\|120]] |",
        ":::{figure} @\n:width: 40%\n图注\n:::",
    ],
)
def test_other_tools_images_are_copied(course, form):
    course.write("草稿 夹/notes.assets/loss curve (1).png", png("red"))
    address = "notes.assets/loss curve (1).png"
    assert_brought(course, form, address, "images/loss-curve-1.png", png("red"))


def test_other_tools_images_stay_in_code_formulas_and_comments(course):
    course.write("草稿 夹/q.png", png("red"))
    text = "`![[q.png]]` $![[q.png]]$ <!-- ![[q.png]] -->\n\n````md\n```{image} q.png\n```\n````"
    succeed(take(course, "a", text))
    assert ("\n\n".join(texts(course, "a").values()), images(course)) == (text, {})


def test_an_embedded_image_is_found_anywhere_in_the_vault(course):
    course.write(".obsidian/app.json", "{}")
    course.write(".trash/q.png", png("green"))
    for name in ("附件/Q.png", "备份/q.png"):
        course.write(name, png("red"))
    assert_brought(course, "![[@|120]]", "q.png", "images/q.png", png("red"))
    course.write("附件/Q.png", png("blue"))
    assert "a.md:2: error [draft] 'q.png' may be" in take(course, "a", "文\n![[q.png]]").err
    (course.root / "备份/q.png").unlink()
    succeed(take(course, "b", "![[q.png]]"))
    assert images(course)[[*texts(course, "b").values()][-1][3:-2]] == png("blue")


def test_without_a_vault_only_the_drafts_folder_is_searched(course):
    course.write("别处/q.png", png("blue"))
    course.write("草稿 夹/深/处/q.png", png("red"))
    assert_brought(course, "![[@]]", "q.png", "images/q.png", png("red"))


def test_a_path_from_the_notes_root_is_followed_only_where_it_is_clear(course):
    course.write("static/img/q.png", png("red"))
    assert_brought(course, "![](@)", "/img/q.png", "images/q.png", png("red"))
    course.write("草稿 夹/img/q.png", png("blue"))
    succeed(take(course, "b", "![](/img/q.png)"))
    assert [*texts(course, "b").values()] == ["![](/img/q.png)"]


MP4 = b"\0\0\0\x18ftypmp42" + bytes(12)


@pytest.mark.parametrize(
    ("form", "name", "data"),
    [
        ("![](@)", "v.mp4", MP4),
        ('<video controls src="@"></video>', "v.mp4", MP4),
        ("<video>\n<source src='@'>\n</video>", "v.webm", b"\x1a\x45\xdf\xa3\x9f\x42\x82\x84webm"),
        ('<video poster="@" src="https://example.org/v.mp4"></video>', "v.png", png("red")),
        ("{{< video @ width=300 >}}", "v.mp4", MP4),
        ("![[@]]", "v.mp3", b"ID3\4" + bytes(6)),
    ],
)
def test_video_and_sound_are_copied(course, form, name, data):
    course.write(f"草稿 夹/{name}", data)
    assert_brought(course, form, name, f"images/{name}", data)


def test_a_video_must_be_one_and_within_its_own_limit(course):
    video = course.write("草稿 夹/v.mp4", "成绩")
    assert "a.md:1: error [draft] 'v.mp4' is no MP4 file" in take(course, "a", "![](v.mp4)").err
    video.write_bytes(MP4)
    os.truncate(video, limits.VIDEO_BYTES + 1)
    assert "a.md:1: error [limit]" in take(course, "a", "![](v.mp4)").err
    os.truncate(video, limits.FILE_BYTES + 1)
    succeed(take(course, "a", "![](v.mp4)"))
    assert take(course, "a", "![](v.mp4)").out == "a: unchanged\n"


@pytest.mark.parametrize(
    ("form", "address"),
    [
        ("```{figure} @\n:name: fig-q\n\n图注\n```", "q.png"),
        ("````{note}\n```{image} @\n```\n````", "q.*"),
        ("```{tip}\n![](@)\n```", "q.png"),
        ('!!! note "注"\n\n    ![](@)\n\n    ```\n    ![](other.png)\n    ```', "q.png"),
        ('=== "一"\n\n    文\n\n    ![](@)', "q.png"),
    ],
)
def test_images_in_directives_and_callouts_are_copied(course, form, address):
    course.write("草稿 夹/q.png", png("red"))
    course.write("草稿 夹/other.png", png("blue"))
    assert_brought(course, form, address, "images/q.png", png("red"))
