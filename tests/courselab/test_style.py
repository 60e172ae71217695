import io
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgb

from courselab.common.figures import style


@pytest.fixture(autouse=True)
def restore_matplotlib():
    with plt.rc_context():
        yield
    plt.close("all")


def luminance(color):
    rgb = np.array(to_rgb(color))
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("color", style.PALETTE)
def test_colours_show_on_both_grounds(color):
    for ground in ("white", "#1e2129"):
        dark, light = sorted([luminance(color), luminance(ground)])
        assert (light + 0.05) / (dark + 0.05) > 2.4


def test_a_figure_too_wide_for_a_phone_is_refused():
    with pytest.raises(ValueError, match="phone"):
        style.subplots(width=6)


def test_seed_marks_show_the_mean_and_the_range():
    _, (top, bottom) = style.subplots(2)
    style.seed_curve(top, [0, 1], [[1, 2], [3, 8]])
    style.seed_dots(bottom, {"a": [1, 2, 6], "b": 5}, bars=True)
    assert top.lines[0].get_ydata().tolist() == [2, 5]
    assert set(top.collections[0].get_paths()[0].vertices[:, 1]) == {1, 2, 3, 8}
    assert [text.get_text() for text in bottom.texts] == ["3.0", "5.0"]
    assert style.mean_and_range([0.1, 0.2, 0.6], scale=100) == "30.0（10.0～60.0）"


def test_heat_map_text_contrasts_with_its_cell():
    _, ax = style.subplots()
    style.heat_map(ax, [[0, 1, np.nan]])
    assert [text.get_color() for text in ax.texts] == [style.ON_LIGHT, style.ON_DARK]


def test_an_image_grid_keeps_rows_and_columns_in_place():
    _, ax = style.subplots()
    style.image_grid(ax, np.arange(6).reshape(2, 3, 1, 1))
    assert ax.images[0].get_array()[::2, ::2].tolist() == [[0, 1, 2], [3, 4, 5]]


def test_notebooks_can_draw_chinese_and_subscripts():
    style.use_in_notebook()
    figure, ax = style.canvas(1)
    style.box(ax, (1, 0.5), (1, 0.4), "队列 k₁ k⁺ τ")
    style.arrow(ax, (1.5, 0.5), (3, 0.5))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        figure.savefig(io.BytesIO(), format="svg")
