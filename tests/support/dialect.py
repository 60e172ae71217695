"""A small course with every construct of the dialect, in lessons and under docs/."""

import io

from PIL import Image, ImageDraw

from support.computing import add_code

KINDS = """note abstract info hint important success question warning failure danger bug example
    quote theorem proof""".split()
FILLER = "\n\n".join(["对比学习把同一张图的两个视图拉近，把不同图像的视图推远。" * 6] * 6)
_SUM = " + ".join(f"w_{{{it}}} x_{{{it}}}" for it in range(18))
_WIDE = f"""\
    $$ y = {_SUM} \\tag{{A}} $$

    行内的 ${_SUM}$ 也一样。

    |{"|".join(f"column_{it}" for it in range(12))}|
    |{"---|" * 12}
    |{"0.125|" * 12}

    ```python title="train.py"
    loss = {" + ".join(["cross_entropy(logits, labels)"] * 5)}
    ```
"""
LONG_TITLE = "一个很长很长的标题，长到手机上的一行也放不下它的全部文字"
TITLES = ["PyTorch", "NumPy", LONG_TITLE, *(f"第 {it} 种" for it in range(4, 23))]
_CALLOUTS = "\n".join(f"!!! {it}\n    这是 {it} 的正文，权重是 $(1-p)^2$。\n" for it in KINDS)
_TABS = "\n".join(f'=== "{it}"\n    第 {at} 页的内容。\n' for at, it in enumerate(TITLES, 1))
# What Python-Markdown reads too.
MATERIAL = f"""\
## 行内

这是==要点==，按 <kbd>Ctrl</kbd> 复制。队列保存键[^queue]，动量更新编码器[^momentum]。

- [x] 读论文
- [ ] 跑实验

动量
:   旧参数所占的比例。

[^queue]: 先进先出，长度是 $K$。

[^momentum]: 系数接近一。

## 提示框

{_CALLOUTS}
!!! tip ""
    没有标题的提示。

!!! exercise
    当 $p = 0.9$ 时权重是多少？

    ??? answer
        百分之一。

??? warning "折起来的警告"
    先把梯度清零。

    ???+ example "里面的例子"
        调用 `zero_grad()`。

## 标签页

{_TABS}
## 很宽的内容

!!! note "放不下"
{_WIDE}
=== "宽"
{_WIDE}
=== "窄"
    ??? info "再折一层"
        藏得最深的鹦鹉螺。

## 影音

![板书](/board.png){{width=40%}}

![演示](/demo.mp4)

![朗读](/voice.mp3)

<iframe src="https://www.youtube.com/embed/abc" title="课堂录像"></iframe>

<iframe src="//player.bilibili.com/player.html?bvid=BV1"></iframe>
"""
HIDING = """\
<!-- hiding -->
=== "表面"
    一眼可见。

=== "深处"
    ??? note "折叠"
        ![藏起来的图](/board.png){#fig-hidden}

        权重是 0.01。[^inner]

        $$ h = 42 $$ {#eq-hidden}

[^inner]: 深处的注。
"""
_REFERENCES = "见 @fig-loss、@tbl-ap、@eq-focal、@thm-bound、@fig-hidden 和 @eq-hidden"
NUMBERED = f"""\
{_REFERENCES} [@he20]。按 ++ctrl+c++ 复制[标签页](#hiding)。

![损失逐步下降。](/board.png){{#fig-loss}}

| γ | AP |
|---|---|
| 2 | 0.31 |

: 各个 γ 的精度 {{#tbl-ap}}

$$ L = -\\log p $$ {{#eq-focal}}

::: {{#thm-bound}}
损失不小于零。
:::

{FILLER}

{HIDING}
{FILLER}
"""
# Forty frames of silence.
_MP3 = (b"\xff\xfb\x90\x64" + bytes(413)) * 40
_RECORD = """async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 180 });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "steelblue" });
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/mp4" });
  const recorded = new Promise((done) => { recorder.ondataavailable = done; });
  recorder.start();
  for (let frame = 1; frame <= 20; frame++) {
    pen.fillRect(0, 0, 16 * frame, 180);
    await new Promise((done) => setTimeout(done, 40));
  }
  recorder.stop();
  return [...new Uint8Array(await (await recorded).data.arrayBuffer())];
}"""


def write_dialect_course(course, browser):
    """The browser records the video."""
    add_code(course)
    board, stream = Image.new("RGB", (480, 200), "white"), io.BytesIO()
    ImageDraw.Draw(board).line([(20, 20), (120, 130), (460, 180)], "steelblue", 4)
    board.save(stream, "png")
    with browser.new_page() as page:
        course.write("docs/demo.mp4", bytes(page.evaluate(_RECORD)))
    course.write("docs/board.png", stream.getvalue())
    course.write("docs/voice.mp3", _MP3)
    course.write("docs/page.md", f"# 手写的页\n\n{MATERIAL}".encode())
    course.write("blocks/bibliography.yml", "he20: {title: MoCo, authors: He et al., year: 2020}")
    drafts = {
        "all.md": f"# 各种写法\n\n{MATERIAL}",
        "numbered.md": f"# 编号\n\n{NUMBERED}",
        "far.md": f"# 远方\n\n{_REFERENCES}。",
    }
    for name, text in drafts.items():
        course.write(name, text.encode())
    imported = course.blockbook("import", *drafts)
    assert imported.status == 0, imported.text
    claim = 'claims: [{block: hiding, quote: "权重是 {}", value: weights.weight}]'
    course.write("blocks/numbered.bindings.yml", claim)
    return course
