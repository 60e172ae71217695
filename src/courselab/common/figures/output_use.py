"""The figure that shows SwAV's and DINO's collapse: how many outputs are in use."""

from collections.abc import Mapping
from statistics import fmean

from matplotlib.axes import Axes

from courselab.common.figures import style
from courselab.common.figures.style import BANDS
from courselab.common.seeds import Runs

USE = {"overall": "全体图像合起来", "per_image": "单张图像"}


def output_use(groups: Mapping[str, Runs], unit: str, height: float) -> style.Drawing:
    """How many outputs one image uses, and how many all images use."""
    figure, axes = style.subplots(len(groups), height=height, sharex=True)
    for ax, (name, runs) in zip(axes, groups.items(), strict=True):
        use_curves(ax, runs)
        ax.set(title=name, ylabel=f"有效{unit}数")
    axes[-1].set_xlabel("轮")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    final = {
        name: [[run["curves"][key][-1] for run in runs] for key in USE]
        for name, runs in groups.items()
    }
    table = [
        {
            "设置": name,
            "轮数": runs[0]["epochs"],
            **dict(zip(USE.values(), map(style.mean_and_range, final[name]), strict=True)),
            "最后的损失": style.mean_and_range([run["loss"][-1] for run in runs], 3),
        }
        for name, runs in groups.items()
    ]
    ends = "；".join(
        f"{name}：全体 {fmean(a):.1f} 个，单张 {fmean(b):.1f} 个" for name, (a, b) in final.items()
    )
    caption = f"训练结束时，{ends}。{BANDS}"
    return {"figure": figure, "caption": caption, "table": table}


def use_curves(ax: Axes, runs: Runs) -> None:
    for index, (key, label) in enumerate(USE.items()):
        curves = [run["curves"][key] for run in runs]
        style.seed_curve(ax, range(len(curves[0])), curves, label=label, **style.series(index))
    ax.set_yscale("log", base=2)
    ax.set_yticks([1, 4, 16, 64], ["1", "4", "16", "64"])
    ax.set_ylim(0.75, 85)
    ax.grid(axis="y")
