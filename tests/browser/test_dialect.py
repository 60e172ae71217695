"""What a reader sees of callouts, tabs, footnotes, references and players."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browsing import DESKTOP, PHONE
from support.courses import CourseFolder
from support.dialect import FILLER, HIDING, KINDS, TITLES, write_dialect_course
from support.hosting import hosting

in_a_lesson_and_under_docs = pytest.mark.parametrize(
    "address", ["course/blocks/all.html", "page.html"]
)
with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False], ids=["js", "no js"])


@pytest.fixture(scope="module")
def root(tmp_path_factory, browser):
    course = write_dialect_course(CourseFolder(tmp_path_factory.mktemp("dialect") / "课"), browser)
    course.built("--strict")
    with hosting(course.site) as url:
        yield url


@pytest.fixture
def reader(visit, root):
    return visit(root)


def opened(reader, address):
    """`Reader.open` waits with a script, which these readers may not run."""
    reader.page.goto(reader.root + address)
    return reader.page


def text(page, words):
    return page.locator("article").get_by_text(words)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_construct_fits_the_page_and_passes_the_audit(visit, root, audit, device, scheme):
    reader = visit(root, color_scheme=scheme, **device)
    for address in ("course/blocks/all.html", "page.html", "course/blocks/numbered.html"):
        page = reader.open(address)
        page.locator("article details").evaluate_all("all => all.forEach(it => it.open = true)")
        assert audit(page) == []
    text(page, "深处").first.click()
    assert audit(page) == []


@in_a_lesson_and_under_docs
def test_each_kind_of_callout_has_its_own_look_and_a_title_in_chinese(reader, address):
    page, looks = reader.open(address), {}
    for kind in KINDS:
        title = page.locator(".admonition", has_text=f"这是 {kind} ").locator(".admonition-title")
        assert not title.inner_text().isascii()
        icon = Image.open(io.BytesIO(title.screenshot())).convert("L").crop((18, 14, 35, 32))
        darkest, lightest = icon.getextrema()
        assert darkest < 120 and lightest > 220, kind
        looks[kind] = title.evaluate(
            "it => ['color', 'maskImage'].map(key => getComputedStyle(it, '::before')[key]).join()"
        )
    assert looks.pop("theorem") == looks["abstract"]
    assert len(set(looks.values())) == len(looks)


@in_a_lesson_and_under_docs
def test_an_answer_is_folded_until_it_is_asked_for(visit, root, address):
    page = opened(visit(root, java_script_enabled=False), address)
    expect(text(page, "百分之一")).to_be_hidden()
    text(page, "答案").press("Enter")
    expect(text(page, "百分之一")).to_be_visible()


@in_a_lesson_and_under_docs
@with_and_without_scripts
def test_every_tab_is_in_reach_on_a_phone(visit, root, address, scripts):
    page = opened(visit(root, java_script_enabled=scripts, **PHONE), address)
    tabs = page.locator(".tabbed-set").first
    for box in (it.bounding_box() for it in tabs.locator("label").all()):
        assert box["x"] >= 0 and box["x"] + box["width"] <= 390 and box["height"] >= 36
    for number in (3, len(TITLES)):
        tabs.get_by_text(TITLES[number - 1]).tap()
        expect(tabs.locator("p:visible")).to_have_text([f"第 {number} 页的内容。"])


@in_a_lesson_and_under_docs
def test_tabs_follow_the_arrow_keys_and_show_the_focus(visit, root, address):
    page = opened(visit(root, java_script_enabled=False), address)
    page.get_by_role("radio", name="PyTorch").press("ArrowRight")
    expect(text(page, "第 2 页的内容")).to_be_in_viewport()
    expect(text(page, "第 1 页的内容")).to_be_hidden()
    expect(text(page, "NumPy")).to_have_css("outline-style", "solid")
    expect(text(page, "PyTorch")).to_have_css("border-bottom-color", "rgba(0, 0, 0, 0)")
    expect(text(page, "NumPy")).not_to_have_css("border-bottom-color", "rgba(0, 0, 0, 0)")


@in_a_lesson_and_under_docs
def test_what_is_too_wide_for_a_callout_or_tab_scrolls_inside_it(visit, root, address):
    page = opened(visit(root, java_script_enabled=False, **PHONE), address)
    holders = page.locator(".admonition, .tabbed-set").filter(has_text="train.py")
    boxes = holders.locator(".bb-display, .bb-table, pre > code, math:not([display])")
    scrolled = boxes.evaluate_all("all => all.map(it => (it.scrollLeft = 50, it.scrollLeft))")
    assert scrolled == [50] * 8
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@in_a_lesson_and_under_docs
def test_paper_has_every_tab_under_its_title_and_nothing_folded(visit, root, address):
    page = opened(visit(root, java_script_enabled=False), address)
    page.emulate_media(media="print")
    parts = page.locator(".tabbed-set").first.locator("label:visible, p:visible").all()
    in_order = [it.inner_text() for it in sorted(parts, key=lambda it: it.bounding_box()["y"])]
    assert in_order[::2] == TITLES
    assert in_order[1::2] == [f"第 {it + 1} 页的内容。" for it in range(len(TITLES))]
    for words in ("百分之一", "折起来的警告", "先把梯度清零", "鹦鹉螺"):
        assert text(page, words).evaluate("it => it.checkVisibility()")


@in_a_lesson_and_under_docs
def test_a_footnote_has_a_preview_and_a_way_back(reader, address):
    page = reader.open(address)
    mark = page.locator("article sup a").first
    mark.hover()
    expect(page.get_by_role("tooltip")).to_have_text("先进先出，长度是 K。")
    mark.click()
    expect(text(page, "先进先出")).to_be_in_viewport()
    expect(mark).not_to_be_in_viewport()
    page.locator(":target a").click()
    expect(mark).to_be_in_viewport()


@in_a_lesson_and_under_docs
def test_local_media_play_and_other_hosts_players_are_links(reader, address):
    page = reader.open(address)
    for name in ("演示", "朗读"):
        player = page.get_by_label(name)
        expect(player).to_be_visible()
        player.evaluate("it => { it.muted = true; return it.play() }")
        page.wait_for_function("it => it.currentTime > 0", arg=player.element_handle())
    links = page.get_by_role("link", name="在别处打开")
    assert links.evaluate_all("all => all.map(it => it.href)") == [
        "https://www.youtube.com/embed/abc",
        "https://player.bilibili.com/player.html?bvid=BV1",
    ]


@in_a_lesson_and_under_docs
def test_a_sized_image_is_centred_and_a_task_shows_whether_it_is_done(reader, address):
    page = reader.open(address)
    image, column = (page.locator(it).bounding_box() for it in ("[alt=板书]", "article"))
    assert image["width"] == pytest.approx(0.4 * column["width"], abs=1)
    assert image["x"] - column["x"] == pytest.approx(0.3 * column["width"], abs=1)
    boxes = (Image.open(io.BytesIO(it.screenshot())) for it in page.get_by_role("checkbox").all())
    done, undone = (it.convert("L").crop((4, 4, 13, 13)).getextrema()[0] for it in boxes)
    assert done < 140 and undone > 240


@pytest.mark.parametrize("scope", ["numbered", "far"])
def test_a_reference_previews_just_what_it_names(reader, scope):
    page = reader.lesson(scope)
    card = page.get_by_role("tooltip")
    for name, words in {
        "图 1": "损失逐步下降",
        "表 1": "0.31",
        "式 (1)": "log",
        "定理 1": "损失不小于零",
        "图 2": "藏起来的图",
        "式 (2)": "42",
    }.items():
        page.locator("h1").hover()
        expect(card).to_have_count(0)
        page.get_by_role("link", name=name).hover()
        expect(card.get_by_text(words).last).to_be_in_viewport()
        expect(card).not_to_contain_text("一眼可见")
        for image in card.locator("img").all():
            image.evaluate("it => it.decode()")


def test_a_preview_of_tabs_leaves_the_pages_own_alone(reader):
    page = reader.lesson("numbered")
    text(page, "深处").first.click()
    page.get_by_role("link", name="标签页").hover()
    expect(page.get_by_role("tooltip").get_by_text("一眼可见")).to_be_visible()
    expect(text(page, "折叠")).to_be_visible()


@pytest.mark.parametrize("scope", ["numbered", "far"])
@pytest.mark.parametrize(("name", "words"), [("图 2", "藏起来的图"), ("式 (2)", "42")])
def test_a_reference_opens_the_tab_and_callout_that_it_leads_into(reader, scope, name, words):
    page = reader.lesson(scope)
    page.get_by_role("link", name=name).click()
    expect(text(page, words)).to_be_in_viewport()


def test_a_reference_does_so_a_second_time(reader):
    page = reader.lesson("numbered")
    for _ in range(2):
        page.get_by_role("link", name="图 2").click()
        expect(text(page, "藏起来的图")).to_be_in_viewport()
        text(page, "表面").click()
        expect(text(page, "藏起来的图")).to_be_hidden()


def test_without_scripts_a_reference_still_shows_what_it_names(visit, root):
    page = opened(visit(root, java_script_enabled=False), "course/blocks/far.html")
    page.get_by_role("link", name="图 2").click()
    expect(text(page, "藏起来的图")).to_be_in_viewport()


def test_the_way_back_from_a_footnote_reveals_its_mark(reader):
    page = reader.lesson("numbered")
    page.locator(".bb-note > a").click()
    expect(page.locator(".bb-note-mark")).to_be_in_viewport()


def test_the_list_of_claims_leads_to_a_hidden_one(reader):
    page = reader.open("course/claims.html")
    page.get_by_role("link", name="权重是").click()
    expect(page.get_by_role("button", name="0.01")).to_be_in_viewport()
    assert page.url.endswith("numbered.html#hiding")


@pytest.mark.parametrize("start", ["index.html", "page.html"])
@pytest.mark.parametrize("title", ["各种写法", "手写的页"])
def test_a_search_hit_is_revealed_and_nothing_else(reader, start, title):
    page = reader.open(f"{start}?q=鹦鹉螺")
    page.get_by_role("option").filter(has_text=title).click()
    expect(text(page, "鹦鹉螺")).to_be_in_viewport()
    expect(text(page, "百分之一")).to_be_hidden()
    assert "?" not in page.url


def test_an_old_address_inside_a_block_follows_it_to_another_lesson(visit, host, course, browser):
    write_dialect_course(course, browser)
    old = (course.root / "numbered.md").read_text(encoding="utf-8")
    course.write("numbered.md", old.replace(HIDING, "").encode())
    course.write("home.md", f"# 新家\n\n{FILLER}\n\n{HIDING}\n{FILLER}".encode())
    assert course.blockbook("import", "numbered.md", "home.md").status == 0
    course.built()
    page = visit(host(course.site)).lesson("numbered", "#hiding~~fig-hidden")
    expect(page.locator("h1")).to_have_text("新家")
    expect(text(page, "藏起来的图")).to_be_in_viewport()
