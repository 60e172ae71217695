"""A figure's file depends on what it shows, and not on the last bit of its layout."""

import re

from support.computing import add_code, run

DRAWING = """\
from matplotlib.figure import Figure


def lines(noise):
    figure = Figure(figsize=(3, 2))
    for left in (0.1, 0.1 + noise, 0.6):
        figure.add_axes((left + noise, 0.2, 0.3, 0.7)).plot([0, 1])
    return figure
"""
FIGURES = """\
figures:
  clean: {function: demo.drawing.lines, params: {noise: 0.0}}
  noisy: {function: demo.drawing.lines, params: {noise: 1.0e-13}}
"""


def test_rounding_noise_changes_no_byte_and_every_clip_is_still_defined(course):
    add_code(course, drawing=DRAWING)
    course.write("blocks/figures.yml", FIGURES)
    run(course)
    clean, noisy = (it.read_text("utf-8") for it in course.root.glob("build/figures/*.svg"))
    defined = re.findall(r'<clipPath id="(\w+)"', clean)
    assert len(defined) == 2 and {*re.findall(r"url\(#(\w+)\)", clean)} == {*defined}
    assert clean == noisy
