"""The hand-typed YAML files."""

import pytest

from support.computing import add_code
from support.lessons import alias, figure, lesson, sha

TEXT = "权重是 .01，另一个权重是 .25，很小。"
PIN = sha(TEXT)[:12]


def claim(quote, value="weights.weight", block="a-1", more=""):
    return f'claims:\n  - {{block: {block}, quote: "{quote}", value: {value}{more}}}'


@pytest.fixture
def bound(course):
    add_code(course)
    document = lesson("a", TEXT, figure("figure:bars"))
    document["aliases"] = [alias("gone", None, "delete"), alias("old", document["blocks"][1])]
    course.add(document)
    return course


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("", ""),
        ("claims:\nlabs:\n", ""),
        (claim("另一个权重是 {}"), ""),
        (claim("另一个权重是 {}", block="old"), ""),
        (claim("很小", more=f", pin: {PIN}"), ""),
        (claim("权重是 {}"), "claim-quote"),
        (claim("权值是 {}"), "claim-quote"),
        (claim("很小"), "claim-pin"),
        (claim("很小", more=", pin: 012345678901"), "claim-pin"),
        (claim("{}，另一个权重是 {}"), "field"),
        (claim("另一个权重是 {}", value="wieghts.x"), "unknown-name"),
        (claim("是 {}", block="absent"), "binding-block"),
        (claim("是 {}", block="gone"), "deleted-block"),
        ("claim: []", "field"),
        ("- a", "field"),
        ("labs: [a\n", "syntax"),
        ("labs: []\nlabs: []\n", "duplicate-key"),
        ("labs: !!python/object/apply:os.getcwd []", "syntax"),
        ("labs: " + "[" * 200 + "]" * 200, "limit"),
        ("labs: " + "[" * 50_000, "syntax"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "limit",
        ),
        ("labs: [lab99]", "dead-link"),
        ("reading: [absent]", "dead-link"),
        ("sources: [absent]", "unknown-name"),
        ("figures: [{after: a-1, figure: bars}]", ""),
        ("figures: [{block: a-2, figure: bars}]", ""),
        ("figures: [{block: a-2, figure: bars, caption: '[x](absent.html)'}]", "dead-link"),
        ("figures: [{block: a-1, figure: bars}]", "binding-block"),
        ("figures: [{figure: bars}]", "field"),
    ],
    ids=lambda text: text[:60],
)
def test_bindings(bound, text, codes):
    bound.write("blocks/a.bindings.yml", text)
    assert bound.codes() == codes.split()


@pytest.mark.parametrize(
    ("run", "codes"),
    [
        ("{function: demo.experiment.weights}", ""),
        ("{function: os.system}", "function"),
        ("{function: demo.experiment.method}", "function"),
        ("{function: demo.experiment}", "function"),
        ("{function: demo.absent.f}", "function"),
        ("{function: demo.experiment.weights, seeds: [0, 0]}", "field"),
        ("{function: demo.experiment.weights, runs: [r]}", "field"),
        ("{function: demo.experiment.weights, runs: [absent]}", "unknown-name"),
    ],
)
def test_the_figure_list(bound, run, codes):
    bound.write("blocks/more.figures.yml", f"runs:\n  r: {run}")
    assert bound.codes() == codes.split()


def test_broken_code_is_reported_at_its_line(bound):
    bound.write("src/demo/experiment.py", "x = 1\ndef weights(:\n")
    [finding] = bound.findings()
    assert (finding["code"], finding["file"], finding["line"]) == (
        "syntax",
        "src/demo/experiment.py",
        2,
    )


def test_the_mend_for_a_pin_is_the_pin(bound):
    bound.write("blocks/a.bindings.yml", "# 说明\n" + claim("很小"))
    [finding] = bound.findings()
    assert PIN in finding["mend"]
    assert (finding["line"], finding["block"]) == (3, "a-1")


def test_bindings_of_absent_lessons_lie_dormant_in_one_line(bound):
    for scope in ("x", "y"):
        bound.write(f"blocks/{scope}.bindings.yml", claim("是 {}", block=f"{scope}-1"))
    outcome = bound.blockbook("check", "--strict")
    assert outcome.status == 0
    [line] = outcome.out.splitlines()
    assert line.endswith("x, y")


