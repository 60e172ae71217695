"""Figures of the lesson on attention."""

from typing import Any

import numpy as np

from courselab.common.figures import style
from courselab.common.figures.style import Drawing


def lookup(example: dict[str, Any]) -> list[Drawing]:
    """The worked example, one operation a state."""
    weights, masked = example["weights"], example["masked_weights"]
    states = [
        ("点积 q·k", example["dots"], None, "query 与每个 key 做点积，越相似越大。"),
        ("缩放后", example["scores"], None, r"除以 $\sqrt d$，得到分数。"),
        ("权重", weights, example["output"], "softmax 把分数变成权重，再对 value 加权求和。"),
        ("遮住 k₁", masked, example["masked_output"], "遮住第一个 key，其余权重重新归一。"),
    ]
    drawings: list[Drawing] = []
    for title, values, output, caption in states:
        figure, ax = style.canvas(2.9)
        style.box(ax, (2.65, 2.62), (1.7, 0.36), f"q = {_vector(example['q'])}", color=style.ORANGE)
        for y, name in ((1.95, "key"), (1.4, title), (0.85, "value")):
            style.label(ax, (0.05, y), name, ha="left")
        rows = list(zip(example["k"], values, example["v"], strict=True))
        for x, (key, number, value) in zip((1.45, 2.65, 3.85), rows, strict=True):
            style.arrow(ax, (2.65 + (x - 2.65) / 2, 2.44), (x, 2.13))
            style.box(ax, (x, 1.95), (1.05, 0.34), _vector(key), color=style.BLUE)
            style.arrow(ax, (x, 1.78), (x, 1.55))
            text = f"{number:g}" if output is None else f"{number:.3f}"
            style.label(ax, (x, 1.42), text, fontsize=12)
            style.box(ax, (x, 0.85), (0.7, 0.34), f"{value:g}", color=style.GREEN)
            if output is not None and number > 0:
                style.arrow(ax, (x, 1.28), (x, 1.03))
                end = (2.65 + (x - 2.65) / 3, 0.42)
                style.arrow(ax, (x, 0.66), end, color=style.GREEN, linewidth=0.6 + 3 * number)
        result = "输出 ?" if output is None else f"输出 {output:.2f}"
        style.box(ax, (2.65, 0.22), (1.3, 0.34), result)
        table = [{"key": _vector(k), title: round(n, 3), "value": v} for k, n, v in rows]
        drawings.append({"figure": figure, "caption": caption, "table": table})
    return drawings


def _vector(values: list[float]) -> str:
    return "(" + ", ".join(f"{value:g}" for value in values) + ")"


def scaling(runs: list[dict[str, Any]]) -> Drawing:
    """The largest weight against d, with and without the square root."""
    figure, ax = style.subplots(height=2.8)
    widths, keys = runs[0]["d"], runs[0]["keys"]
    names = {"raw": "不缩放", "scaled": "缩放后"}
    curves = {name: np.array([run[key] for run in runs]) for key, name in names.items()}
    for i, (name, curve) in enumerate(curves.items()):
        style.seed_curve(ax, widths, curve, label=name, marker=style.MARKERS[i], **style.series(i))
    ax.axhline(1 / keys, color=style.MUTED, linestyle=":", linewidth=1, label="均匀分配")
    ax.set_xscale("log", base=2)
    ax.set_xticks(widths, map(str, widths))
    ax.set(xlabel="向量维数 d", ylabel="最大的那个权重", ylim=(0, 1.02))
    ax.legend(loc="center right")
    raw, scaled = (curve[:, -1].mean() for curve in curves.values())
    return {
        "figure": figure,
        "caption": f"随机的 query 面对 {keys} 个随机的 key。$d={widths[-1]}$ 时，最大权重平均为 "
        f"{raw:.2f}，缩放后是 {scaled:.2f}。色带是 {len(runs)} 个种子的范围。",
        "table": [
            {"维数 d": d} | {name: style.mean_and_range(c[:, i], 3) for name, c in curves.items()}
            for i, d in enumerate(widths)
        ],
    }


def heads(one: list[dict[str, Any]], two: list[dict[str, Any]]) -> Drawing:
    """Where each head looks, over the errors of one head and of two."""
    figure, axes = style.subplots(2, 2, height=4.5)
    maps = [*two[0]["weights"], *one[0]["weights"]]
    titles = ("两个头：第 1 个", "两个头：第 2 个", "只有一个头")
    for ax, weights, title in zip(axes.flat, maps, titles, strict=False):
        places = [str(i + 1) for i in range(len(weights))]
        style.heat_map(
            ax, weights, row_labels=places, column_labels=places, fmt=None, vmin=0, vmax=1
        )
        ax.set(title=title, xlabel="key 的位置", ylabel="query 的位置")
    errors = {"一个头": [run["error"] for run in one], "两个头": [run["error"] for run in two]}
    style.seed_dots(axes[1, 1], errors, digits=3, bars=True)
    axes[1, 1].set(title="均方误差", xlim=(-0.04, 0.6))
    single, double = (style.mean_and_range(values, 3) for values in errors.values())
    return {
        "figure": figure,
        "caption": f"取第一个种子在测试集上的平均，最深的颜色为 1。{len(one)} 个种子的"
        f"均方误差：一个头 {single}，两个头 {double}。",
        "table": [{"模型": k, "均方误差": style.mean_and_range(v, 4)} for k, v in errors.items()],
    }
