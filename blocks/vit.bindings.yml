claims:
  - block: vit-problem
    quote: 边长 {} 的图有 {} 个像素
    value: [vit-example.base.size, vit-example.pixels]
  - block: vit-small
    quote: 边长 {} 的手写数字
    value: vit-example.small.size
  - block: vit-small
    quote: 得到 {} 块，每块拉直后是 {} 个数
    value: [vit-example.small.patches.0, vit-example.small.patches.1]
  - block: vit-small
    quote: 投影成 {} 维
    value: vit-example.small.tokens.1
  - block: vit-small
    quote: 序列长度成为 {}
    value: vit-example.small.tokens.0
  - block: vit-base
    quote: 边长 {} 的彩色图被切成 {} 块，每块 {} 个数
    value: [vit-example.base.size, vit-example.base.patches.0, vit-example.base.patches.1]
  - block: vit-base
    quote: 共 {} 个词元，经过 {} 个编码器块
    value: [vit-example.base.tokens.0, vit-example.base.blocks]
  - block: vit-base
    quote: 约有 {} 万个参数
    value: vit-example.base.parameters
    rounded: true
  - block: vit-positions-reading
    quote: 有位置嵌入的模型明显更准
    value: vit-findings.positions_help
    pin: 70a5b3b90929
  - block: vit-positions-reading
    quote: 图一打乱它就认不出了
    value: vit-findings.shuffling_ruins_the_rest
    pin: 70a5b3b90929
  - block: vit-positions-reading
    quote: 打乱前后的成绩一样
    value: vit-findings.blind_ignores_shuffling
    pin: 70a5b3b90929
  - block: vit-data-reading
    quote: 都是卷积网络领先
    value: vit-findings.convolution_wins
    pin: 9266c2ee182b
  - block: vit-answer-fine
    quote: 词元变成 {} 个
    value: vit-example.fine.patches
  - block: vit-answer-fine
    quote: 是原来的 {} 倍。看得
    value: vit-example.fine.pairs
  - block: vit-blind-reading
    quote: 仍然远好于瞎猜
    value: vit-findings.blind_beats_guessing
    pin: a53e2e42a6e3
  - block: vit-answer-convolution
    quote: 两种写法算的是同一件事
    value: vit-example.is_a_convolution
    pin: 16a5a80f6ae8
reading: [transformer, swin, mae, moco-v3-dino]
sources: [vit, mnist]