def test_an_acknowledged_link_is_no_warning(course):
    course.add(lesson("a", "[幻灯片](/#/第1页) [另一张](/#/2)"))
    course.write("blocks/a.bindings.yml", "links:\n  /#/第1页: null\n  /#/2: a.html\n")
    assert course.codes() == []


def test_the_other_yaml_extension_is_not_passed_over(bound):
    bound.write("blocks/a.bindings.yaml", "labs: []")
    assert bound.codes() == ["unreadable"]


def test_numbers_in_parameters_are_read_as_people_write_them(course):
    add_code(course, experiment="def echo(**params):\n    return params\n")
    listed = "runs: {r: {function: demo.experiment.echo, params: {lr: 1e-3, m: .99, on: no}}}"
    course.write("blocks/figures.yml", listed)
    course.blockbook("run")
    assert (
        course.root / "build/runs/r.json"
    ).read_text() == '{"lr": 0.001, "m": 0.99, "on": "no"}\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(
            (name, claim("另一个权重是 {}"))
            for name in """
                blocks/a.bindings.yml.txt blocks/a.bindings.YML blocks/a.Bindings.yml
                blocks/a.bindings blocks/a.bindings.txt blocks/a.yml blocks/a.bindings(1).yml
                blocks/ch1/a.bindings.yml blocks/history/a.bindings.yml a.bindings.yml claims.yml
                bindings/a.bindings.yml docs/notes/deep/er/a.bindings.yml src/demo/a.bindings.yaml
            """.split()
        ),
        ("a.bindings.yml.txt", claim("是 {}").encode("utf-16")),
        ("blocks/Figures.yml", "runs: {}"),
        ("blocks/ch1/more.figures.yml", "runs: {}"),
        ("figures.yml", "\ufefffigures: {}"),
        ("course.yml", "order: [a]"),
        ("blocks/order.yml", "order: [a]"),
        ("blocks/bibliography.yml.txt", "paper: {title: 论文}"),
        ("docs/bibliography.yml", "paper: {title: 论文}"),
    ],
    ids=lambda it: repr(it)[:40],
)
def test_a_file_that_is_misnamed_or_misplaced_is_an_error(bound, name, text):
    bound.write(name, text)
    [finding] = bound.findings()
    assert (finding["code"], finding["severity"], finding["file"]) == ("unreadable", "error", name)


@pytest.mark.parametrize(
    ("name", "text", "codes"),
    [
        ("blocks/a.bindings.yml~", "claims: []", ""),
        ("blocks/a.bindings.yml.bak", "claims: []", ""),
        ("blocks/._a.bindings.yml", "claims: []", ""),
        ("blocks copy/a.bindings.yml", "claims: []", ""),
        ("course.yml", "title: 别的工具的", ""),
        ("data/sweep.yml", "runs: 3", ""),
        ("blocks/notes.yml", "todo: []", "stray-file"),
    ],
)
def test_spare_copies_and_other_tools_files_are_no_error(bound, name, text, codes):
    bound.write(name, text)
    assert bound.codes() == codes.split()


@pytest.mark.parametrize(
    ("name", "text", "order", "codes"),
    [
        ("anything", claim("另一个权重是 {}"), "", "unknown-name"),
        ("weak-1", "reading: [a]", "", "unknown-name"),
        ("Week-1.json", "reading: [a]", "", "unknown-name"),
        ("week-2", "reading: [a]", "", "dormant"),
        ("weak-1", "reading: [a]", "weak-1", "dormant"),
        ("week-1", "", "weak-1", "unknown-name"),
        ("week-1", "", "weak-1, week-1", "dormant"),
        ("week-1", "", "week-2", "dormant"),
    ],
)
def test_a_misspelt_scope_is_told_from_an_awaited_one(bound, name, text, order, codes):
    bound.add(lesson("week-1"))
    bound.write(f"blocks/{name}.bindings.yml", text)
    bound.write("blocks/course.yml", f"order: [{order}]")
    assert bound.codes() == codes.split()
