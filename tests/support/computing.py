"""A small course with code: one run, one figure two imports away from a helper, one claim."""

import json
import re

import psutil

from support.lessons import figure, lesson

FIGURES = """\
runs:
  weights: {function: demo.experiment.weights, params: {p: 0.9}}
figures:
  bars: {function: demo.drawing.bars, runs: [weights], alt: 权重}
"""
EXPERIMENT = """\
from demo import method


def weights(p):
    return {"p": p, "weight": method.weight(p), "is_small": method.weight(p) < 0.5}
"""
METHOD = """\
from .constants import GAMMA


def weight(p):
    return (1 - p) ** GAMMA
"""
DRAWING = """\
from matplotlib.figure import Figure


def bars(result):
    figure = Figure(figsize=(3, 2))
    figure.subplots().bar(["权重"], [result["weight"]])
    return {"figure": figure, "caption": f"算得 {result['weight']:.4f}"}
"""


def add_code(course, **modules):
    given = {"__init__": "", "constants": "GAMMA = 2\n", "method": METHOD}
    for name, source in (given | {"experiment": EXPERIMENT, "drawing": DRAWING} | modules).items():
        course.write(f"src/demo/{name}.py", source)
    course.write("blocks/figures.yml", FIGURES)


def add_figure_lesson(course):
    course.add(lesson("focal", "概率 .9 的权重是 .01。", figure("figure:bars", "权重图")))


def computed_count(outcome):
    assert outcome.status == 0, outcome.text
    return int(re.search(r"(\d+) computed", outcome.out)[1])


def run(course, *names):
    return computed_count(course.blockbook("run", *names))


def result(course, name="weights"):
    return json.loads((course.root / f"build/runs/{name}.json").read_text(encoding="utf-8"))


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
