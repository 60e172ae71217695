"""How BYOL is wired. Its runs are drawn by `common.figures.collapse`."""

from courselab.common.figures import style
from courselab.common.figures.collapse import LEFT, RIGHT, branch_table, two_branches
from courselab.common.figures.style import ORANGE, PURPLE, Drawing


def diagram() -> Drawing:
    figure, ax = two_branches(("在线网络", "目标网络"), ORANGE, "损失 = 2 − 2 cos(p, z)")
    style.arrow(ax, (LEFT + 0.7, 2.5), (RIGHT - 0.7, 2.5), color=PURPLE)
    style.label(ax, (2.3, 2.65), "EMA", color=PURPLE)
    caption = "图中只画了 a 预测 b；交换两个视图再算一遍，两项相加。"
    return {"figure": figure, "caption": caption, "table": branch_table("按 EMA 跟随在线网络")}
