# %% [markdown]
# # LAB 20：从代价矩阵到集合匹配
#
# 这个实验是按课文的描述重建的，不是原课程的代码。
# 我们用类别概率、框的 L1 距离和 IoU 亲手算出代价矩阵，穷举所有分配，再换成匈牙利算法。
# 预测都是直接写下的数，没有图像，也没有网络，所以它只是 DETR 里负责配对的那一小块。
#
# 对应的课文是[集合匹配](/course/blocks/set-matching.html)。
#
# ## 1. 两个预测，两个真值
#
# 类别依次是猫、狗、无对象。框写成（中心横坐标，中心纵坐标，宽，高），都已除以图像边长。

# %%
import matplotlib.pyplot as plt
import torch

from courselab.common.figures import style
from courselab.common.figures.boxes import draw_box, draw_object, frame, tag
from courselab.methods.boxes import Objects, corners, iou

style.use_in_notebook()
NAMES = ["猫", "狗", "无对象"]

probabilities = torch.tensor([[0.2, 0.7, 0.1], [0.6, 0.3, 0.1]])
boxes = torch.tensor([[0.65, 0.5, 0.2, 0.4], [0.3, 0.5, 0.2, 0.5]])
truth = Objects(
    boxes=torch.tensor([[0.3, 0.5, 0.2, 0.4], [0.7, 0.5, 0.2, 0.4]]),
    labels=torch.tensor([0, 1]),
)

figure, ax = style.subplots(height=2.8)
frame(ax, 1, 1)
for box, label in zip(corners(truth.boxes).tolist(), truth.labels, strict=True):
    draw_object(ax, box, NAMES[label])
for i, box in enumerate(corners(boxes).tolist()):
    draw_box(ax, box, style.BLUE)
    tag(ax, box, f"预测 {i + 1}")
plt.show()

# %% [markdown]
# ## 2. 算出代价
#
# 每个矩阵都是一行一个预测、一列一个真值。先手算右上角那一格，再运行。
#
# $$C=-p+5\,\mathrm{L1}-2\operatorname{IoU}$$

# %%
p = probabilities[:, truth.labels]
l1 = (boxes[:, None] - truth.boxes).abs().sum(-1)
overlap = iou(corners(boxes)[:, None], corners(truth.boxes))
cost = -p + 5 * l1 - 2 * overlap

for name, matrix in {"类别概率": p, "L1": l1, "IoU": overlap, "代价": cost}.items():
    print(name, matrix.numpy().round(2), sep="\n")

# %% [markdown]
# ## 3. 穷举 2! 种分配

# %%
from courselab.methods.assignment import all_assignments, exhaustive, total_cost
from courselab.topics.set_matching.figures import draw_matrix


def in_words(pairs, truth):
    return "，".join(f"预测 {i + 1} → {NAMES[truth.labels[j]]}" for i, j in pairs)


for pairs in all_assignments(*cost.shape):
    print(f"{in_words(pairs, truth)}：{total_cost(cost, pairs):.2f}")

figure, ax = style.subplots(height=2.2, width=3.2)
draw_matrix(ax, cost.tolist(), [NAMES[label] for label in truth.labels], exhaustive(cost))
plt.show()

# %% [markdown]
# ## 4. 对调标注的顺序
#
# `matching_cost` 就是第 2 节的那几行，只是接收 logit 而不是概率。
# 场景没有变，只有标注数组倒了过来：按下标配对的损失变了，先匹配再算的损失不变。
# （损失用的是交叉熵、L1 和 GIoU，数值与代价不同。）

# %%
from courselab.methods.set_matching import matching_cost, paired_loss

logits = probabilities.log()
swapped = Objects(truth.boxes.flip(0), truth.labels.flip(0))
by_index = [(j, j) for j in range(len(truth.labels))]

for name, objects in {"原顺序": truth, "对调后": swapped}.items():
    best = exhaustive(matching_cost(logits, boxes, objects, iou))
    print(f"{name}：{in_words(best, objects)}")
    print(f"  按下标配对的损失 {paired_loss(logits, boxes, objects, by_index):.3f}")
    print(f"  匹配之后的损失 {paired_loss(logits, boxes, objects, best):.3f}")

# %% [markdown]
# ## 5. 对象多了怎么办
#
# 在随机的代价矩阵上，以穷举为标准，数一数贪心和匈牙利算法各有几次找到了最优解。

# %%
from courselab.methods.assignment import greedy, hungarian

