# Runs and figures of the lessons on InfoNCE, MoCo, BYOL and SimSiam.
# Other topics keep theirs in <topic>.figures.yml.
# Each grid was run with `split: validation` and seed 0, and the best linear probe chosen.
runs:
  infonce-views: {function: courselab.topics.infonce.examples.views}
  infonce-example: {function: courselab.topics.infonce.examples.infonce}
  infonce-tau: {function: courselab.topics.infonce.examples.at_temperature, params: {tau: 0.2}}
  moco-following: {function: courselab.topics.moco.examples.following, params: {m: 0.9}}
  moco-example: {function: courselab.topics.moco.examples.moco, runs: [moco-protocol, moco-m99]}
  coloured-views: {function: courselab.topics.moco_sweeps.examples.views}
  byol-example: {function: courselab.topics.byol.examples.byol}
  simsiam-example: {function: courselab.topics.simsiam.examples.simsiam}
  moco-trace: {function: courselab.topics.moco_step.examples.trace}

  moco-baseline-pixels: {function: courselab.common.protocol.pixel_baseline}
  moco-baseline-random:
    function: courselab.common.protocol.random_baseline
    seeds: [10, 11, 12]
  moco-protocol:  # lr from 0.01, 0.03, 0.1
    function: courselab.topics.moco.experiments.pretrain
    params: {curves: true}
    seeds: [10, 11, 12]
    record: true
  # Each momentum: lr from 0.001, 0.003. The shorter queues keep that of moco-m99.
  moco-m99: &moco
    function: courselab.topics.moco_sweeps.experiments.pretrain
    params: {lr: 0.003}
    seeds: [10, 11, 12]
    record: true
  moco-m0: {<<: *moco, params: {lr: 0.003, momentum: 0}}
  moco-m9: {<<: *moco, params: {lr: 0.003, momentum: 0.9}}
  moco-k4: {<<: *moco, params: {lr: 0.003, queue_size: 4}}
  moco-k32: {<<: *moco, params: {lr: 0.003, queue_size: 32}}
  coloured-pixels:
    function: courselab.common.coloured_protocol.pixel_baseline
    params: {standardise: false}
    record: true
  coloured-random:
    function: courselab.common.coloured_protocol.random_baseline
    params: {standardise: false}
    seeds: [10, 11, 12]
    record: true

  # For each norm: SGD at 0.03 and 0.1, and Adam at 0.001 and 0.003 with a fast predictor.
  # The ablations keep the full model's better SGD; each `-adam` run is its norm's best.
  byol-protocol: &byol
    function: courselab.topics.byol.experiments.pretrain
    seeds: [10, 11, 12]
    record: true
  byol-no-predictor: {<<: *byol, params: {predictor: false}}
  byol-no-bn: {<<: *byol, params: {norm: none}}
  byol-group-norm: {<<: *byol, params: {norm: group}}
  byol-adam: {<<: *byol, params: {optimizer: adam, lr: 0.003, predictor_rate: 10}}
  byol-no-bn-adam: {<<: *byol, params: {norm: none, optimizer: adam, lr: 0.001, predictor_rate: 10}}
  byol-group-norm-adam: {<<: *byol, params: {norm: group, optimizer: adam, lr: 0.001, predictor_rate: 10}}

  # Collapse sets in at once, so the ablations and their control are short.
  # They keep the control's lr, from 0.1, 0.3, 1, 3.
  simsiam-short: &simsiam
    function: courselab.topics.simsiam.experiments.ablations.pretrain
    params: {lr: 1, epochs: 5}
    seeds: [10, 11, 12]
    record: true
  simsiam-no-stop: {<<: *simsiam, params: {lr: 1, epochs: 5, stop_gradient: false}}
  simsiam-no-predictor: {<<: *simsiam, params: {lr: 1, epochs: 5, predictor: false}}
  simsiam-output-bn: {<<: *simsiam, params: {lr: 1, epochs: 5, output_norm: true}}
  simsiam-output-bn-no-stop: {<<: *simsiam, params: {lr: 1, epochs: 5, output_norm: true, stop_gradient: false}}
  # predictor-level: lr from 0.03, 0.1. The slow one keeps it.
  predictor-slow: &predictor
    function: courselab.topics.simsiam.experiments.predictor.slow_predictor
    params: {lr: 0.1, rate: 0.01, momentum: 0}
    seeds: [10, 11, 12]
    record: true
  predictor-level: {<<: *predictor, params: {lr: 0.1, rate: 1, momentum: 0}}

  moco-findings:
    function: courselab.topics.moco.findings.compare
    runs: [moco-baseline-pixels, moco-baseline-random, moco-protocol]
  moco-sweep-findings:
    function: courselab.topics.moco_sweeps.findings.compare
    runs: [coloured-random, moco-m0, moco-m9, moco-m99, moco-k4, moco-k32]
  byol-findings:
    function: courselab.topics.byol.findings.compare
    runs: [moco-baseline-random, byol-protocol, byol-no-predictor, byol-no-bn, byol-group-norm, byol-adam, byol-no-bn-adam, byol-group-norm-adam]
  simsiam-findings:
    function: courselab.topics.simsiam.findings.compare
    runs: [simsiam-short, simsiam-no-stop, simsiam-no-predictor, simsiam-output-bn, simsiam-output-bn-no-stop]
  predictor-findings:
    function: courselab.topics.simsiam.findings.predictor_rate
    runs: [ranking-random, predictor-slow, predictor-level]

