"""DINO's two ways to collapse, and the targets that each leaves."""

import numpy as np

from courselab.common.figures import style
from courselab.common.figures.output_use import output_use
from courselab.common.seeds import Runs


def collapse(base: Runs, no_centring: Runs, no_sharpening: Runs) -> style.Drawing:
    groups = {"两者都用": base, "不做中心化": no_centring, "不做锐化": no_sharpening}
    return output_use(groups, "输出", height=5.2)


def targets(base: Runs, no_centring: Runs, no_sharpening: Runs) -> style.Drawing:
    groups = {"两者都用": base, "不做中心化": no_centring, "不做锐化": no_sharpening}
    figure, axes = style.subplots(3, height=5.6)
    table = []
    for ax, (name, runs) in zip(axes, groups.items(), strict=True):
        p = np.array(runs[0]["by_class"])
        image = style.heat_map(ax, p, fmt=None, vmin=0, vmax=0.5, aspect="auto")
        ax.set_yticks(range(0, len(p), 3))
        ax.set_yticklabels([str(digit) for digit in range(0, len(p), 3)])
        ax.set(title=name, ylabel="数字")
        table += [
            {"设置": name, "数字": c, "最大的输出": int(row.argmax()), "概率": round(row.max(), 3)}
            for c, row in enumerate(p)
        ]
    axes[-1].set_xlabel(f"教师的 {p.shape[1]} 个输出")
    figure.colorbar(image, ax=axes, location="bottom", extend="max", aspect=35, label="平均概率")
    return {
        "figure": figure,
        "caption": "取自第一个种子。每一行是一种数字的全部测试图的平均目标分布。",
        "table": table,
    }
