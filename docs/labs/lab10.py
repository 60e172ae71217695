# %% [markdown]
# # LAB 10：训练一个小检测器，读懂它的错误
#
# 这个实验是按课文的描述重建的，不是原课程的代码。
# 我们在撒着手写数字（取自 MNIST）的画布上训练一个检测器，算出它的 AP，
# 再把丢掉的分归到错类、框偏、重复、漏检等几种错误上。只需要 CPU。
#
# 建议先读 [IoU 与 AP](/course/blocks/iou-ap.html)
# 和[检测器的分丢在哪里](/course/blocks/detector-errors.html)。下面三个设置留给最后的“动手试试”。

# %%
MIN_SCORE = 0.15  # 分数更低的框不看
NMS_THRESHOLD = 0.7  # 故意放宽，好看到重复框
BOX_WEIGHT = 0.25  # 框的损失在总损失里的权重

# %% [markdown]
# ## 1. 看数据
#
# 每张画布上有一到四个数字，还有不算对象的零碎笔画。虚线是真值框。

# %%
import matplotlib.pyplot as plt
import torch

from courselab.common.canvases import SIDE, make_canvases
from courselab.common.figures import style
from courselab.common.figures.boxes import draw_box, frame

style.use_in_notebook()
pictures, truth = make_canvases(300, "test")


def show(ax, n):
    ax.imshow(pictures[n, 0], cmap="gray", extent=(0, SIDE, SIDE, 0))
    frame(ax, SIDE, SIDE)
    for box in truth[n].boxes.tolist():
        draw_box(ax, box, style.SKY, linestyle="--", linewidth=1)


figure, axes = style.subplots(2, 2, height=4.6)
for n, ax in enumerate(axes.flat):
    show(ax, n)
    ax.set_title(f"第 {n} 张：{truth[n].labels.tolist()}")
plt.show()

# %% [markdown]
# ## 2. 训练
#
# 网络在每个格子上给十个类别打分，并画一个框。
# 框的损失是 $1-\operatorname{GIoU}$；分类用 [focal loss](/course/blocks/focal-loss.html)，
# 还没学到的话，先把它当作一种加了权的交叉熵。

# %%
from courselab.methods.focal import focal_loss
from courselab.topics.detector.experiments import fit, predict

model, losses = fit(focal_loss, BOX_WEIGHT, steps=1000, seed=0)

figure, ax = style.subplots(height=2.2)
ax.plot(range(20, len(losses) + 1, 20), torch.tensor(losses).view(-1, 20).mean(1))
ax.set(xlabel="训练步数", ylabel="损失（每 20 步平均）")
plt.show()

# %% [markdown]
# ## 3. 判一张图
#
# 先做 NMS，再让框按分数从高到低认领对象。表里两列 IoU 分别是这个框与同类、与其他类对象的最大值，
# 对照[课文的规则](/course/blocks/detector-errors.html#detector-errors-rule)自己判一遍，
# 再看最后一列。一个格子可以用同一个框报几个类别，所以图上的框可能比表里的行少。

# %%
from courselab.common.detection_records import describe
from courselab.methods.detection_errors import ap_gains, diagnose
from courselab.methods.nms import nms
from courselab.topics.detector.figures import ERRORS, VERDICTS

raw = predict(model, pictures, MIN_SCORE)
found = [nms(boxes, NMS_THRESHOLD) for boxes in raw]
images = [diagnose(*pair) for pair in zip(found, truth, strict=True)]

n = max(range(20), key=lambda n: len(set(images[n].kinds)))  # 前 20 张里判定种类最多的
figure, ax = style.subplots(height=3.2)
show(ax, n)
ax.set_title(f"真值 {truth[n].labels.tolist()}；粗绿框命中，细橙框误报")
print("类别  分数  同类IoU  异类IoU  判定")
for d in describe(images[n])["detections"]:
    hit = d["kind"] == "correct"
    draw_box(
        ax,
        d["box"],
        style.GREEN if hit else style.ORANGE,
        linewidth=3.5 if hit else 1.2,
        zorder=2 - hit,
    )
    numbers = f"{d['label']:3} {d['score']:6.2f} {d['same']:7.2f} {d['other']:8.2f}"
    print(numbers, " ", VERDICTS[d["kind"]])
plt.show()

# %% [markdown]
# ## 4. 从排队到 AP
#
# 取出所有图里同一类的框，按分数排队，逐名累计精确率和召回率。包络下的面积就是这一类的 AP50。
# 最后再对十个类别取平均，其中 AP75 是把 IoU 门槛提高到 0.75 的结果。

