"""Pages share a rendered side bar, yet each has its own place in it."""

from urllib.parse import urljoin

from support.courses import CONFIG
from support.lessons import lesson

NAV = """\
nav:
  - 外: [a.md, f.md, 内: [b.md, deep/c.md]]
  - 旁: [a.md, d.md, course/blocks/one.md]
  - e.md
  - 锚: c.html#x
"""
OPEN_GROUPS = {
    "a": ["外", "旁"],
    "b": ["外", "内"],
    "deep/c": ["外", "内"],
    "c": [],
    "d": ["旁"],
    "e": [],
    "f": ["外"],
    "g": [],
    "deep/h": [],
    "course/blocks/one": ["I 章 I", "旁"],
    "course/blocks/two": ["I 章 I"],
    "course/blocks/three": ["II 章 II"],
}


def test_each_page_opens_its_own_groups_and_links_from_its_own_folder(course):
    course.add(lesson("one"), lesson("two"), lesson("three", chapter="II"))
    course.write("mkdocs.yml", CONFIG + NAV)
    for name in (it for it in OPEN_GROUPS if not it.startswith("course/")):
        course.write(f"docs/{name}.md", "# 页\n\n## x\n")
    course.built()
    targets = set()
    for name, groups in OPEN_GROUPS.items():
        bar = course.html(f"{name}.html").select_one(".bb-menu")
        assert [it.text for it in bar.select("details[open] > summary")] == groups, name
        targets.add(tuple(urljoin(f"/{name}.html", it["href"]) for it in bar.select("li > a")))
    [shared] = targets
    assert {"/deep/c.html", "/c.html#x"} <= {*shared}
