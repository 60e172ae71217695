# %% [markdown]
# # LAB 07：亲手走一步 MoCo，再训练 15 轮
#
# 这个实验先把 MoCo 的一步拆开，逐行检查谁变了、谁没变，再把这一步重复几百次，看看学到了什么。
# 它是按课文的描述重建的，不是原课程的代码。用笔记本电脑的 CPU 就能运行。
#
# 动手之前，请先读[队列与动量](/course/blocks/moco-queue-momentum.html)和
# [MoCo 的一步](/course/blocks/moco-step.html)。

# %%
import matplotlib.pyplot as plt
import torch
from torch import nn
from torch.nn import functional as F
from torch.nn.utils import parameters_to_vector

from courselab.common import protocol
from courselab.common.digits import load_digits
from courselab.common.figures import style
from courselab.methods.augment import Augment
from courselab.methods.encoders import conv_backbone, mlp
from courselab.methods.evaluation import embed
from courselab.methods.infonce import info_nce
from courselab.methods.moco import MoCo

style.use_in_notebook()
torch.manual_seed(0)
data = load_digits()
images = data.train_images
augment = Augment()

# %% [markdown]
# ## 1. 两个视图
#
# 训练集是 4000 张 16×16 的 MNIST 数字。一张图在训练集里的下标，就是它的**源图 ID**。
# 标签只在最后评价时才用。

# %%
sample = images[:8]
rows = [x[:, 0] for x in (sample, augment(sample), augment(sample))]
figure, ax = style.subplots(height=1.7)
style.image_grid(ax, rows, row_labels=["原图", "视图 a", "视图 b"], vmax=1)
plt.show()

# %% [markdown]
# ## 2. 把一步拆开
#
# 先用一个很小的模型：每批 2 张图，队列存 4 条 key。`ema_first=True` 表示在计算 key 之前做 EMA，
# 这是本实验的顺序；论文的 Algorithm 1 把 EMA 放在梯度更新之后。
#
# 队列起初是随机向量，源图 ID 记作 −1。先正常地走两步，把它们换成真的 key。

# %%
encoder = nn.Sequential(conv_backbone(norm="group"), mlp(128, 8))
tiny = MoCo(encoder, augment, dim=8, queue_size=4, m=0.9, ema_first=True)
optimizer = torch.optim.SGD(tiny.query.parameters(), lr=0.01)

print("开始时：", tiny.queue.ids.tolist())
for step, ids in enumerate(torch.tensor([[21, 34], [57, 40]])):
    optimizer.zero_grad()
    tiny.loss(images[ids], ids).backward()
    optimizer.step()
    tiny.after_step(step)
    print(f"第 {step + 1} 步后：", tiny.queue.ids.tolist())

# %% [markdown]
# 第 3 步我们自己来写。下面的 `report` 会说出：从上次调用到现在，三样状态里哪些变了。
# **运行每一格之前，先猜它会打印什么。**


# %%
def snapshot():
    return {
        "query 编码器": parameters_to_vector(tiny.query.parameters()),
        "key 编码器": parameters_to_vector(tiny.key.parameters()),
        "队列": tiny.queue.keys.clone(),
    }


last = snapshot()


def report(action):
    now = snapshot()
    changed = [name for name in now if not now[name].equal(last[name])]
    print(f"{action}改变了：{'、'.join(changed) or '（无）'}")
    last.update(now)


# %% [markdown]
# **视图、EMA、编码。** 这一批里，57 号图刚刚出现过；90 号图是新的，但和队列里的 40 号一样是数字 0。

# %%
ids = torch.tensor([57, 90])
a, b = augment(images[ids]), augment(images[ids])

tiny.follow()
report("EMA ")

q = tiny.query(a)
with torch.no_grad():
    k = F.normalize(tiny.key(b), dim=1)
report("编码")

# %% [markdown]
# **比较。** 每个 query 有 5 个候选：自己的正例，加上旧队列里的 4 条 key。
# 哪一格的概率会恰好是 0？

# %%
logits = tiny.compare(q, k, ids)
figure, ax = style.subplots(height=2.0)
style.heat_map(
    ax,
    logits.detach().softmax(dim=1),
    row_labels=[f"q #{i}" for i in ids.tolist()],
    column_labels=["正例", *(f"#{i}" for i in tiny.queue.ids.tolist())],
)
ax.set_title("各候选的概率")
plt.show()

# %% [markdown]
# 57 号图的旧 key 对它自己被屏蔽了，对 90 号图却仍是负例。40 号图与 90 号图同类，但不同源，
# 所以没有被屏蔽。
#
# **损失与梯度更新。** $L=-\ln p^+$，对这一批取平均。

# %%
optimizer.zero_grad()
info_nce(logits).backward()
for name, network in [("query", tiny.query), ("key", tiny.key)]:
    has_gradient = any(p.grad is not None for p in network.parameters())
    print(f"{name} 编码器有梯度：{has_gradient}")
report("反向传播")

optimizer.step()
report("优化器")

# %% [markdown]
# **入队。** 进去的是刚才算好的 `k`，留下的旧 key 不重算。

# %%
staying = tiny.queue.keys[2:].clone()
print("入队前：", tiny.queue.ids.tolist())
tiny.queue.push(k, ids)
print("入队后：", tiny.queue.ids.tolist())
report("入队")
print("留下的 key 原封不动：", tiny.queue.keys[:2].equal(staying))

# %% [markdown]
# ## 3. 训练 15 轮
#
# 换成正常的大小：每批 128 张，队列长 1024。`protocol.pretrain` 做的就是上面那个循环，
# 外加按余弦曲线衰减的学习率。


