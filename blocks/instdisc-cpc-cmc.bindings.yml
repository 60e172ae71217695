claims:
  - block: instdisc-example
    quote: $v_1=({},{})$，$v_2=({},{})$，$v_3=({},{})$
    value:
      - instdisc-example.bank.0.0
      - instdisc-example.bank.0.1
      - instdisc-example.bank.1.0
      - instdisc-example.bank.1.1
      - instdisc-example.bank.2.0
      - instdisc-example.bank.2.1
  - block: instdisc-example
    quote: $f=({},{})$
    value: [instdisc-example.f.0, instdisc-example.f.1]
  - block: instdisc-example
    quote: 余弦是 {}、{} 和 ${}$
    value: [instdisc-example.cosines.0, instdisc-example.cosines.1, instdisc-example.cosines.2]
  - block: instdisc-example
    quote: 取温度 {}
    value: instdisc-example.tau
  - block: instdisc-example
    quote: 认出自己的概率只有 {}，被认成第二张图的概率倒有 {}
    value: [instdisc-example.p.0, instdisc-example.p.1]
    rounded: true
  - block: instdisc-update
    quote: 旧值保留 {}
    value: instdisc-example.m
  - block: instdisc-update
    quote: $v_1$ 变成 $({},{})$
    value: [instdisc-example.after.0, instdisc-example.after.1]
    rounded: true
  - block: instdisc-update
    quote: 另外两行不动
    value: instdisc-example.others_untouched
    pin: 12fceb92a9a6
  - block: instdisc-neighbours
    quote: 训练之后，多数图的最近邻恰是同一个数字
    value: instdisc-findings.neighbours_share_class
    pin: 72c70dbceb50
  - block: instdisc-cpc-example
    quote: 余弦是 {}，与两段冒充者的余弦是 {} 和 {}
    value: [cpc-cmc-example.cosines.0, cpc-cmc-example.cosines.1, cpc-cmc-example.cosines.2]
  - block: instdisc-cpc-example
    quote: 温度取 {} 时，挑对的概率已有 {}
    value: [cpc-cmc-example.tau, cpc-cmc-example.p]
    rounded: true
  - block: instdisc-cpc-result
    quote: CPC 明显胜过比接缝
    value: instdisc-findings.cpc_beats_edges
    pin: 934fbeef865a
  - block: instdisc-cpc-result
    quote: 隔一条再猜就难得多
    value: instdisc-findings.further_is_harder
    pin: 934fbeef865a
  - block: instdisc-cpc-result
    quote: 准确率比训练前几乎没有提高
    value: instdisc-findings.cpc_features_no_better
    pin: 934fbeef865a
  - block: instdisc-cmc-terms
    quote: '{} 个视图轮流当 query，有 {} 项损失；{} 个视图就有 {} 项'
    value:
      - cpc-cmc-example.graphs.0.views
      - cpc-cmc-example.graphs.0.terms
      - cpc-cmc-example.graphs.1.views
      - cpc-cmc-example.graphs.1.terms
  - block: instdisc-cmc-result
    quote: 用四个视图训练的编码器却更好一些
    value: instdisc-findings.more_views_help
    pin: b98198f6391f
  - block: instdisc-exercise-bank
    quote: 按 {} 万张图、每行 {} 个 float32
    value: [instdisc-example.imagenet.rows, instdisc-example.imagenet.dim]
  - block: instdisc-exercise-bank
    quote: 每批 {} 张时
    value: instdisc-example.imagenet.batch
  - block: instdisc-exercise-bank
    quote: 长 {} 的 MoCo 队列
    value: instdisc-example.imagenet.queue
  - block: instdisc-answer-bank
    quote: 约 {} MB
    value: instdisc-example.imagenet.megabytes
    rounded: true
  - block: instdisc-answer-bank
    quote: 平均隔 {} 步
    value: instdisc-example.imagenet.steps_between_visits
  - block: instdisc-answer-bank
    quote: 只停留 {} 步
    value: instdisc-example.imagenet.steps_in_queue
  - block: instdisc-exercise-views
    quote: 用 {} 个视图
    value: cpc-cmc-example.graphs.2.views
  - block: instdisc-answer-views
    quote: 共 {} 项
    value: cpc-cmc-example.graphs.2.terms
reading: [infonce, moco-queue-momentum, simclr]
sources: [instdisc, cpc, cmc, mnist]
