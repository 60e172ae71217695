"""Claims that are written in a lesson's own text."""

import json
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup

from support.computing import add_code
from support.courses import CONFIG, CourseFolder
from support.lessons import figure, lesson, sha
from support.rendering import render

RUNS = """
runs:
  ex: {function: demo.experiment.example}
  trained: {function: demo.experiment.train, seeds: [1, 2]}
figures:
  bars: {function: demo.drawing.bars, runs: [ex]}
"""
CODE = """
def example():
    return {
        "tau": 0.2, "third": 1 / 3, "n": 3, "m": 4, "q": [1, 0], "keys": [[0.8, 0.6], [0, -1]],
        "yes": True, "no": False, "tiny": -0.00003, "large": 1234567, "weight": 0.5, "name": "a",
        "many": 200,
    }

def train(seed):
    return {"accuracy": 0.7 + seed / 10, "epochs": 5}
"""
# As it is typed, as it is published, and the texts of its marks.
SOUND = [
    ("温度是 [0.2]{value=ex.tau .exact}。", "温度是 0.2。", ["0.2"]),
    ("约 [33%]{value=ex.third}，即 [33.3]{value=ex.third}%", "约 33%，即 33.3%", ["33%", "33.3%"]),
    (r"取 $\tau=[0.2]{value=ex.tau}$。", r"取 $\tau=0.2$。", ["τ=0.2"]),
    ("是 [(0.8, 0.6)]{value=ex.keys[0]}", "是 (0.8, 0.6)", ["0.8", "0.6"]),
    ("是 [$q_1=(1,0)$]{value=ex.q}", "是 $q_1=(1,0)$", ["q1=(1,0)"]),
    ("[3 比 4]{value=ex.n,ex.m}", "3 比 4", ["3", "4"]),
    ('[3 比 4]{value="ex.n ex.m"}', "3 比 4", ["3", "4"]),
    ("答对 [3]{value=ex.n}/[4]{value=ex.m}", "答对 3/4", ["3", "4"]),
    ("[3]{value=ex.n},[4]{value=ex.m}", "3,4", ["3", "4"]),
    ("([1]{value=ex.q.0},[200]{value=ex.many})", "(1,200)", ["1", "200"]),
    (r"$[3]{value=ex.n}\times10^{-4}+n/[4]{value=ex.m}$", r"$3\times10^{-4}+n/4$", None),
    ("$[3]{value=ex.n}^n$", "$3^n$", None),
    ("答对 [1/3]{value=ex.third}", "答对 1/3", ["1/3"]),
    ("有 $2^{[3]{value=ex.n}}$ 个", "有 $2^{3}$ 个", ["23"]),
    ("[`size=3`]{value=ex.n} 时", "`size=3` 时", ["size=3"]),
    (
        "| a | b |\n|---|---|\n| [0 | −1]{value=ex.keys.-1} |",
        "| a | b |\n|---|---|\n| 0 | −1 |",
        ["0", "−1"],
    ),
    ("!!! note\n    **共 [5]{value=trained.epochs} 轮**", "!!! note\n    **共 5 轮**", ["5"]),
    (
        "[在 $[0,1)$ 的[这里](a.html)有 [3]{value=ex.n} 个]{holds=ex.yes}。",
        "在 $[0,1)$ 的[这里](a.html)有 3 个。",
        ["3", ""],
    ),
    ("准确率 []{value=trained.accuracy format=.1%}。", "准确率 85.0%。", ["85.0%"]),
    ("$a=[]{value=trained.accuracy format=.0%}$", r"$a=85\%$", ["a=85%"]),
    ("$[]{value=ex.tiny format=.0e}$", r"$-3\times10^{-5}$", ["−3×10−5"]),
    ("是 []{value=ex.tiny format=.2f}", "是 0.00", ["0.00"]),
    ("是 []{value=ex.large format=,d}、[]{value=ex.third}", "是 1,234,567、0.333", None),
    ("是 ([]{value=ex.keys.1})", "是 (0, −1)", ["0, −1"]),
    ("写作 `[1]{value=nothing}`", "写作 `[1]{value=nothing}`", []),
    ("```\n[1]{value=nothing}\n```", "```\n[1]{value=nothing}\n```", []),
    ("甲<!-- [1]{value=nothing} -->乙", "甲乙", []),
    (r"$\text{value=3}$", r"$\text{value=3}$", []),
    (
        '![是 3](figure:bars "是 [3]{value=ex.n}"){#fig-a}',
        '![是 3](figure:bars "是 3"){#fig-a}',
        ["3"],
    ),
]


