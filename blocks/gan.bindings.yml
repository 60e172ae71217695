claims:
  - block: gan-coin
    quote: 真硬币出正面的概率是 {}，生成器出正面的概率却是 {}
    value: [gan-example.skewed.p_data.0, gan-example.skewed.p_g.0]
  - block: gan-coin
    quote: 真的约占 {}，这就是判别器看到正面时最好的回答；同理，看到反面，最好的回答是 {}
    value: [gan-example.skewed.d.0, gan-example.skewed.d.1]
    rounded: true
  - block: gan-balance
    quote: 只能回答 {}，
    value: gan-example.matched.d.0
  - block: gan-balance
    quote: 损失是 {}。
    value: gan-example.skewed.loss
    rounded: true
  - block: gan-balance
    quote: 损失升到 {}
    value: gan-example.matched.loss
    rounded: true
  - block: gan-saturation
    quote: 判别器只给 {}，
    value: gan-example.early.d
  - block: gan-saturation
    quote: 梯度大小只有 {}
    value: gan-example.early.minimax
  - block: gan-saturation
    quote: 梯度大小却是 {}
    value: gan-example.early.non_saturating
  - block: gan-ring
    quote: 一环的 {} 个高斯小团
    value: gan-findings.modes
  - block: gan-ring
    quote: 以 {} 倍标准差
    value: gan-example.ring.sigmas
    rounded: true
  - block: gan-ring
    quote: 全部样本的 {}%
    value: gan-example.ring.least_share
  - block: gan-hops
    quote: 样本又一起跳到另一个模式
    value: gan-findings.fast_g_hops
    pin: "25b0c4021935"
  - block: gan-comparison
    quote: 覆盖的模式明显多于生成器更快时
    value: gan-findings.even_covers_more
    pin: "743a8c991e8b"
  - block: gan-comparison
    quote: 合格样本也远多于
    value: gan-findings.beats_one_gaussian
    pin: "743a8c991e8b"
  - block: gan-exercise-coin
    quote: 概率降到 {}
    value: gan-example.exercise.p_g.0
  - block: gan-answer-1
    quote: 正面是 {}，反面是 {}。损失变大，为 {}
    value: [gan-example.exercise.d.0, gan-example.exercise.d.1, gan-example.exercise.loss]
    rounded: true
  - block: gan-answer-2
    quote: 判别器输出 {} 时
    value: gan-example.even.d
  - block: gan-answer-2
    quote: 两者的大小都是 {}
    value: gan-example.even.minimax
  - block: gan-divergence
    quote: 'V=2\,\mathrm{JS}-\ln 4'
    value: gan-example.value_is_the_divergence
    pin: "359a4db34f9e"
reading: [byol]
sources: [gan]
