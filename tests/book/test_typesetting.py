"""What a typesetter looks for: floats, the index's pages, quoted numbers, and formulas' shapes."""

import re
import zipfile

import pytest

from support.books import pages_of, picture, poppler
from support.courses import CourseFolder

FILLER = "\n\n".join(f"第{at}段。" for at in range(14))
LESSONS = {
    "a": """\
# 术语

这叫**注意力**，那叫**自注意力**。

??? answer
    谜底是**独角鲸**。
""",
    "b": f"""\
# 浮动

{FILLER}

见 @fig-tall 的样子。

![高的](/tall.png){{#fig-tall}}

图后的话：注意力，还是注意力。

![低的](/low.png){{#fig-low}}
""",
    "c": r"""# 引用

自注意力和自注意力，以及注意力。原文是 [60.6%]{cited=he20.top}，又是 [60.6%]{cited=he20.top}。

$$ {P^Q}_R \qquad U^V_W \qquad \Delta\varDelta $$

$$\begin{multline} a + b \\ + c \\ + d \end{multline}$$
""",
    "e": f"# 题\n\n{FILLER}\n\n![先看的](/tall.png){{#fig-e}}\n\n!!! exercise\n    后做的\n",
    "d": "# 不浮动\n\n![原地的](/tall.png){#fig-still}\n\n上图很高。\n",
}
WORKS = "he20: {title: MoCo, authors: He, year: 2020, numbers: {top: {value: 60.6%, at: Table 1}}}"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    course = CourseFolder(tmp_path_factory.mktemp("typeset") / "course")
    course.write("docs/tall.png", picture("RGB", (500, 700), "png"))
    course.write("docs/low.png", picture("RGB", (500, 60), "png"))
    course.write("blocks/bibliography.yml", WORKS)
    for scope, text in LESSONS.items():
        course.write(f"lessons/{scope}.md", text.encode())
    imported = course.blockbook("import")
    assert imported.status == 0, imported.text
    ids = re.findall(r'"id": "(b-\w+)"', (course.blocks / "a.json").read_text(encoding="utf-8"))
    terms = {"注意力": ids[1], "自注意力": ids[1], "独角鲸": ids[-1]}
    course.write("blocks/glossary.yml", "\n".join(f"{k}: {{block: {v}}}" for k, v in terms.items()))
    for arguments in (["all.pdf"], ["all.epub"], ["bare.pdf", "--no-answers"]):
        made = course.blockbook("book", "-o", *arguments)
        assert made.status == 0, made.text
    return course.root


@pytest.fixture(scope="module")
def page_with(root):
    pages = pages_of(root / "all.pdf")[2:]
    return lambda text: next(at for at, it in enumerate(pages, 1) if text in it)


def test_text_fills_the_page_that_a_tall_figure_does_not_fit(root, page_with):
    assert page_with("第13段") == page_with("图后的话") == page_with("图2.1高的") - 1
    assert page_with("图2.2低的") >= page_with("图2.1高的")


def test_a_figure_stays_above_the_words_that_say_so(root):
    layout = poppler("pdftotext", "-layout", root / "all.pdf", "-")
    assert layout.index("原地的") < layout.index("上图很高")


def test_a_figure_does_not_float_past_an_exercise(root):
    layout = poppler("pdftotext", "-layout", root / "all.pdf", "-")
    assert layout.index("先看的") < layout.index("后做的")


@pytest.mark.parametrize("after", ["", "上图很低。"], ids=["free", "held in place"])
def test_a_low_figure_does_not_overtake_a_tall_one(course, after):
    course.write("docs/tall.png", picture("RGB", (500, 700), "png"))
    course.write("docs/low.png", picture("RGB", (500, 60), "png"))
    figures = "![高的](/tall.png){#fig-tall}\n\n一句话。\n\n![低的](/low.png){#fig-low}"
    course.write("lessons/a.md", f"# 课\n\n{figures}\n\n{after}\n")
    assert course.blockbook("book", "-o", "all.pdf").status == 0
    layout = poppler("pdftotext", "-layout", course.root / "all.pdf", "-")
    assert layout.index("高的") < layout.index("低的")


def test_the_closing_list_never_has_a_page_to_itself(course):
    course.write("blocks/bibliography.yml", WORKS)
    for count in range(24, 34):  # Some of these just fill a page.
        lines = "\n\n".join(["一行。"] * count)
        course.write(f"lessons/n{count}.md", f"# 课\n\n[@he20]\n\n{lines}\n")
    assert course.blockbook("book", "-o", "all.pdf").status == 0
    closing = [it for it in pages_of(course.root / "all.pdf") if "继续阅读" in it]
    assert len(closing) == 10 and all("一行" in it for it in closing)
    assert any("He,2020)一行" not in it for it in closing)


def test_a_book_has_the_images_of_a_source_that_is_not_imported(course):
    course.write("lessons/new.png", picture("RGB", (50, 60), "png"))
    course.write("lessons/a.md", "# 课\n\n![新图](new.png)\n")
    assert course.blockbook("book", "-o", "a.epub").status == 0
    with zipfile.ZipFile(course.root / "a.epub") as book:
        assert any(it.endswith(".png") for it in book.namelist())


def test_the_index_has_the_lessons_that_use_a_term(root, page_with):
    index, taught = pages_of(root / "all.pdf")[-1], page_with("这叫")
    assert f"Z注意力{taught},{page_with('图后的话')}自注意力{taught},{page_with('原文是')}" in index


def test_without_answers_the_index_gives_none_away(root):
    assert "独角鲸" in pages_of(root / "all.pdf")[-1]
    bare = pages_of(root / "bare.pdf")
    assert "注意力" in bare[-1] and "独角鲸" not in "".join(bare)


def test_a_quoted_number_has_its_source_in_one_note(root):
    text = "".join(pages_of(root / "all.pdf"))
    assert text.count("60.6%引1") == 2 and text.count("引自He,2020，Table1") == 1
    assert "He(2020).MoCo" in text
    with zipfile.ZipFile(root / "all.epub") as book:
        assert re.search(
            '"footnote".*引自 He, 2020，Table 1', book.read("book/part3.xhtml").decode()
        )


def test_formulas_keep_their_grouping_and_their_numbers(root):
    boxes = poppler("pdftotext", "-bbox", root / "all.pdf", "-")
    # Poppler reads scripts as one word only where the second follows the first.
    assert ">𝑄𝑅<" in boxes and ">𝑉<" in boxes and ">𝑊<" in boxes
    assert all(it in "".join(pages_of(root / "all.pdf")) for it in ("(3.1)", "Δ𝛥"))
