"""A small course that uses every part of the site, awkward cases included."""

from support.computing import FIGURES, add_code
from support.courses import CONFIG
from support.lessons import HOST, figure, lesson

HOSTILE = '<img src=x onerror="alert(1)">'
_STEPS = """\
from matplotlib.figure import Figure


def steps():
    states = []
    captions = "入队。", "比较：" + "很长的说明，" * 30, "最旧的键被逐出。"
    for number, caption in enumerate(captions):
        figure = Figure(figsize=(4.6, 2))
        figure.text(0.1, 0.5, f"槽位{'甲乙丙'[number]}")
        states.append({"figure": figure, "caption": caption, "table": [{"存活步数": number}]})
    return states
"""
_LAB = """\
# %% [markdown]
# # LAB 07：亲手试
#
# 先读课文。
#
# ## 改一改

# %%
print("印出", 6 * 7, "wide " * 60)
"""
_CLAIMS = """\
claims:
  - {block: focal-1, quote: "p={}", value: weights.p}
  - {block: focal-1, quote: "权重是 {}", value: weights.weight}
labs: [lab07]
sources: [paper]
"""
_SUM = "+".join(f"x_{{{index}}}" for index in range(40))


def _related(scope, index, **fields):
    return {"id": f"{scope}-{index}", "url": f"{HOST}/{scope}.html#{scope}-{index}", **fields}


def _queue():
    document = lesson(
        "queue",
        "动量编码器给出正例 k⁺，温度是 $\\tau_0$。ＥＭＡ 让它变得很慢。",
        "见[权重那一段](focal.html#focal-1)、[那一课](focal.html)和[那张图](focal.html#focal-2)。",
        "## 先进先出",
        figure("figure:steps", "一步一步看"),
        "<details>\n<summary>答案</summary>\n\n折起来的解答。\n\n</details>",
        "```python\nqueue = keys[-4:]  # <newest>\n```",
        *(f"第 {number} 段填充。" + "它让这一页长到需要滚动。" * 6 for number in range(25)),
        "## 结尾",
        "队列的最后一句。",
        title="负例从哪里来",
    )
    blocks = document["blocks"]
    blocks[2]["prerequisites"] = [_related("queue", 0, role="section-title"), _related("focal", 1)]
    blocks[3]["prerequisites"] = [_related("focal", 1), _related("absent", 1)]
    blocks[8]["relatedBlocks"] = [_related("queue", 7)]
    blocks[-2]["relatedBlocks"] = [_related("queue", 4, relation="figure-and-explanation")]
    blocks[-1]["prerequisites"] = [_related("queue", 1, role="problem-context")]
    blocks[-1]["relatedBlocks"] = [_related("queue", 6)]
    return document


def _awkward():
    return lesson(
        "第 一课",
        f"很长的行内公式（${_SUM}$），以及 https://example.org/{'long' * 40} 和 `{'name' * 40}`。",
        f"$$\n{_SUM}\n$$",
        "|" + " 很宽的一列 |" * 12 + "\n|" + "---|" * 12 + "\n|" + " 1 |" * 12,
        "```text\ngraph LR; " + "A-->B; " * 40 + "\n```",
        "".join(f"{'字' * number}$x_{{{number}}}$，" for number in range(1, 30)),
        "$$\n\\begin{aligned}a+b+c&=\\boxed{\\hat y}\\\\d&=\\cancel{x}+\\overline{AB}+\\vec v"
        "\\end{aligned}\n$$",
        figure("/absent.webp", "没有原图", labels=["旧队列", "<EMA>"]),
        "## 继续阅读与实验",
        title=HOSTILE.replace("<", "\\<"),
        chapter="II",
        unit="awkward",
    )


def write_showcase(course):
    add_code(course, stepping=_STEPS)
    settings = "      publish: all\nrepo_url: https://github.com/example/course\n"
    course.write("mkdocs.yml", CONFIG + settings)
    course.write("blocks/figures.yml", FIGURES + "  steps: {function: demo.stepping.steps}\n")
    focal = lesson(
        "focal",
        "取 $p=.9$，权重是 .01，很小。",
        figure("figure:bars", "权重图"),
        "这一段也提到先进先出，还有 the map 和 shape。",
        "AP 是一块面积。",
        title="难例与队列",
    )
    course.add(_queue(), focal, _awkward())
    course.write("blocks/course.yml", "order: [queue, focal]")
    course.write("blocks/focal.bindings.yml", _CLAIMS)
    course.write("blocks/bibliography.yml", "paper: {title: Dense Object Detection}")
    course.write("docs/labs/lab07.py", _LAB)
    course.write("docs/index.md", "# 首页\n\n欢迎来到试验课。\n\n<!-- blockbook:map -->\n")
    course.write("docs/notes.md", "# Notes\n\nWritten by hand.\n\n## Deploying\n\nCopy a folder.\n")
    return course
