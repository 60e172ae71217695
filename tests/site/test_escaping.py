"""What a course's code and settings put into a figure, a panel or a listing is text."""

import json

from support.computing import add_code
from support.courses import CONFIG
from support.lessons import figure, lesson

SIGNS = "<x-x>&lt;"
EXPERIMENT = f"""\
def weights(note):
    return {{"{SIGNS}": 3}}
"""
DRAWING = f"""\
from matplotlib.figure import Figure


def bars(result, note):
    return [
        {{"figure": Figure(), "name": "name {SIGNS}", "table": [{{f"column {{note}}": it}}]}}
        for it in ("cell {SIGNS}", None)
    ]
"""


def test_names_values_and_labels_are_escaped(course):
    add_code(course, experiment=EXPERIMENT, drawing=DRAWING)
    given = {"params": {"note": SIGNS}}
    control = {"note": {"label": "label", "choices": {SIGNS: f"this {SIGNS}", "": f"that {SIGNS}"}}}
    bars = {"function": "demo.drawing.bars", "runs": ["weights"], "controls": control}
    calls = {
        "runs": {
            "weights": {"function": "demo.experiment.weights", "params": {"note": f"{SIGNS}!"}}
        },
        "figures": {"bars": bars | given},
    }
    claim = {"block": "a-1", "quote": "是 {}", "value": f"weights[{SIGNS}]"}
    course.write("mkdocs.yml", f"{CONFIG}      publish: all\n")
    course.write("blocks/figures.yml", json.dumps(calls))
    course.write("blocks/a.bindings.yml", json.dumps({"claims": [claim]}))
    included = "```python include=demo.experiment.weights\n```"
    course.add(lesson("a", "是 3。", figure("figure:bars"), included, title=f"title {SIGNS}"))
    course.built("--strict")

    page, claims = course.page("a"), course.html("course/claims.html")
    for selector, text in {
        ".bb-value code": SIGNS,
        ".bb-origin li": f"note='{SIGNS}!'",
        ".bb-source": SIGNS,
        ".bb-included": SIGNS,
        ".bb-setting": f"this {SIGNS}",
        "noscript .bb-setting": f"that {SIGNS}",
        ".bb-tables caption": f"name {SIGNS}",
        ".bb-tables th": f"column {SIGNS}",
        ".bb-tables td": f"cell {SIGNS}",
        ".bb-provenance dl": f"note={SIGNS}!",
    }.items():
        assert any(text in it.text for it in page.select(selector)), selector
    assert page.select(".bb-tables td")[-1].text == ""
    assert claims.find(id="lesson-a").text == f"title {SIGNS}"
    assert not page.find("x-x") and not claims.find("x-x")
