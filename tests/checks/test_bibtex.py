"""Works that come from .bib files, and how any work is cited."""

import pytest

from support.editing import loaded
from support.lessons import lesson


def works(course, text):
    course.add(lesson("queue", "队列。"))
    course.write("blocks/refs.bib", text)
    return loaded(course).bibliography


@pytest.mark.parametrize(
    ("field", "lead"),
    [
        ("He, Kaiming and Fan, Haoqi and Wu, Yuxin", "He et al."),
        ("Kaiming He AND\n Jian Sun", "He and Sun"),
        ("Aaron van den Oord and others", "van den Oord et al."),
        (r"Sch{\"o}lkopf, B. and Fran\c{c}ois Fleuret", "Schölkopf and Fleuret"),
        (r"{\L}ukasz Kaiser and Moll\'{a}r, J.", "Kaiser and Mollár"),
        ("{Food and Drug Administration} and Li, Mu", "Food and Drug Administration and Li"),
        ("周志华", "周志华"),
        ("周, 志华 and 李 航", "周志华、李航"),
        ("张三, 李四, 王五", "张三等"),
        ("张三 and Ian Swingland and others", "张三等"),
        ("", "A Title"),
    ],
)
def test_authors_are_cited_by_surname(course, field, lead):
    work = works(course, f"@book{{k, author = {{{field}}}, title = {{A Title}}, year = 2016}}")["k"]
    assert (work.lead, work.short) == (lead, f"{lead}, 2016")


@pytest.mark.parametrize(
    ("authors", "short"),
    [
        ("van den Oord et al.", "van den Oord et al., 2020"),
        ("Chen and He", "Chen and He, 2020"),
        ("He, Fan, and Wu", "He et al., 2020"),
        ("He, Kaiming and Sun, Jian", "He and Sun, 2020"),
        ("He, K., Fan, H., Wu, Y.", "He et al., 2020"),
        ("张三、李四、王五", "张三等, 2020"),
        ("", "T, 2020"),
    ],
)
def test_a_listed_work_is_cited_in_short(course, authors, short):
    course.write("blocks/bibliography.yml", f"k: {{title: T, authors: '{authors}', year: 2020}}")
    assert works(course, "")["k"].short == short


@pytest.mark.parametrize(
    ("fields", "url"),
    [
        (r"doi = {https://doi.org/10.1000/a\_b}", "https://doi.org/10.1000/a_b"),
        ("eprint = {1911.05722v3}", "https://arxiv.org/abs/1911.05722"),
        (r"url = {https://example.org/~a\%20b?c=1#d}", "https://example.org/~a%20b?c=1#d"),
        (r"howpublished = {\url{http://example.org/a}}", "http://example.org/a"),
        ("url = {javascript:alert(1)}", None),
        ("url = {file:///home/me/a.pdf}, note = {https://example.org/mine}", None),
    ],
)
def test_only_a_web_address_is_linked(course, fields, url):
    assert works(course, f"@misc{{k, {fields}}}")["k"].url == url


UNTIDY = r"""Exported for me@example.org
@String{Net = "Net" # {works}}
% @book{gone, title = {Left out}
@InProceedings{paper,
  TITLE = "{Deep} " # net # { \& $\alpha$: 100% \emph{new} --- \LaTeX},  % checked, twice
  crossref = {Meeting}, note = {secret}, note = {again},
}
@proceedings{meeting, title = {Meeting}, editor = {Mu Li}, date = {2019-06-01}, doi = {10.1000/1}}
@misc(bare, year = {in press}, annote = {secret})
@misc(bare, year = {in press}, file = {secret.pdf})
"""


def test_an_untidy_file_is_read(course):
    found = works(course, ("\ufeff" + UNTIDY.replace("\n", "\r\n")).encode())
    assert {key: (it.citation, it.url) for key, it in found.items()} == {
        "paper": ("Deep Networks & α: 100% new — LaTeX (Li, 2019)", None),
        "meeting": ("Meeting (Li, 2019)", "https://doi.org/10.1000/1"),
        "bare": ("bare", None),
    }
    assert course.codes() == []


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("@book{b, title = {Open,\n year = 2000}", "syntax"),
        ("@book{b, title = {B}\n note = {secret}}", "syntax"),
        ("@book{a, title = {Another}, year = 2000}", "duplicate-key"),
        ("@book{a, title = {A}, year = 2010}", "duplicate-key"),
    ],
)
def test_damage_is_located_and_spares_the_rest(course, entry, code):
    found = works(course, f"@book{{a, title = {{A}}, year = 2000}}\n\n{entry}\n@book{{c}}\n")
    assert [*found] == ["a", "c"]
    assert [(it["code"], it["line"]) for it in course.findings()] == [(code, 3)]


def test_the_reading_list_has_listed_and_cited_works_only(course):
    course.write("blocks/bibliography.yml", "meeting: {title: Meeting, year: 2018}")
    course.write("blocks/queue.bindings.yml", "sources: [paper]")
    works(course, UNTIDY)
    course.built()
    shown = [it["id"] for it in course.html("course/reading.html").select(".bb-works li")]
    assert shown == ["work-meeting", "work-paper"]
    assert not any(b"secret" in data for data in course.site_files().values())


def test_a_bib_file_in_a_subfolder_is_reported(course):
    course.write("blocks/papers/more.bib", "@book{a}")
    works(course, "")
    assert course.codes() == ["stray-file"]