# %%
from courselab.methods.average_precision import area_under, envelope, mean_ap, precision_recall

DIGIT = 9
ranking = [
    (float(score), kind == "correct")
    for image in images
    for label, score, kind in zip(image.found.labels, image.found.scores, image.kinds, strict=True)
    if label == DIGIT
]
ranking.sort(key=lambda item: -item[0])
hits = torch.tensor([hit for _, hit in ranking])
objects = sum(int((image.labels == DIGIT).sum()) for image in truth)
precision, recall = precision_recall(hits, objects)

figure, ax = style.subplots(height=2.8)
ax.fill_between([0, *recall], [0, *envelope(precision)], step="pre", alpha=0.25, label="包络以下")
ax.plot(recall, precision, linewidth=1.2, label="逐名累计")
ax.set(xlim=(0, 1), ylim=(0, 1.05), xlabel="召回率", ylabel="精确率")
ax.set_title(f"数字 {DIGIT}：面积 {area_under(precision, recall):.3f}")
ax.legend(loc="lower left")
plt.show()

ap = mean_ap(found, truth)
print(f"十类平均：AP50 {ap[0]:.1%}，AP75 {ap[5]:.1%}，AP {sum(ap) / len(ap):.1%}")

# %% [markdown]
# ## 5. 哪种错误最贵
#
# 每次只改正一种错误，看 AP50 提高几个百分点。按次数排和按代价排，顺序一样吗？

# %%
for kind, gain in ap_gains(images).items():
    count = sum(image.count(kind) for image in images)
    print(f"{count:5} 次  {100 * gain:+6.2f}  {ERRORS[kind]}")

# %% [markdown]
# 再各看一例。误报取分数最高的，也就是模型错得最有把握的那一个；橙色粗线标出错误，绿框是先命中的框。

# %%
from courselab.topics.detector.experiments import worst_examples
from courselab.topics.detector.figures import draw_case

cases = worst_examples(pictures, images)
figure, axes = style.subplots(3, 2, height=6.5)
for ax, kind in zip(axes.flat, ERRORS, strict=True):
    if kind in cases:
        draw_case(ax, kind, cases[kind])
    else:
        frame(ax, 1, 1)
        ax.set_title(f"{ERRORS[kind]}：没有出现")
plt.show()

# %% [markdown]
# ## 动手试试
#
# 每次先写下你的预测，再改设置、重新运行。前两题不必重新训练：运行开头的设置，
# 再从第 3 节往下运行即可。
#
# 1. 把 `NMS_THRESHOLD` 改成 0.5，再改成 1（不做 NMS）。哪种错误的次数变化最大？
#    AP50 的变化与第 5 节的估计相符吗？
# 2. 把 `MIN_SCORE` 改成 0.5。误报少了，图也干净了，AP50 为什么反而下降？分转到了哪种错误的账上？
# 3. 把 `BOX_WEIGHT` 改成 0.02，重新训练。AP50 和 AP75 哪个掉得多？
# 4. 把第 2 节的 `focal_loss` 换成 `lambda z, y: focal_loss(z, y, gamma=0, alpha=None)`，
#    也就是交叉熵。要把 `BOX_WEIGHT` 调到多大，AP 才能追回来？
#    下结论之前，换两个 `seed` 看看差距是否还在。
#
# <details>
# <summary>第 1 题的提示</summary>
#
# 变化最大的是重复。收紧 NMS，AP50 的涨幅接近第 5 节里“重复”那一行；不做 NMS，
# 重复成倍增加，AP50 却只降一点，因为重复框总排在那次命中之后。
#
# </details>
#
# <details>
# <summary>第 2 题的提示</summary>
#
# 低分的命中也一起被删掉了，召回率的上限随之降低，分几乎都记到了漏检的账上。
# 排在最后的误报本来就不怎么扣分，删掉它们换不回什么。
#
# </details>
#
# <details>
# <summary>第 3 题的提示</summary>
#
# AP75 掉得多得多。框大致对上就能过 AP50 的门槛，AP75 才考验框得准不准。
#
# </details>
#
# <details>
# <summary>第 4 题的提示</summary>
#
# 交叉熵的数值比 focal loss 大得多，先把 `BOX_WEIGHT` 调到原来的十倍试试，差距能追回大半。
# 两种损失训练出的分数高低不同，同一个 `MIN_SCORE` 删掉的命中也不一样多；
# 要比得公平，把它设为 0。
#
# </details>
