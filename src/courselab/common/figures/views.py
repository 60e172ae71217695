"""Digits beside their augmented views."""

import numpy as np
from numpy.typing import ArrayLike

from courselab.common.figures import style
from courselab.common.figures.style import Drawing


def view_grid(rows: ArrayLike, labels: list[str], caption: str) -> Drawing:
    """A row of images for each label, and a column for each digit."""
    images = np.array(rows, dtype=float)  # (rows, columns, H, W), from 0 to 255
    figure, ax = style.subplots(height=0.15 + 3.9 * len(images) / images.shape[1])
    style.image_grid(ax, list(images), row_labels=labels)
    table = [
        {"列": n + 1}
        | {f"平均灰度，{name}": round(grey, 1) for name, grey in zip(labels, column, strict=True)}
        for n, column in enumerate(images.mean(axis=(2, 3)).T.tolist())
    ]
    return {"figure": figure, "caption": caption, "table": table}