def with_code(course):
    add_code(course, experiment=CODE)
    course.write("blocks/figures.yml", RUNS)
    return course


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = with_code(CourseFolder(tmp_path_factory.mktemp("inline")))
    captioned = figure("figure:bars", "共 [3]{value=ex.n} 根，高 []{value=ex.weight}")
    course.add(lesson("a", *(typed for typed, _, _ in SOUND)), lesson("b", captioned))
    course.write("easy.md", "# 第 [3]{value=ex.n} 课\n\n取 $t=[]{value=ex.tau format=.0%}$。\n")
    assert course.blockbook("import", "easy.md").status == 0
    course.built("--strict")
    return course


@pytest.mark.parametrize("number", range(len(SOUND)))
def test_a_claim_is_marked_and_published_as_plain_text(site, number):
    _, plain, marks = SOUND[number]
    block = site.page("a").find(id=f"a-{number + 1}")
    if marks is not None:
        assert [it.text for it in block.select(".bb-claim")] == marks
    assert block["data-hash"] == sha(plain)[:8]
    twin = json.loads((site.site / "course/blocks/a.json").read_bytes())["blocks"][number + 1]
    assert (twin["content"], twin["sha256"]) == (plain, sha(plain))


def test_no_file_of_the_site_has_the_markup(site):
    assert [name for name, data in site.site_files().items() if b"{value=ex" in data] == []
    assert "准确率 85.0%。".encode() in site.site_files()["course/blocks/a.md"]
    twin = json.loads(site.site_files()["course/blocks/easy.json"])
    assert (twin["title"], twin["blocks"][1]["formulas"]) == ("第 3 课", [{"latex": r"t=20\%"}])


def test_a_figure_block_has_its_marks_in_the_caption(site):
    assert [it.text for it in site.page("b").select("figcaption .bb-claim")] == ["3", "0.5"]


def test_the_panel_quotes_the_clause_and_gives_each_seed(site):
    [row] = site.page("a").select("#a-19 .bb-panel tbody tr")
    assert row.td.text == "准确率 85.0%"
    assert "0.8, 0.9" in row.text


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return with_code(CourseFolder(tmp_path_factory.mktemp("faults")))


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("[0.3]{value=ex.tau}", "claim-value", "has 0.3, but the code gives 0.2"),
        ("[0.33]{value=ex.third .exact}", "claim-value", "gives 0.333"),
        ("[0.8]{value=trained.accuracy}", "claim-value", "gives 0.8, 0.9"),
        ("$[(1, 1)]{value=ex.q}$", "claim-value", "gives 0 (ex.q.1)"),
        ("[1]{value=ex.q}", "claim-value", "ex.q has 2"),
        ("[0.2]{value=ex.tua}", "claim-value", "Did you mean 'tau'?"),
        ("[是]{holds=ex.no}", "claim-value", "gives false"),
        ("[是]{holds=ex.n}", "claim-value", "gives 3"),
        ("[]{value=ex.name}", "claim-value", "needs a number"),
        ("[3]{value=ex.n},200", "claim-value", "has 3,200"),
        ("[5]{value=traned.epochs}", "unknown-name", "Did you mean 'trained'?"),
        ("[1 200]{value=ex.n}", "claim-number", "one number or several"),
        ("[三]{value=ex.n}", "claim-markup", "no number"),
        ("[3]{value=ex.n,ex.m}", "claim-markup", "2 values"),
        ("3]{value=ex.n}", "claim-markup", "no opening bracket"),
        ("[$n=3]{value=ex.n}$", "claim-markup", "no opening bracket"),
        ("[3]{value}", "claim-markup", "no place"),
        ("[3]{value=}", "claim-markup", "not the name"),
        ("[3]{value=ex.n .exakt}", "claim-markup", "no place"),
        ("[3]{value=ex.n holds=ex.yes}", "claim-markup", "either"),
        ("[3]{value=ex.n format=d}", "claim-markup", "only for empty"),
        ("[]{value=ex.n format=999999d}", "claim-markup", "format"),
        ("[]{holds=ex.yes}", "claim-markup", "no statement"),
        ("## 第 []{value=ex.n} 节", "claim-markup", "heading"),
        ('[甲](a.html "[3]{value=ex.n}")', "claim-markup", "see nothing"),
        ("[3] {value=ex.n}", "unsupported-markup", "is not checked"),
        ("$[3]{value=ex.n$", "unsupported-markup", "is not checked"),
        ("【3】{value=ex.n}", "unsupported-markup", "is not checked"),
    ],
)
def test_a_faulty_claim_is_reported_at_its_block(shared, text, code, words):
    shared.add(lesson("a", text))
    [finding] = [it for it in render(shared)[0] if it.code != "math"]
    assert (finding.code, finding.block) == (code, "a-1")
    assert words in f"{finding.message} {finding.mend}"


