"""Markdown that trips site generators, as it comes out of a real build."""

# ruff: noqa: E501 (a case a line)

import io

import pytest
from PIL import Image

from support.courses import CourseFolder
from support.lessons import lesson

# Each case: its Markdown, a CSS selector, and the text of each element that it selects.
CASES = {
    "bold inside Chinese": ("队列只存**历史特征**而不存图片。", "p, strong", ["队列只存历史特征而不存图片。", "历史特征"]),
    "bold ending in punctuation": ("这是**“负例”**的意思，**注意：**不同。", "strong", ["“负例”", "注意："]),
    "soft break": ("动量编码器缓慢\n跟随查询编码器。\n\nstop\ngradient", "p", ["动量编码器缓慢跟随查询编码器。", "stop\ngradient"]),
    "soft break at emphasis": ("**缓慢**\n跟随，\n`中\n文`", "p", ["缓慢跟随，\n中 文"]),
    "nested list": ("- 编码器\n  - query\n  - key\n- 队列", "ul ul > li", ["query", "key"]),
    "list after a paragraph": ("有两步：\n1. 编码\n2. 入队", "ol > li", ["编码", "入队"]),
    "display maths in prose": ("权重定义为\n$$\nw=(1-p_t)^\\gamma\n$$\n其中概率取正确类。", "math[display]", ["w=(1−pt)γ"]),
    "Markdown-like lines in maths": ("$$\nL\n=\na\n- b\n$$", "math, h1, li", ["L=a−b"]),
    "maths in a quotation": ("> $$\n> a\n> b\n> $$", "blockquote math", ["ab"]),
    "maths in a list": ("- 一\n  $$\n  a\n  $$\n- 二", "li math", ["a"]),
    "maths in a heading": ("## 温度 $\\tau$ 的作用", "h2 math", ["τ"]),
    "pipe in a table's maths": ("| 量 | 含义 |\n|---|---|\n| $p(y|x)$ | 类别概率 |", "td", ["p(y|x)", "类别概率"]),
    "padded maths": ("字典是 $ \\{k_1, k_2\\} $ 这个集合。", "math", ["{k1,k2}"]),
    "digit after maths": ("$x$2 和 $2$3，但 $5-$10", "math", ["x", "2"]),
    "emphasis marks in maths": ("$a_1*b_2*c$", "math, em", ["a1∗b2∗c"]),
    "aligned": ("$$\\begin{aligned}a&=b\\\\c&=d\\end{aligned}$$", "mtr", ["a=b", "c=d"]),
    "bare line break": ("$$a\\\\b$$", "mtr", ["a", "b"]),
    "bare tag": ("$$a \\tag{3}$$", "mtext", ["(3)"]),
    "prices": ("从 $5 涨到 $10，\\$x\\$", "p", ["从 $5 涨到 $10，$x$"]),
    "dollars in code": ("`$a` 和 `$b`\n\n```sh\necho $a$\n```\n\n    $c$", "code", ["$a", "$b", "echo $a$\n", "$c$\n"]),
    "tildes": ("3~5 或 6~8，~~不是~~", "p, del", ["3~5 或 6~8，不是", "不是"]),
    "tokens that look like tags": ("遇到 <eos> 就停", "p", ["遇到 <eos> 就停"]),
    "script": ("<script>alert(1)</script>", ":scope", ["<script>alert(1)</script>"]),
    "footnote": ("正文[^1]\n\n[^1]: 注释", "p", ["正文1", "注释"]),
    "details": ("<details>\n<summary>答案</summary>\n\n是 $x$。\n\n</details>", "details math", ["x"]),
    "unclosed tag": ("<div><b>未闭合", "b", ["未闭合\n"]),
    "highlighted code": ("```python\ndef f(): return '<'\n```", ".k, .s1", ["def", "return", "'<'"]),
    "unknown language": ("```nonesuch\n<a>\n```", "pre code", ["<a>\n"]),
    "definition over several lines": ("见[甲][split]。", "a[title='标题']", ["甲"]),
    "definition in a quotation": ("见[乙]。\n\n> [乙]: https://example.org/b", "a", ["乙"]),
    "no definition within a paragraph": ("一段话\n[丙]: https://example.org/c\n\n[丙]", "p, a", ["一段话\n[丙]: https://example.org/c", "[丙]"]),
    "two kinds of table": ("| a |\n|---|\n| 1 |\n\n<table title='t'><tr><td>2<td>3</table>\n\n之后", ".bb-table td, :scope > p", ["1", "2", "3", "之后"]),
    "loose HTML": ('<div><a href="https://example.org", title="t"x>链接</a>&nbsp甲 &lt 乙</br>丙 \\$1</div>', "a[title=t], br, div", ["链接\xa0甲 < 乙丙 $1", "链接", ""]),
    "items never closed": ("<ul>" + "<li><b>项" * 120, "ul > li", ["项"] * 119 + ["项\n"]),
    "stray end tags": ("</div></div>文字</p>", ":scope", ["文字"]),
    "maths in HTML": ("<p>若 $a<b$ 且 <code>$c$</code></p>", "math, code", ["a<b", "$c$"]),
    "bar in a table's code": ("| a |\n|---|\n| `x\\|y` |", "td", ["x|y"]),
    "dollars in an address": ("https://example.org/$a/$b", "p", ["https://example.org/$a/$b"]),
    "definition in another block": ("见[论文][moco]。", "a[href='https://example.org/moco']", ["论文"]),
}  # fmt: skip
IMAGES = '![队列示意](/assets/queue.png) <img src="我的 图.png" width="30" alt="队列"> ![队列](<我的 图.png>)'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = CourseFolder(tmp_path_factory.mktemp("markdown") / "course")
    texts = [case[0] for case in CASES.values()]
    course.add(
        lesson(
            "a",
            *texts,
            "[moco]: https://example.org/moco",
            "[split]:\n  <https://example.org/a b>\n  '标题'",
        ),
        lesson("b", IMAGES),
    )
    picture = io.BytesIO()
    Image.new("L", (60, 40)).save(picture, "png")
    for name in ("docs/assets/queue.png", "blocks/我的 图.png", "blocks/unused.png"):
        course.write(name, picture.getvalue())
    page = "# 页\n\n## 温度 $\\tau$\n\n只存**历史**特征。[课](/course/blocks/a.html#a-1)\n\n$$a<b$$\n\n"
    page += "<img id=pic src='/assets/queue.png'>[图](#pic)<br/>\n\n<select>" + "<option>x" * 120
    course.write("docs/notes/page.md", page + "</select><svg><text><![CDATA[x<y]]></text></svg>")
    course.built("--strict")
    return course


