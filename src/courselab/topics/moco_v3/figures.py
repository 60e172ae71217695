"""MoCo v3's small ViT, with its patch projection frozen and learnt."""

import numpy as np

from courselab.common.figures import style
from courselab.common.figures.probes import comparison
from courselab.common.seeds import Run, Runs


def frozen_patches(frozen: Runs, learned: Runs, pixels: Run) -> style.Drawing:
    held, moved = (np.mean([run["patch_moved"] for run in runs]) for runs in (frozen, learned))
    return comparison(
        {"ViT，冻结投影": frozen, "ViT，学习投影": learned},
        {"未训练的 ViT": [run["untrained"] for run in frozen], "原始像素": [pixels]},
        f"各训练 {frozen[0]['epochs']} 轮。"
        f"按范数算，投影矩阵在冻结时改变了 {held:.0%}，学习时改变了 {moved:.0%}。",
    )
