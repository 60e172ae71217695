"""A claim is held to what the reader sees, whatever markup lies in and around its number."""

import pytest

from support.computing import add_code
from support.courses import CourseFolder
from support.lessons import figure, lesson

# Each is a text, a quote, the value that a reader reads, and the text of the mark.
SEEN = [
    ("共 **1**,200 张。", "**{}**", 1200, "1"),
    ("共 **5** 万张。", "共 **{}", 50_000, "5"),
    ("误差 $0.5$% 左右。", "${}$", 0.005, "0.5"),
    ("占 $50%$ 左右。", "占 ${}", 50, "50"),
    ("约 10<sup>3</sup> 次。", "约 {}", 1000, "10"),
    ("温度 &minus;3 度。", "{} 度", -3, "3"),
    ("取 0<!-- 注 -->.5 即可。", "取 {}", 0.5, "0"),
    ("见[第 7 节](a.html?n=7)，共 7 页。", "共 {} 页", 7, "7"),
    ("<!-- 共 9 张 -->\n\n共 8 张。", "共 {} 张", 8, "8"),
    ("> 第一行 4，\r\n> 第二行 $x=\r\n> 4$，末行 4。", "末行 {}", 4, "4"),
    ("| 4 | `4\\|4` |\n|---|---|\n| 4 | 是 4 |", "是 {}", 4, "4"),
    ("<details><summary>问</summary>答案是 12。</details>", "是 {}", 12, "12"),
    (figure("figure:bars", "共 6 条"), "共 {} 条", 6, ""),
]
UNSEEN = [
    ("正文。<!-- 共 3 张 -->", "共 {} 张"),
    ("共 <!-- 3 --> 4 张。", "<!-- {} -->"),
    ("见[附录](a.html?n=3)。", "n={}"),
    ('<span title="共 3 张">正文</span>', "共 {} 张"),
    ("![共 3 张](a.png) 正文", "共 {} 张"),
    ("[名]: https://example.org/3", "org/{}"),
    ("2. 甲\n3. 乙\n3. 丙", "{}. 丙"),
    (figure("figure:bars", "图注<!-- 共 3 张 -->"), "共 {} 张"),
    ("正文。<!-- 总是成立 -->", "总是成立"),
]


def bind(course, cases, values):
    add_code(course)
    course.write("src/demo/values.py", f"def values():\n    return {values}\n")
    course.write("blocks/more.figures.yml", "runs: {values: {function: demo.values.values}}")
    course.add(lesson("a", *(case[0] for case in cases)))
    claims = (
        f"  - {{block: a-{index + 1}, quote: '{case[1]}', value: values.{index}}}\n"
        for index, case in enumerate(cases)
    )
    course.write("blocks/a.bindings.yml", "claims:\n" + "".join(claims))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = CourseFolder(tmp_path_factory.mktemp("seen") / "course")
    bind(course, SEEN, [case[2] for case in SEEN])
    course.built("--strict")
    return course


@pytest.mark.parametrize("index", range(len(SEEN)))
def test_a_number_is_read_through_markup_and_marked_in_its_place(built, index):
    [mark] = built.page("a").select(f"#a-{index + 1} .bb-claim")
    assert mark.text == SEEN[index][3]
    before = "".join(reversed([it.text for it in mark.find_all_previous(string=True, limit=2)]))
    words = SEEN[index][1].partition(" {}")[0]
    assert not (mark.text and words.isalpha()) or before.endswith(f"{words} ")


@pytest.mark.parametrize("case", UNSEEN)
def test_a_quote_that_no_reader_sees_is_an_error(course, case):
    bind(course, [case], [3])
    [finding] = [it for it in course.findings() if it["severity"] == "error"]
    assert finding["code"] == "claim-quote"
    assert "where readers do not see it" in finding["message"]
