"""What a reader sees of a diagram."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browsing import PHONE
from support.courses import CourseFolder
from support.diagrams import KINDS, fence
from support.lessons import lesson

COLOURED = "graph TD\nA((黑))\nstyle A fill:#000,color:#fff"
MISPLACED = """() => {
  const boxOf = (it) => it.getBoundingClientRect();
  const holds = (a, b) =>
    a.left - 1 <= b.left && b.right <= a.right + 1 &&
    a.top - 2 <= b.top && b.bottom <= a.bottom + 2;
  const texts = [...document.querySelectorAll("text")].filter((it) => boxOf(it).width);
  const dates = texts.filter((it) => it.closest(".tick"));
  const crowded = dates.filter((it, at) => at && boxOf(it).left < boxOf(dates[at - 1]).right);
  const outside = texts.filter((it) => {
    const shape = it.closest(".node")?.firstElementChild ?? document.documentElement;
    return !holds(boxOf(shape), boxOf(it));
  });
  return [...crowded, ...outside].map((it) => it.textContent);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = CourseFolder(tmp_path_factory.mktemp("diagrams") / "课")
    tall = "graph TD\n" + " --> ".join(f"第{number}层" for number in range(30))
    course.add(lesson("flow", *map(fence, [*KINDS.values(), tall, COLOURED])))
    course.built("--strict")
    return course.site


@pytest.fixture
def root(site):
    return f"{site.as_uri()}/"


def greys(image):
    """The commonest grey, which is the ground, and the darkest and the lightest."""
    image.scroll_into_view_if_needed()
    image.evaluate("it => it.decode()")
    picture = Image.open(io.BytesIO(image.screenshot())).convert("L")
    return max(picture.getcolors())[1], *picture.getextrema()


def test_no_label_leaves_its_shape_or_the_picture(visit, root):
    page = visit(root).lesson("flow")
    for url in page.locator(".bb-diagram a").evaluate_all("all => all.map((it) => it.href)"):
        page.goto(url)
        assert page.evaluate(MISPLACED) == []
    assert page.locator("tspan").last.evaluate("it => getComputedStyle(it).fill") == (
        "rgb(255, 255, 255)"
    )


def test_on_a_phone_without_scripts_a_wide_one_scrolls_and_stays_legible(visit, root):
    page = visit(root, java_script_enabled=False, **PHONE).page
    page.goto(f"{root}course/blocks/flow.html")
    for image in page.locator(".bb-diagram img").all():
        assert 16 * image.bounding_box()["width"] / int(image.get_attribute("width")) >= 11
    wide = page.locator(".bb-diagram").first
    assert wide.evaluate("it => { it.scrollLeft = 100; return it.scrollLeft }") == 100
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    wide.click()
    expect(page.locator("text", has_text="保存检查点")).to_be_visible()


def test_the_dark_scheme_has_light_ink_but_keeps_an_authors_colours(visit, root):
    images = visit(root, color_scheme="dark").lesson("flow").locator(".bb-diagram img")
    ground, _, lightest = greys(images.first)
    assert ground < 60 and lightest > 170
    ground, darkest, _ = greys(images.last)
    assert darkest == 0 and ground in (0, 243)


def test_in_print_each_is_light_and_fits_a_sheet(visit, root):
    page = visit(root, color_scheme="dark", viewport={"width": 640, "height": 900}).lesson("flow")
    page.emulate_media(media="print")
    images = page.locator(".bb-diagram img")
    for box in (it.bounding_box() for it in images.all()):
        assert box["x"] + box["width"] <= 640 and box["height"] <= 900
    ground, darkest, _ = greys(images.first)
    assert ground > 230 and darkest < 110


def test_a_tap_enlarges_one_and_the_page_passes_the_audit(visit, host, site, audit):
    page = visit(host(site), **PHONE).lesson("flow")
    assert audit(page) == []
    before = page.locator(".bb-diagram img").first.bounding_box()["width"]
    page.locator(".bb-diagram").first.tap()
    assert page.locator("dialog.bb-zoom img").bounding_box()["width"] > before
