claims:
  - block: focal-loss-problem
    quote: 一张图要答 {} 道是非题
    value: detector-focal.outputs
  - block: focal-loss-problem
    quote: 至多 {} 道
    value: detector-focal.most_objects
  - block: focal-loss-totals
    quote: 有 {} 个易例，$p_t$ 都是 {}
    value: [focal-example.crowd.counts.0, focal-example.p.0]
  - block: focal-loss-totals
    quote: 另有 {} 个难例，$p_t$ 都是 {}
    value: [focal-example.crowd.counts.1, focal-example.p.1]
  - block: focal-loss-totals
    quote: 损失约为 {}
    value: focal-example.cross_entropy.0
    rounded: true
  - block: focal-loss-totals
    quote: 难例约为 {}
    value: focal-example.cross_entropy.1
    rounded: true
  - block: focal-loss-totals
    quote: '{} 对 {}'
    value: [focal-example.crowd.cross_entropy.totals.0, focal-example.crowd.cross_entropy.totals.1]
    rounded: true
  - block: focal-loss-totals
    quote: 占了总损失的 {}%
    value: focal-example.crowd.cross_entropy.easy_share
    rounded: true
  - block: focal-loss-example
    quote: 概率 {} 的易例，权重是 {}
    value: [focal-example.p.0, focal-example.weight.0]
  - block: focal-loss-example
    quote: 概率 {} 的难例，权重是 {}
    value: [focal-example.p.1, focal-example.weight.1]
  - block: focal-loss-example
    quote: 是易例的 {} 倍
    value: focal-example.weight_ratio
  - block: focal-loss-example
    quote: '{} 对 {}'
    value: [focal-example.crowd.focal.totals.0, focal-example.crowd.focal.totals.1]
    rounded: true
  - block: focal-loss-example
    quote: 份额降到 {}%
    value: focal-example.crowd.focal.easy_share
    rounded: true
  - block: focal-loss-gamma
    quote: 默认取 γ = {}
    value: focal-example.gamma
  - block: focal-loss-gamma
    quote: γ 为零时退回交叉熵
    value: focal-example.gamma_zero_is_cross_entropy
    pin: "b0fb19382c32"
  - block: focal-loss-alpha
    quote: 对象乘 {}，背景乘 {}
    value: [focal-example.alpha.0, focal-example.alpha.1]
  - block: focal-loss-prior
    quote: 概率都在 {} 附近
    value: detector-focal.prior
  - block: focal-loss-groups
    quote: '$p_t$ 高于 {} 的易分背景'
    value: detector-focal.easy_above
  - block: focal-loss-shares
    quote: 易分背景在交叉熵里占一大块，在 focal loss 里几乎消失
    value: focal-findings.focal_silences_easy_background
    pin: "ca21e8c66c17"
  - block: focal-loss-shares
    quote: 易分背景到最后只占一小部分
    value: focal-findings.cross_entropy_wears_it_down
    pin: "ca21e8c66c17"
  - block: focal-loss-comparison
    quote: AP 明显下降
    value: focal-findings.focal_beats_the_swap
    pin: "3f4b488c1491"
  - block: focal-loss-comparison
    quote: 框权重调到 {} 倍
    value: focal-findings.box_weight_factor
  - block: focal-loss-comparison
    quote: 两者就相差无几
    value: focal-findings.balanced_is_close
    pin: "3f4b488c1491"
  - block: focal-loss-comparison
    quote: AP50 掉得少得多
    value: focal-findings.the_swap_spares_ap50
    pin: "3f4b488c1491"
  - block: focal-loss-limits
    quote: 它逐个输出计算
    value: focal-example.looks_at_one_output
    pin: "c4093779df91"
  - block: focal-loss-exercise-linear
    quote: 改取 γ = {}
    value: focal-example.linear.gamma
  - block: focal-loss-answer-linear
    quote: 权重是 {} 和 {}
    value: [focal-example.linear.weight.0, focal-example.linear.weight.1]
  - block: focal-loss-answer-linear
    quote: 约为 {} 和 {}
    value: [focal-example.linear.crowd.focal.totals.0, focal-example.linear.crowd.focal.totals.1]
    rounded: true
  - block: focal-loss-answer-linear
    quote: 易例仍占 {}%
    value: focal-example.linear.crowd.focal.easy_share
    rounded: true
  - block: focal-loss-exercise-noise
    quote: 概率只有 {}
    value: focal-example.noisy.p.0
  - block: focal-loss-exercise-noise
    quote: 概率 {} 的易例
    value: focal-example.noisy.p.1
  - block: focal-loss-answer-noise
    quote: 交叉熵下约 {} 个
    value: focal-example.noisy.cross_entropy_ratio
    rounded: true
  - block: focal-loss-answer-noise
    quote: 权重是 {}
    value: focal-example.noisy.weight.0
  - block: focal-loss-answer-noise
    quote: 抵得上约 {} 个
    value: focal-example.noisy.focal_ratio
    rounded: true
  - block: focal-loss-answer-order
    quote: 两个本来正确的预测都会受到重罚
    value: focal-example.does_not_assign
    pin: "ea55b04d5a16"
labs: [lab10]
reading: [detector-errors, set-matching]
sources: [focal, mnist]