torch.manual_seed(0)
for size in (2, 3, 4, 5):
    optimal = {greedy: 0, hungarian: 0}
    for matrix in torch.rand(100, size, size, dtype=torch.float64):
        best = exhaustive(matrix)
        for solve in optimal:
            optimal[solve] += solve(matrix) == best
    print(f"{size} × {size}：贪心 {optimal[greedy]}/100，匈牙利 {optimal[hungarian]}/100")

# %% [markdown]
# 匈牙利算法的核心是下面这个函数。`owner` 记着每一列现在归哪一行，`price` 是各列的价格。
# 被争抢的列会涨价，使得算上价格后，每个主人占的都是自己最便宜的列。
# 于是让位的代价都不为负，可以用 Dijkstra 最短路算法：
# `waiting[k]` 是新来的一行通过一串让位到达第 `k` 列的最小已知代价。
# 每次取出最近的一列：它若空着，链就找到了；否则看看它的主人能挪去哪里。

# %%
import inspect

from courselab.methods.assignment import cheapest_chain

print(inspect.getsource(cheapest_chain))

# %% [markdown]
# ## 6. 让槽位自己学
#
# 四个槽位就是四组可训练的参数。每一步随机打乱第 1 节的两条标注，比较两种配对规则最后学到什么。

# %%
from courselab.methods.set_matching import set_loss
from courselab.methods.training import Objective, cosine, train


def index_loss(logits, boxes, objects):
    return paired_loss(logits, boxes, objects, by_index)


def learn(loss, slots=4, steps=300, seed=0):
    torch.manual_seed(seed)
    logits = torch.zeros(slots, len(NAMES), requires_grad=True)
    raw = (0.5 * torch.randn(slots, 4)).requires_grad_()

    def shuffled_loss(order):
        return loss(logits, raw.sigmoid(), Objects(truth.boxes[order], truth.labels[order]))

    optimizer = torch.optim.Adam([logits, raw], lr=0.05)
    orders = (torch.randperm(len(truth.labels)) for _ in range(steps))
    train(orders, Objective(shuffled_loss, optimizer, cosine(steps)))
    return logits.detach().softmax(-1), raw.detach().sigmoid()


for name, loss in {"按下标": index_loss, "匹配": set_loss}.items():
    print(name)
    for i, (chances, box) in enumerate(zip(*learn(loss), strict=True)):
        print(f"  槽位 {i + 1}：{NAMES[chances.argmax()]} {chances.max():.2f}，中心 x {box[0]:.2f}")

# %% [markdown]
# 按下标配对时，前两个槽位一会儿被要求当猫，一会儿被要求当狗，类别概率只能停在一半上下。
# 框即使各自停在一个对象上，也有大约一半的步数被判为放错了地方。
# 用匹配，分工一旦形成就稳定下来。
#
# ## 动手试试
#
# 1. 在第 1 节把两个预测的类别概率对调，让类别和位置给出相反的意见。哪一方赢了？
#    把第 2 节的 5 和 2 同时缩小到多少，分配才会翻转？
# 2. 给 `probabilities` 和 `boxes` 各添一行，几乎照抄预测 1。现在有几种分配？谁落选了？
# 3. 把两个预测框都挪到不与任何真值相交的地方。IoU 矩阵还能提供信息吗？
#    从 `courselab.methods.boxes` 导入 `giou` 换上，再看一次。
# 4. 用 `learn(set_loss, slots=1)` 只留一个槽位。它学到了哪个对象？另一个对象还对损失有贡献吗？
#    由此说说槽位的数目该怎样定。
#
# <details>
# <summary>第 1 题的提示</summary>
#
# 位置赢了，分配不变。类别让对角的分配便宜 0.8，位置却让交叉的分配便宜 6.3；
# 把 5 和 2 都缩小到原来的八分之一，类别才刚好占上风。
#
# </details>
#
# <details>
# <summary>第 2 题的提示</summary>
#
# 猫有三个预测可挑，狗再从剩下的两个里挑，共 6 种。
# 两个几乎相同的预测里，代价稍高的那个落选，训练时会被推向“无对象”。
#
# </details>
#
# <details>
# <summary>第 3 题的提示</summary>
#
# IoU 全是 0，分不出远近，位置的信息只剩 L1。GIoU 都是负数，但离得近的一对更大，仍然能比较。
#
# </details>
#
# <details>
# <summary>第 4 题的提示</summary>
#
# 它只学到其中一个对象。另一个没有配上任何槽位，对损失毫无贡献，漏掉它也不受罚。
# 所以槽位要多于一张图里可能出现的对象数。
#
# </details>
