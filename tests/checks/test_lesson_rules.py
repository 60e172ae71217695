"""Each rule of the format: one defect, the code that it earns, and near misses that pass."""

import pytest

from support.lessons import HOST, alias, figure, lesson, sha


def put(*path, value):
    def edit(document):
        *parents, last = path
        for step in parents:
            document = document[step]
        document[last] = value

    return edit


def drop(*path):
    def edit(document):
        *parents, last = path
        for step in parents:
            document = document[step]
        del document[last]

    return edit


def aliases(make):
    return lambda document: document.update(aliases=make(document["blocks"]))


def related(block_id, url, **fields):
    link = {"id": block_id, "url": url, "role": "problem-context", **fields}
    return put("blocks", 1, "prerequisites", value=[link])


def rescoped(scope):
    return lambda document: document.update(lesson(scope))


def only_scope(scope):
    return lambda document: [block.update(scope=scope) for block in document["blocks"]]


def ring(document):
    document["blocks"][0]["previousBlock"] = "a-2"
    document["blocks"][2]["nextBlock"] = "a-0"


def second_page(restart):
    def edit(document):
        page = {"id": "second", "title": "第二页", "number": 2}
        document["pages"].append(document["pages"][0] | page)
        document["blocks"][2]["page"] = page
        if restart:
            document["blocks"][1]["nextBlock"] = document["blocks"][2]["previousBlock"] = None

    return edit


def renamed_last(block_id):
    def edit(document):
        document["blocks"][2].update(id=block_id, url=f"{document['url']}#{block_id}")
        document["blocks"][1]["nextBlock"] = block_id

    return edit


def dead(block_id):
    return {"id": block_id, "sha256": sha(block_id + "!")}


