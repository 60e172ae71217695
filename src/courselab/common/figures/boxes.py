"""How the detection figures draw boxes: objects dashed and grey, predictions solid and coloured."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from courselab.common.figures import style

Box = Sequence[float]  # x1, y1, x2, y2


def frame(ax: Axes, width: float, height: float) -> None:
    """Make the axes an image's coordinates: y runs downwards."""
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=style.FAINT)


def draw_box(ax: Axes, box: Box, color: str, tint: float = 0.0, **patch: Any) -> None:
    x1, y1, x2, y2 = box
    look: dict[str, Any] = {"edgecolor": color, "facecolor": to_rgba(color, tint), "linewidth": 1.6}
    ax.add_patch(Rectangle((x1, y1), x2 - x1, y2 - y1, **look | patch))


def draw_object(ax: Axes, box: Box, name: str = "") -> None:
    draw_box(ax, box, style.MUTED, tint=0.12, linestyle="--", linewidth=1.1)
    style.label(ax, ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), name, fontsize=11)


def tag(ax: Axes, box: Box, text: str, *, below: bool = False, **look: Any) -> None:
    """Text just above a box, or just below it."""
    ax.annotate(
        text,
        ((box[0] + box[2]) / 2, box[3] if below else box[1]),
        xytext=(0, -3 if below else 2),
        textcoords="offset points",
        ha="center",
        va="top" if below else "bottom",
        fontsize=style.SMALL,
        **look,
    )