@pytest.mark.parametrize("name", CASES)
def test_case(built, name):
    _, selector, expected = CASES[name]
    block = built.page("a").find(id=f"a-{list(CASES).index(name) + 1}")
    elements = [block] if selector == ":scope" else block.select(selector)
    assert [element.text for element in elements] == expected


def test_a_heading_is_listed_as_plain_text_under_its_block_id(built):
    number = list(CASES).index("maths in a heading") + 1
    assert built.page("a").select_one(f".bb-toc a[href='#a-{number}']").text == "温度 τ 的作用"


def test_images_are_addressed_from_the_page_and_have_sizes(built):
    images = [(it["src"], it["width"], it["height"]) for it in built.page("b").select("#b-1 img")]
    beside = "%E6%88%91%E7%9A%84%20%E5%9B%BE.png"
    assert images == [
        ("../../assets/queue.png", "60", "40"),
        (beside, "30", "20"),
        (beside, "60", "40"),
    ]
    assert (built.site / "course/blocks/我的 图.png").exists()
    assert not (built.site / "course/blocks/unused.png").exists()


def test_a_hand_written_page_gets_the_same_maths_and_addresses(built):
    page = built.html("notes/page.html").select_one("article")
    assert [formula.text for formula in page.select("math")] == ["τ", "a<b"]
    assert page.find("h2")["id"].startswith("温度")
    assert page.find("strong").text == "历史"
    assert page.find("a", string="课")["href"] == "../course/blocks/a.html#a-1"
    assert page.find("img")["src"] == "../assets/queue.png"
    assert (len(page.select("select > option")), len(page.select("br"))) == (120, 1)
    assert page.select_one("svg text").text == "x<y"