DEFECTS = {
    "version 3": (put("version", value=3), "version"),
    "version as text": (put("version", value="2"), "version"),
    "version as a fraction": (put("version", value=2.0), "version"),
    "no content": (drop("blocks", 1, "content"), "field"),
    "no aliases": (drop("aliases"), "field"),
    "no blocks": (put("blocks", value=[]), "field"),
    "number as text": (put("pages", 0, "number", value="1"), "field"),
    "unit as text in a block": (put("blocks", 1, "unit", value="x"), "field"),
    "figure without its fields": (put("blocks", 1, "type", value="figure"), "field"),
    "edited content": (put("blocks", 1, "content", value="改过了。"), "hash"),
    "normalised content": (put("blocks", 1, "content", value="第一段｡"), "hash"),
    "scope that climbs": (only_scope("../x"), "unsafe-name"),
    "scope that Windows reserves": (rescoped("nul"), "unsafe-name"),
    "id with markup": (renamed_last("<script>"), "unsafe-name"),
    "two scopes": (put("blocks", 1, "scope", value="b"), "mixed-scope"),
    "id twice": (renamed_last("a-0"), "duplicate-id"),
    "block url": (put("blocks", 1, "url", value=f"{HOST}/a.html#a-2"), "block-url"),
    "chain cut on one side": (put("blocks", 1, "nextBlock", value=None), "chain"),
    "chain into nothing": (put("blocks", 2, "nextBlock", value="x"), "chain"),
    "chain in a ring": (ring, "chain"),
    "chain out of order": (lambda it: it["blocks"].reverse(), "chain-order"),
    "page not listed": (put("blocks", 1, "page", "id", value="x"), "page"),
    "page title": (put("blocks", 1, "page", "title", value="x"), "page"),
    "page number": (put("blocks", 1, "page", "number", value=2), "page"),
    "page unit": (put("pages", 0, "unitId", value="x"), "page"),
    "page unit title": (put("pages", 0, "unit", value="x"), "page"),
    "page chapter": (put("pages", 0, "chapter", value="II"), "page"),
    "scope is not the stem": (only_scope("b"), "scope-url"),
    "listed formula": (put("blocks", 1, "formulas", value=[{"latex": "x"}]), "formula-list"),
    "alias into nothing": (aliases(lambda b: [alias("old", dead("x"))]), "alias-target"),
    "alias hash": (aliases(lambda b: [alias("old", b[1], afterSHA256="0")]), "alias-stale"),
    "alias page": (aliases(lambda b: [alias("old", b[1], page="x")]), "alias-stale"),
    "move that changes": (
        aliases(lambda b: [alias("a-1", b[1], "move", beforeSHA256="0")]),
        "alias-move",
    ),
    "rewrite that does not": (
        aliases(lambda b: [alias("a-1", b[1], "rewrite", beforeSHA256=b[1]["sha256"])]),
        "alias-rewrite",
    ),
    "loop of live ids": (aliases(lambda b: [alias("a-1", b[2]), alias("a-2", b[1])]), "alias-loop"),
    "loop of old ids": (
        aliases(lambda b: [alias("x", dead("y")), alias("y", dead("x"))]),
        "alias-loop alias-target",
    ),
    "relationship url": (related("a-0", "#a-2"), "relationship-url"),
    "relationship into nothing": (related("x", "#x"), "relationship-target"),
    "relationship elsewhere": (related("x", "absent.html#x"), "absent-lesson"),
    "unknown role": (related("a-0", "#a-0", role="hint"), "unknown-value"),
    "unknown type": (put("blocks", 1, "type", value="quiz"), "unknown-value"),
    "unknown operation": (aliases(lambda b: [alias("old", b[1], "fuse")]), "unknown-value"),
    "unknown field": (put("blocks", 1, "page", "colour", value=1), "unknown-field"),
    "huge block": (put("blocks", 1, "content", value="长" * 100_001), "limit"),
    "too many blocks": (put("blocks", value=[{}] * 10_001), "limit"),
}
NEAR_MISSES = {
    "Chinese scope with a space": rescoped("第 一课"),
    "opaque id": renamed_last("任意.id_1"),
    "chain through two pages": second_page(restart=False),
    "chain restarting on a page": second_page(restart=True),
    "earlier aliases are history": aliases(
        lambda b: [alias("a-1", b[1], "rewrite", afterSHA256="0"), alias("a-1", b[1], "rewrite")]
    ),
    "deletion": aliases(lambda b: [alias("old", None, "delete")]),
    "alias through an alias": aliases(lambda b: [alias("x", dead("y")), alias("y", b[1])]),
    "split, merged again": aliases(lambda b: [alias("a-1", dead("y"), "split"), alias("y", b[1])]),
    "one id split in two": aliases(lambda b: [alias("x", it, "split") for it in b[1:]]),
    "relationship to itself": related("a-1", f"{HOST}/a.html#a-1"),
    "no optional field": drop("blocks", 1, "formulas"),
}


@pytest.mark.parametrize(("edit", "codes"), DEFECTS.values(), ids=DEFECTS)
def test_a_defect_earns_its_code(course, edit, codes):
    document = lesson("a")
    edit(document)
    course.add(document, name="a")
    assert course.codes() == codes.split()


@pytest.mark.parametrize("edit", NEAR_MISSES.values(), ids=NEAR_MISSES)
def test_a_near_miss_passes_in_silence(course, edit):
    document = lesson("a")
    edit(document)
    course.add(document)
    outcome = course.blockbook("check", "--strict")
    assert (outcome.status, outcome.text) == (0, "")


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("[x](absent.html)", "dead-link"),
        ("[x](b.html#absent)", "dead-link"),
        ("[x](/#/slides/17)", "dead-link"),
        ("[x](../../../secret.txt)", "dead-link"),
        ("[x](b.html#b-1) [y](b.md) [z](/course/blocks/b) [w](#a-0) [v](/) [u](#课-a)", ""),
        ("[x](https://example.org/)", ""),
        ("`[x](absent.html)`", ""),
        ("![x](absent.png)", "missing-image"),
        ('<img src="/absent.png">', "missing-image"),
        ("![x](https://example.org/x.png)", "remote-image"),
        (figure("/absent.webp"), "missing-image"),
        (figure("figure:absent"), "unknown-name"),
        (figure("here.png") | {"content": "别的"}, "figure-text"),
        (figure("here.png"), ""),
        (r"$\nonsense$", "math"),
        ("价格是 $5 或 $10", ""),
        ("```python include=os.system\n```", "function"),
        (">" * 500 + " 深", "limit"),
        ("- " * 500 + "深", "limit"),
    ],
)
def test_what_a_block_shows(course, text, codes):
    course.add(lesson("a", text), lesson("b"))
    course.write("blocks/here.png", b"")
    course.write("secret.txt", "x")
    assert course.codes() == codes.split()