def test_a_claim_outside_a_lesson_is_reported(course):
    course.add(lesson("a"))
    course.write("docs/notes.md", "# 注\n\n`[1]{value=a}`\n\n有 [3]{value=ex.n} 个。\n")
    text = course.built().text
    assert text.count("[unsupported-markup]") == 1
    assert "notes.md:5" in text and "only in a lesson" in text


def test_a_filled_number_follows_the_code_in_a_cached_build(course):
    with_code(course).add(lesson("a", "是 []{value=ex.tau}。"))
    for tau in ("0.2", "0.7"):
        course.write("src/demo/experiment.py", CODE.replace("0.2", tau))
        page = BeautifulSoup(render(course)[1]["course/blocks/a.html"], "html.parser")
        assert page.select_one(".bb-claim").text == tau


def test_a_quote_of_an_empty_claim_is_the_same_whether_or_not_its_lesson_is_made_too(course):
    quoting = lesson("a")
    quoting["blocks"][2]["relatedBlocks"] = [{"id": "b-1", "url": "b.html#b-1"}]
    with_code(course).add(quoting, lesson("b", "是 []{value=ex.tau}。"))
    assert course.blockbook("run").status == 0
    course.built()
    together = course.page("a").select_one(".bb-relations").text
    course.add(quoting | {"title": "改了"})
    course.built()
    assert "是" in together and course.page("a").select_one(".bb-relations").text == together


def test_ticks_stand_after_their_sentence_and_share_a_place(course):
    yes = "{holds=ex.yes}"
    texts = (
        f"[方差就是]{yes} $d$，[不变]{yes}。下一句。",
        f"It [falls]{yes} by 0.5. Then",
        f"- [是]{yes} $d$\n- 否",
    )
    with_code(course).add(lesson("a", *texts))
    page = BeautifulSoup(render(course)[1]["course/blocks/a.html"], "html.parser")
    for panel in page.select(".bb-panel"):
        panel.decompose()
    for tick in page.select(".bb-tick"):
        tick.string = "✓"
    shown = ["".join(it.text.split()) for it in page.select(".bb-block")[1:]]
    assert shown == ["方差就是d，不变。✓下一句。", "Itfallsby0.5.✓Then", "是d✓否"]


def test_a_claim_in_a_table_is_quoted_under_its_heads(course):
    rows = "| 甲 | 0 | [3]{value=ex.n} |\n| 乙 | [1 | 0]{value=ex.q} |"
    with_code(course).add(lesson("a", f"| 名 | 前 | 后 |\n|---|---|---|\n{rows}"))
    page = BeautifulSoup(render(course)[1]["course/blocks/a.html"], "html.parser")
    assert [it.td.text for it in page.select(".bb-panel tbody tr")] == ["甲 · 后 · 3", "乙 · 1 · 0"]


def test_the_panel_shows_the_runs_behind_a_value_only_where_all_is_published(course):
    summary = "def summary(results, size=1024):\n    return [size, 0.800000011920929, 1.2e-07]\n"
    add_code(course, experiment=f"{CODE}\n{summary}")
    entry = "  sum: {function: demo.experiment.summary, runs: [trained], params: {size: 4096}}\n"
    course.write("blocks/figures.yml", RUNS.replace("figures:", f"{entry}figures:"))
    course.add(lesson("a", "是 [4096、0.8、0]{value=sum}。"))
    assert "trained" not in render(course)[1]["course/blocks/a.html"]
    course.write("mkdocs.yml", CONFIG + "      publish: all\n")
    course.built("--strict")
    panel = course.page("a").select_one(".bb-panel")
    assert [it.text for it in panel.select(".bb-value b")] == ["4096", "0.8", "0"]
    assert [it.text for it in panel.select(".bb-origin li")] == [
        "sum = summary(trained, size=4096)",
        "trained = train() 随机种子 1, 2",
    ]
    address, _, anchor = urljoin("course/blocks/a.html", panel.li.a["href"]).partition("#")
    line = course.html(address).find(id=anchor).find_all_next(string=True, limit=4)
    assert "".join(line).startswith("def summary")