# %%
def run(epochs=protocol.EPOCHS, seed=0, augment=augment, **settings):
    torch.manual_seed(seed)
    backbone = conv_backbone()
    encoder = nn.Sequential(backbone, mlp(128, 128, 64))
    model = MoCo(encoder, augment, dim=64, **{"ema_first": True, **settings})
    history = protocol.pretrain(
        model.loss,
        protocol.sgd(encoder.parameters(), lr=0.03),
        after_step=model.after_step,
        epochs=epochs,
    )
    return backbone, history["loss"]


backbone, losses = run(queue_size=1024, m=0.99, tau=0.2)

figure, ax = style.subplots(height=2.4)
ax.plot(range(1, len(losses) + 1), losses, marker="o")
ax.set(xlabel="轮", title="训练损失", xticks=range(1, len(losses) + 1, 2))
plt.show()

# %% [markdown]
# ## 4. 学到了什么？
#
# 冻结骨干网络，与两条基线比较。四列依次是：线性探针、只用 100 个标签的线性探针、
# 原图上的 kNN、扰动图上的 kNN。有没有哪一列是原始像素最好？

# %%
results = {
    "MoCo": protocol.evaluate(backbone),
    "随机编码器": protocol.random_baseline(seed=0),
    "原始像素": protocol.pixel_baseline(),
}
figure, ax = style.subplots(height=2.2)
style.heat_map(
    ax,
    [list(scores.values()) for scores in results.values()],
    row_labels=list(results),
    column_labels=["线性探针", "100 标签", "kNN 原图", "kNN 扰动"],
    fmt="{:.1%}",
    aspect="auto",
)
plt.show()

# %% [markdown]
# 再直接看一看：取数字 0 到 9 的测试图各一张，扰动之后，分别按像素和按学到的特征，
# 在训练集里找最像的一张。十张图分不出高下，要看的是两种办法各自把什么认成了什么。

# %%
queries = protocol.shifted(data.test_images)[:10]


def nearest(network):
    known, asked = (F.normalize(embed(network, x)) for x in (images, queries))
    return images[(asked @ known.T).argmax(dim=1)]


rows = [x[:, 0] for x in (queries, nearest(nn.Flatten()), nearest(backbone))]
figure, ax = style.subplots(height=1.5)
style.image_grid(ax, rows, row_labels=["扰动图", "按像素", "按特征"], vmax=1)
plt.show()

# %% [markdown]
# 这只是一个随机种子、一个很小的数据集，也没有论文的 ShuffleBN，不能拿来与论文的数字比较。
#
# ## 5. 换成论文的顺序
#
# 把 EMA 挪到梯度更新之后，损失会变吗？各训练一轮看看。

# %%
ours, our_losses = run(epochs=1, ema_first=True)
paper, paper_losses = run(epochs=1, ema_first=False)
weights = [parameters_to_vector(net.parameters()) for net in (ours, paper)]
print("loss 相同：", our_losses == paper_losses)
print("骨干网络的权重相同：", torch.equal(*weights))

# %% [markdown]
# ## 动手试试
#
# `run` 返回骨干网络和每一轮的损失，把前者交给 `protocol.evaluate` 就得到四项准确率。
# 每一项都先写下预测，再运行。下结论之前，把 `seed` 换成 1 和 2，看看差别是否大于种子之间的波动。
#
# 1. `run(m=0.0)`：损失最后停在哪里？把它与 $\ln 1025$ 比较。
# 2. `run(queue_size=128)`：损失低了很多，`protocol.evaluate` 的结果也好了那么多吗？
# 3. `run(queue_size=4096, mask=False)`：队列比训练集还大，又不屏蔽同源的 key。
#    与 `mask=True` 相比，准确率差多少？想一想，一条同源的 key 在几千个负例里占多大分量。
# 4. `run(augment=Augment(rotate=180))`：哪些数字会变得难以区分？用 `nearest` 找一找。
# 5. 从第 2 节开头重新运行，但把 `tiny.queue.push(k, ids)` 挪到比较之前。概率图里多了哪些 0？
#    再设 `tiny.mask = False`，重新比较一次，正例的概率还能超过一半吗？
#
# <details>
# <summary>第 1 题的提示</summary>
#
# 损失停在瞎猜的水平，也就是 $\ln 1025$ 附近。四项准确率也不比随机编码器好。
#
# </details>
#
# <details>
# <summary>第 2 题的提示</summary>
#
# 没有。候选少了，瞎猜的损失本身就从 $\ln 1025$ 降到了 $\ln 129$，两个损失不能直接比较。
# 准确率的变化要小得多。
#
# </details>
#
# <details>
# <summary>第 3 题的提示</summary>
#
# 几乎没有差别。一个 query 至多遇到一两条同源的 key，其余几千个负例都照旧。
# 屏蔽是为了不出自相矛盾的题，在这里并不是提高准确率的办法。
#
# </details>
#
# <details>
# <summary>第 4 题的提示</summary>
#
# 最容易想到的是 6 和 9，但先别下结论：手写的 6 转半圈，未必像手写的 9。
# 十张图太少，可以仿照 `nearest`，在全部测试图上数一数哪两类最常混淆。
# 再看四项准确率：增强更强，特征反而更差。
#
# </details>
#
# <details>
# <summary>第 5 题的提示</summary>
#
# 每个 query 刚入队的那条 key 也与它同源，被屏蔽成 0，所以每行多出一个 0。
# 不屏蔽时，正例在候选里出现两次，两格的概率相等，谁也超不过一半。
# 入队提前之后，最后一格检查的已不是入队前后的队列，它打印 `False` 是正常的。
#
# </details>