def test_ids_resolve_through_the_whole_course(course):
    first, second = lesson("a"), lesson("b")
    second["aliases"] = [alias("old", second["blocks"][1])]
    first["aliases"] = [alias("older", dead("old"))]
    related("old", "b.html#old")(first)
    course.add(first, second)
    assert course.codes() == []


def test_two_files_with_one_scope_or_one_id(course):
    course.add(lesson("a"), lesson("A"))
    assert course.codes() == ["duplicate-scope"]
    copy = lesson("b")
    renamed_last("a-1")(copy)
    course.add(copy, name="A")
    assert course.codes() == ["duplicate-id"]


def test_two_titles_for_one_chapter(course):
    other = lesson("b")
    for block in other["blocks"]:
        block["chapter"]["title"] = "别的标题"
    course.add(lesson("a"), other)
    assert course.codes() == ["title-conflict"]


def test_an_empty_folder_is_an_error(course):
    assert course.codes() == ["no-lessons"]


def test_every_fault_is_reported_in_one_run_and_none_is_invented(course):
    mistyped = lesson("a", "一。", "二。", "[x](absent.html) [y](cut.html#cut-1)")
    mistyped["blocks"][1]["content"] = 5
    mistyped["blocks"][2]["sha256"] = "0"
    mistyped["aliases"] = [alias("old", mistyped["blocks"][1]), alias("older", dead("x"))]
    course.add(mistyped, lesson("cut"))
    cut = course.blocks / "cut.json"
    cut.write_bytes(cut.read_bytes()[:-100].rpartition(b"\n")[0])
    found = [(it["code"], it["pointer"]) for it in course.findings()]
    assert found == [
        ("alias-target", "/aliases/1/targetId"),
        ("field", "/blocks/1/content"),
        ("hash", "/blocks/2/sha256"),
        ("dead-link", "/blocks/3/content"),
        ("syntax", ""),
    ]


@pytest.mark.parametrize(
    ("inside", "codes"),
    [
        ('<a href="https://example.org/"><text>on</text></a>', ""),
        ("<script>alert(1)</script>", "missing-image"),
        ('<a href=" java&#9;script:alert(1)"/>', "missing-image"),
        ('<set attributeName="href" to="javascript:alert(1)"/>', "missing-image"),
        ('<g onclick="alert(1)"/>', "missing-image"),
        ("<unclosed>", "missing-image"),
    ],
)
def test_an_svg_that_could_run_a_script_is_not_published(course, inside, codes):
    course.add(lesson("a", "![图](a.svg)"))
    course.write("blocks/a.svg", f'<svg xmlns="http://www.w3.org/2000/svg">{inside}</svg>')
    assert course.codes() == codes.split()


@pytest.mark.parametrize(("name", "codes"), [("a.pdf", []), ("a.htm", ["dead-link"])])
def test_a_download_may_lie_beside_the_lessons_but_no_page(course, name, codes):
    course.add(lesson("b", f"[下载]({name})"))
    course.write(f"blocks/{name}", "x")
    assert course.codes() == codes


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.binding.yml", "unreadable"),
        ("new.md", "unpublished"),
        ("ch1/b.json", "unpublished"),
        ("course.yml", "dormant"),
    ],
)
def test_what_is_passed_over_is_said(course, name, code):
    course.add(lesson("a"))
    course.write(f"blocks/{name}", "order: [a, misspelt]")
    assert course.codes() == [code]


def test_link_definitions_count_in_a_quotation_but_not_in_a_fence(course):
    fenced = "- 例\n  ```\n  [code]: absent.html\n  ```"
    course.add(lesson("a", "[code]", fenced), lesson("b", "[quoted]", "> [quoted]: absent.html"))
    assert [finding["block"] for finding in course.findings()] == ["b-1"]
