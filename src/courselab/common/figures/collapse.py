"""What BYOL's and SimSiam's figures share: two branches, and the effect of taking a part away."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from courselab.common.figures import style
from courselab.common.figures.probes import baselines, comparison, score
from courselab.common.figures.style import BLUE, GREEN, RED, Drawing
from courselab.common.seeds import Run, Runs, column

LEFT, RIGHT = 1.15, 3.45
CURVES = {"loss": "训练损失", "spread": "离散度（0：输出全都相同）", "rank": "有效秩"}
ENDS = {"spread": ("离散度", 2), "rank": ("有效秩", 1)}  # a caption's word, and its digits


def two_branches(titles: tuple[str, str], right_color: str, loss: str) -> tuple[Figure, Axes]:
    """Both methods: a predictor on the left branch, and no gradient into the right one."""
    figure, ax = style.canvas(3.5)
    for x, title, view, color in zip((LEFT, RIGHT), titles, "ab", (BLUE, right_color), strict=True):
        style.label(ax, (x, 3.33), f"视图 {view}", fontsize=10)
        style.arrow(ax, (x, 3.2), (x, 2.92))
        style.box(ax, (x, 2.5), (1.36, 0.82), color=color)
        style.label(ax, (x, 2.64), title, fontsize=11)
        style.label(ax, (x, 2.34), "骨干网络 + 投影头")
    style.arrow(ax, (LEFT, 2.08), (LEFT, 1.68))
    style.box(ax, (LEFT, 1.48), (1.36, 0.38), "预测头", color=GREEN)
    style.arrow(ax, (LEFT, 1.28), (LEFT, 0.62))
    style.arrow(ax, (RIGHT, 2.08), (RIGHT, 0.62))
    style.label(ax, (LEFT + 0.1, 0.95), "预测 p", ha="left")
    style.label(ax, (RIGHT - 0.1, 0.95), "目标 z", ha="right")
    for y in (1.45, 1.52):
        ax.plot([RIGHT - 0.14, RIGHT + 0.14], [y - 0.04, y + 0.04], color=RED)
    style.label(ax, (RIGHT + 0.22, 1.48), "停止梯度", ha="left", color=RED)
    style.box(ax, (2.3, 0.4), (3.0, 0.42), loss, color=RED, fontsize=10)
    ax.plot([0.8, 0.15, 0.15], [0.4, 0.4, 2.5], color=RED, linestyle="--", linewidth=1.1)
    for y in (1.48, 2.5):
        style.arrow(ax, (0.15, y), (0.47, y), color=RED)
    style.label(ax, (0.45, 0.53), "梯度", color=RED)
    return figure, ax


def branch_table(target_weights: str) -> list[dict[str, str]]:
    """The diagram in words."""
    return [
        {"支路": "左：预测 p", "预测头": "有", "梯度": "传回", "权重": "按梯度更新"},
        {"支路": "右：目标 z", "预测头": "无", "梯度": "停止", "权重": target_weights},
    ]


def curves(groups: Mapping[str, Runs], names: Sequence[str]) -> Drawing:
    figure, axes = style.subplots(len(names), height=1.0 + 1.6 * len(names), sharex=True)
    for ax, name in zip(axes, names, strict=True):
        for i, (group, seeds) in enumerate(groups.items()):
            values = [run["loss"] if name == "loss" else run["curves"][name] for run in seeds]
            epochs = range(seeds[0]["epochs"] + 1)
            style.seed_curve(ax, epochs[-len(values[0]) :], values, label=group, **style.series(i))
        ax.set_title(CURVES[name])
    axes[-1].set(xlabel="轮", xticks=epochs[:: max(1, len(epochs) // 5)])
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    title, digits = ENDS[names[-1]]
    ends = "，".join(
        f"“{group}”是 {np.mean(column(runs, names[-1])):.{digits}f}"
        for group, runs in groups.items()
    )
    return {
        "figure": figure,
        "caption": f"训练 {epochs[-1]} 轮后的{title}：{ends}。色带是 {len(seeds)} 个种子的范围。",
        "table": [
            {
                "设置": group,
                "最后一轮的损失": style.mean_and_range([run["loss"][-1] for run in seeds], 3),
                "离散度": style.mean_and_range(column(seeds, "spread"), 3),
                "有效秩": style.mean_and_range(column(seeds, "rank")),
                "线性探针（%）": style.mean_and_range(column(seeds, "linear"), scale=100),
            }
            for group, seeds in groups.items()
        ],
    }


def ablation(*runs: Runs, labels: list[str], show: list[str]) -> Drawing:
    """The curves named in `show`, for each labelled run; the caption reads off the last."""
    return curves(dict(zip(labels, runs, strict=True)), show)


def outputs(*runs: Runs, labels: list[str]) -> Drawing:
    """The first seed's output vectors: collapse shows as rows that are all alike."""
    figure, axes = style.subplots(len(runs), height=0.4 + 1.35 * len(runs), sharex=True)
    for ax, name, seeds in zip(axes, labels, runs, strict=True):
        z = seeds[0]["outputs"]
        image = style.heat_map(
            ax, z, fmt=None, cmap=style.DIVERGING, vmin=-0.4, vmax=0.4, aspect="auto"
        )
        ax.set(title=name, ylabel=f"{len(z)} 张图")
    axes[-1].set_xlabel(f"输出的 {len(z[0])} 个维度")
    figure.colorbar(image, ax=axes, ticks=[-0.4, 0, 0.4], aspect=30).outline.set_visible(False)
    return {
        "figure": figure,
        "caption": "每一行是一张测试图的输出（已缩放到长度 1），数字 0 到 9 各两张。",
        "table": [
            {"设置": name, "离散度": round(run["spread"], 3), "有效秩": round(run["rank"], 1)}
            for name, (run, *_) in zip(labels, runs, strict=True)
        ],
    }


def scores(pixels: Run, random: Runs, *runs: Runs, labels: list[str]) -> Drawing:
    return comparison(
        dict(zip(labels, runs, strict=True)),
        baselines(pixels, random),
        f"骨干网络的特征，训练 {runs[0][0]['epochs']} 轮。{labels[0]} 的线性探针准确率是 "
        f"{score(runs[0], 'linear')}，随机编码器是 {score(random, 'linear')}。",
        keys=("linear", "shifted_knn"),
        colors=style.PALETTE,
    )