figures:
  infonce-views:
    function: courselab.topics.infonce.figures.views
    runs: [infonce-views]
    alt: 六个手写数字，以及每个数字经旋转、缩放、平移和加噪得到的两个视图
  infonce-temperature:
    function: courselab.topics.infonce.figures.temperature
    runs: [infonce-tau]
    controls:
      tau: {label: 温度 τ, values: [0.05, 0.07, 0.1, 0.2, 0.3, 0.5, 1, 2, 10]}
    alt: 单位圆上的 query 与五个候选，旁边是各候选的概率；温度越低，概率越集中于最相似的候选
  infonce-similarity:
    function: courselab.topics.infonce.figures.similarity
    runs: [moco-protocol]
    alt: 六张图的两组视图之间的相似度矩阵；训练后，对角线上的正例与其余位置拉开了差距
  infonce-scores:
    function: courselab.topics.infonce.figures.scores
    runs: [moco-protocol, moco-baseline-pixels, moco-baseline-random]
    alt: 四种评价下，InfoNCE 训练的特征、随机编码器与原始像素的准确率
  moco-following:
    function: courselab.topics.moco.figures.following
    runs: [moco-following]
    controls:
      m: {label: 动量 m, values: [0, 0.6, 0.8, 0.9, 0.95, 0.99, 0.999]}
    alt: key 编码器的一个权重从 0 逐步靠近 query 编码器的 1；动量越大，曲线越靠右
  coloured-views:
    function: courselab.topics.moco_sweeps.figures.views
    runs: [coloured-views]
    alt: 十个彩色数字，以及每个数字经裁剪和变色得到的两个视图
  moco-staleness:
    function: courselab.topics.moco_sweeps.figures.staleness
    runs: [moco-m0, moco-m9, moco-m99]
    alt: 三种动量下，旧 key 与重算结果的相似度随步数下降；动量大时下降得慢
  moco-momentum:
    function: courselab.topics.moco_sweeps.figures.momentum
    runs: [coloured-pixels, coloured-random, moco-m0, moco-m9, moco-m99]
    alt: 三种动量的损失曲线与准确率；动量为 0 时损失最高，0.9 明显不如 0.99
  moco-queue-size:
    function: courselab.topics.moco_sweeps.figures.queue_size
    runs: [moco-k4, moco-k32, moco-m99]
    alt: 三种队列长度的准确率：最短的队列最差，另外两种相差无几
  moco-step:
    function: courselab.topics.moco_step.figures.one_step
    runs: [moco-trace]
    params:
      order: paper
    alt: MoCo 一步的流程图：同一输入的两个视图经两个编码器得到 q 和 k₅，q 与 k₅ 及旧队列 k₁ 到 k₄ 比较，梯度更新 query 编码器，key 编码器按 EMA 跟随，k₅ 入队，k₁ 出队
  moco-step-lab:
    function: courselab.topics.moco_step.figures.one_step
    runs: [moco-trace]
    params:
      order: lab
    alt: 同一步按 LAB 07 的顺序执行：EMA 移到编码之前，q、k₅、损失和队列都与论文顺序相同
  moco-key-life:
    function: courselab.topics.moco_step.figures.key_life
    runs: [moco-trace]
    alt: k₅ 先当正例，再在队列里逐步前移，最后出队；存下的向量始终不变，重算的向量逐渐偏离
  moco-timelines:
    function: courselab.topics.moco_step.figures.timelines
    runs: [moco-trace]
    alt: 两种顺序各两步的时间线；同一次 EMA 在论文里位于前一步末尾，在 LAB 07 里位于后一步开头
  moco-training:
    function: courselab.topics.moco.figures.training
    runs: [moco-protocol, moco-baseline-pixels]
    alt: MoCo 训练 15 轮的损失曲线，以及原图和扰动图上的 kNN 准确率曲线
  byol-diagram:
    function: courselab.topics.byol.figures.diagram
    alt: BYOL 的结构：在线网络后接预测头并接收梯度，目标网络停止梯度，按 EMA 跟随
  byol-outputs:
    function: courselab.common.figures.collapse.outputs
    runs: [byol-protocol, byol-no-predictor]
    params:
      labels: [BYOL, 去掉预测头]
    alt: 两幅输出热图：完整的 BYOL 每行不同，去掉预测头后各行几乎一样，形成竖条纹
  byol-ablation:
    function: courselab.common.figures.collapse.ablation
    runs: [byol-protocol, byol-no-predictor, byol-no-bn, byol-group-norm]
    params:
      labels: [BYOL, 去掉预测头, 头部无 BN, GN + WS]
      show: [loss, spread]
    alt: BYOL 及三个变体的损失与离散度曲线；坍缩的变体损失最低，离散度接近 0
  byol-scores:
    function: courselab.common.figures.collapse.scores
    runs: [moco-baseline-pixels, moco-baseline-random, byol-adam, byol-no-bn-adam, byol-group-norm-adam]
    params:
      labels: [BYOL, 头部无 BN, GN + WS]
    alt: 都改用 Adam 之后，BYOL 及两个变体的准确率，与随机编码器和原始像素对照
  simsiam-diagram:
    function: courselab.topics.simsiam.figures.diagram
    alt: SimSiam 的结构：两个视图经过同一个编码器，一边接预测头，另一边停止梯度
  simsiam-ablation:
    function: courselab.common.figures.collapse.ablation
    runs: [simsiam-short, simsiam-no-stop, simsiam-no-predictor]
    params:
      labels: [SimSiam, 不停止梯度, 去掉预测头]
      show: [loss, spread]
    alt: 去掉停止梯度或预测头后，损失很快降到 −1，离散度降到接近 0；完整的 SimSiam 保持分散
  simsiam-output-bn:
    function: courselab.common.figures.collapse.ablation
    runs: [simsiam-output-bn, simsiam-no-stop, simsiam-output-bn-no-stop]
    params:
      labels: [加 BN, 不停止梯度, 加 BN 且不停止梯度]
      show: [spread, rank]
    alt: 输出端有 BN 时，不停止梯度的模型离散度没有降到 0，有效秩却降得很低
  simsiam-predictor:
    function: courselab.topics.simsiam.figures.predictor_rate
    runs: [ranking-random, predictor-slow, predictor-level]
    alt: 不用 EMA，预测头学得慢时准确率较低，跟得上时更高
