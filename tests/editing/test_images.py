"""A draft's local images come with it."""

import io

import pytest
from PIL import Image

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
