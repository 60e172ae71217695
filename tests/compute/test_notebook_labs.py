"""Labs that are kept as .ipynb, and the cells that a lab leaves out."""

import shutil
from urllib.parse import unquote

import nbformat
import pytest
from nbclient import NotebookClient

from support.computing import METHOD, add_code, run
from support.courses import CourseFolder
from support.lessons import lesson
from support.notebooks import cell, code, notebook, picture

STORED = [{"output_type": "stream", "name": "stdout", "text": ["SECRET stored"]}]
ATTACHED = {"图 1.png": {"image/png": picture("PNG")}, "SECRET.png": {"image/png": picture("PNG")}}
CELLS = [
    cell("markdown", "# SECRET title", "remove-cell"),
    cell(
        "markdown",
        "```\n# 注释\n```\n# 实验 *一*\n![青](attachment:图%201.png)",
        attachments=ATTACHED,
    ),
    code("import math, os\nfrom demo.method import answer\nkey = 'SECRET'", "remove_cell"),
    code("%%time\nfrom demo.method import weight\nprint(f'{weight(0.9):.3f}')", outputs=STORED),
    code("from demo import method\n%timeit -q -n 1 -r 1 method.timed()\n!cat rows.csv"),
    code("print(math.floor(7.5))"),
    code("print('shown', answer()[0])  # SECRET", "hide-input"),
    code("#| echo: false\nprint('quarto', len('SECRET'))"),
    code("#| include: false\nprint('SECRET')"),
    code("#| output: false\nprint('sec'.upper() + 'RET')"),
    code("print('sec'.upper() + 'RET')", "remove-output"),
    code("print(key)", "skip-execution"),
    code("1 / 0", "raises-exception"),
    cell("markdown", "## Next Step\n[here](#Next-Step) [there](实验%201.ipynb#Next-Step)"),
]
MORE = "\n\ndef timed():\n    return 1\n\n\ndef answer():\n    return 'SECRET'\n"


def with_lesson(course):
    add_code(course, method=METHOD + MORE)
    course.add(lesson("focal", "正文。"))
    return course


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = with_lesson(CourseFolder(tmp_path_factory.mktemp("notebook")))
    course.write("blocks/focal.bindings.yml", "labs: [实验 1]")
    course.write("docs/labs/rows.csv", "first rows")
    course.write("docs/labs/_draft.ipynb", notebook(code("'SECRET'")))
    saved = b"\xef\xbb\xbf" + notebook(*CELLS, author="SECRET").replace(b"\n", b"\r\n")
    course.write("docs/labs/实验 1.ipynb", saved)
    course.built("--strict")
    return course


def test_the_page_has_its_title_attachment_and_fresh_outputs(built):
    page = built.html("labs/实验 1.html").select_one("article")
    assert built.page("focal").select_one(".bb-ending a").text == "实验 一"
    assert (built.site / "labs" / unquote(page.find("img", alt="青")["src"])).exists()
    assert [it.text.split("\n")[0] for it in page.select(".jp-RenderedText")] == [
        "0.010",
        "first rows",
        "7",
        "shown S",
        "quarto 6",
        "ZeroDivisionError: division by zero",
    ]
    assert page.text.count("print('sec'.upper() + 'RET')") == 2
    assert "#|" not in page.text
    assert {page.find("a", string=it)["href"] for it in ("here", "there")} == {"#next-step"}


def test_what_is_removed_or_stored_is_in_no_file(built):
    assert [name for name, data in built.site_files().items() if b"SECRET" in data] == []


def test_the_download_has_what_its_cells_need(built, tmp_path):
    download = nbformat.read(built.site / "labs/实验 1.ipynb", as_version=4)
    nbformat.validate(download)
    assert list(download.cells[0].attachments) == ["图 1.png"]
    [stand_in] = [it.source for it in download.cells if it.source.startswith("import math")]
    assert stand_in.startswith("import math\n# ")
    assert stand_in.endswith("：key")
    NotebookClient(download).execute(cwd=str(tmp_path))
    assert "0.010" in str([it.get("outputs") for it in download.cells])


def test_only_code_and_what_it_uses_run_it_again(built, course):
    shutil.copytree(built.root, course.root, dirs_exist_ok=True)
    cells = [it | {"outputs": STORED * 2, "execution_count": 9} for it in CELLS[2:]]
    reworded = [CELLS[0], cell("markdown", "# 新的")]
    course.write("docs/labs/实验 1.ipynb", notebook(*reworded, *cells, widgets=float("nan")))
    assert run(course, "实验 1") == 0
    course.write("docs/labs/rows.csv", "other rows")
    assert run(course, "实验 1") == 1


def test_a_percent_lab_leaves_out_the_same(course):
    source = """\
        # %% [markdown] tags=["remove-cell"]
        # # SECRET

        # %% [markdown]
        # # 标题

        # %%
        #| echo: false
        # %time from demo.method import answer
        print("length", len(answer()))  # SECRET
        """
    with_lesson(course).write("docs/labs/lab.py", source)
    course.built("--strict")
    assert "length 6" in course.html("labs/lab.html").text
    assert [name for name, data in course.site_files().items() if b"SECRET" in data] == []


@pytest.mark.parametrize(
    ("files", "expected", "line"),
    [
        ({"lab.ipynb": b'{\n"cells": [\n<<<<<<< HEAD'}, "syntax", 3),
        ({"lab.ipynb": b""}, "syntax", 1),
        ({"lab.ipynb": b"[]"}, "field", 1),
        ({"lab.ipynb": notebook({"cell_type": "code"})}, "field", 3),
        ({"lab.ipynb": b'{"nbformat": 3, "worksheets": []}'}, "version", None),
        ({"lab.ipynb": notebook(kernelspec={"language": "R"})}, "field", 5),
        ({"lab.ipynb": notebook(), "lab.py": b""}, "conflict", None),
    ],
)
def test_a_notebook_that_cannot_be_a_lab_is_an_error(course, files, expected, line):
    for name, data in files.items():
        with_lesson(course).write(f"docs/labs/{name}", data)
    [finding] = course.findings()
    assert (finding["code"], finding["file"]) == (expected, f"docs/labs/{name}")
    assert line in (None, finding["line"])
    outcome = course.build()
    assert outcome.status == 1
    assert expected in outcome.text
    assert "Traceback" not in outcome.text
