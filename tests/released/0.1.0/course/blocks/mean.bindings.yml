# 例子里的数都来自 three。
claims:
  - block: mean-example
    quote: 一共有 {} 个数，它们的平均数是 {}。
    value: [three.count, three.mean]
  - {block: mean-inside, quote: 小于最大的那个数, value: three.inside, pin: "169f5f744f79"}
  - block: mean-share
    quote: 总和的 {}。
    value: rotated.share
    rounded: true
labs: lab01
reading: [middle]
sources: [notes]
