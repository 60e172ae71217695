runs:
  instdisc-protocol: {function: courselab.topics.instdisc_cpc_cmc.experiments.instdisc.pretrain, seeds: [0, 1, 2]}
  cpc-protocol: {function: courselab.topics.instdisc_cpc_cmc.experiments.cpc.pretrain, seeds: [0, 1, 2]}
  cmc-protocol: {function: courselab.topics.instdisc_cpc_cmc.experiments.cmc.pretrain, seeds: [0, 1, 2]}
  cmc-two-views:
    function: courselab.topics.instdisc_cpc_cmc.experiments.cmc.pretrain
    params: {views: 2}
    seeds: [0, 1, 2]

  simclr-protocol: {function: courselab.topics.simclr.experiments.pretrain, seeds: [0, 1, 2]}
  simclr-v2:
    function: courselab.topics.simclr.experiments.pretrain
    params: {layers: 3}
    seeds: [0, 1, 2]
  simclr-no-head:
    function: courselab.topics.simclr.experiments.pretrain
    params: {layers: 0}
    seeds: [0, 1, 2]
  simclr-no-geometry:
    function: courselab.topics.simclr.experiments.pretrain
    params: {augment: {rotate: 0, scale: 0, shear: 0, shift: 0}}
    seeds: [0, 1, 2]
  simclr-moco-v1:
    function: courselab.topics.moco.experiments.pretrain
    params: {head: linear, tau: 0.07}
    seeds: [0, 1, 2]

  swav-protocol: {function: courselab.topics.swav.experiments.pretrain, seeds: [0, 1, 2]}
  swav-no-sinkhorn:
    function: courselab.topics.swav.experiments.pretrain
    params: {iterations: 0, epochs: 3}
    seeds: [0, 1, 2]
  swav-multi-crop:
    function: courselab.topics.swav.experiments.pretrain
    params: {parts: 1}
    seeds: [0, 1, 2]

  moco-v3-protocol: {function: courselab.topics.moco_v3.experiments.pretrain, seeds: [0, 1, 2]}
  moco-v3-vit-frozen: {function: courselab.topics.moco_v3.experiments.pretrain_vit, seeds: [0, 1, 2]}
  moco-v3-vit-learned:
    function: courselab.topics.moco_v3.experiments.pretrain_vit
    params: {frozen: false}
    seeds: [0, 1, 2]
  dino-protocol: {function: courselab.topics.dino.experiments.pretrain, seeds: [0, 1, 2]}
  dino-no-centring:
    function: courselab.topics.dino.experiments.pretrain
    params: {center_m: 1, epochs: 6}
    seeds: [0, 1, 2]
  dino-no-sharpening:
    function: courselab.topics.dino.experiments.pretrain
    params: {tau_t: 0.1, epochs: 4}
    seeds: [0, 1, 2]

  instdisc-example: {function: courselab.topics.instdisc_cpc_cmc.examples.instdisc}
  cpc-cmc-example: {function: courselab.topics.instdisc_cpc_cmc.examples.cpc_and_cmc}
  simclr-example: {function: courselab.topics.simclr.examples.simclr}
  swav-example: {function: courselab.topics.swav.examples.swav}
  dino-example: {function: courselab.topics.dino.examples.dino}
  moco-v3-example: {function: courselab.topics.moco_v3.examples.patch_projection}
  contrastive-needs: {function: courselab.topics.contrastive_map.examples.needs}

  instdisc-findings:
    function: courselab.topics.instdisc_cpc_cmc.findings.compare
    runs: [instdisc-protocol, cpc-protocol, cmc-protocol, cmc-two-views]
  simclr-findings:
    function: courselab.topics.simclr.findings.compare
    runs:
      - simclr-protocol
      - simclr-v2
      - simclr-no-head
      - simclr-no-geometry
      - simclr-moco-v1
      - moco-protocol
  swav-findings:
    function: courselab.topics.swav.findings.compare
    runs: [swav-protocol, swav-no-sinkhorn, swav-multi-crop]
  moco-v3-findings:
    function: courselab.topics.moco_v3.findings.compare
    runs: [moco-v3-vit-frozen, moco-v3-vit-learned, moco-baseline-pixels]
  dino-findings:
    function: courselab.topics.dino.findings.compare
    runs: [dino-protocol, dino-no-centring, dino-no-sharpening]
  contrastive-findings:
    function: courselab.topics.contrastive_map.findings.ranking
    runs:
      - moco-baseline-pixels
      - moco-baseline-random
      - cpc-protocol
      - cmc-protocol
      - instdisc-protocol
      - dino-protocol
      - simclr-moco-v1
      - simclr-protocol
      - moco-protocol
      - simclr-v2
      - swav-protocol
      - byol-protocol
      - simsiam-protocol
      - moco-v3-protocol

figures:
  instdisc-bank:
    function: courselab.topics.instdisc_cpc_cmc.figures.bank
    runs: [instdisc-protocol]
    alt: 十个手写数字和它们在记忆库里的三个最近邻；下方曲线显示最近邻同类的比例随训练从随机水平升到大多数
  cpc-future:
    function: courselab.topics.instdisc_cpc_cmc.figures.future
    runs: [cpc-protocol]
    alt: 数字的上半部分、接上 CPC 所选横条的样子和真实的样子；下方条形图显示 CPC 比只看接缝更常挑对，隔一条再猜则难得多
  cmc-views:
    function: courselab.topics.instdisc_cpc_cmc.figures.views
    runs: [cmc-protocol, cmc-two-views]
    alt: 五个数字各切成四个角；下方点图比较左上角的编码器在四个视图、两个视图和未训练时的准确率

  simclr-matrix:
    function: courselab.topics.simclr.figures.matrix
    runs: [simclr-example]
    alt: 四个视图的 4×4 相似度矩阵，正例加框；对角线被遮住后，每行变成三个候选的概率
  simclr-depth:
    function: courselab.topics.simclr.figures.depth
    runs: [simclr-protocol, simclr-v2]
    alt: 两幅折线图：越靠近投影头的输出，平移方向越难读出，数字类别的准确率也略有下降
  simclr-ablation:
    function: courselab.topics.simclr.figures.ablation
    runs:
      - simclr-protocol
      - simclr-no-head
      - simclr-no-geometry
      - simclr-moco-v1
      - moco-protocol
      - moco-baseline-pixels
      - moco-baseline-random
    alt: SimCLR、它的两种消融、两种 MoCo 配置和两个基线的线性探针准确率；去掉几何增强变差，去掉投影头在少标签时反而更好

  swav-sinkhorn:
    function: courselab.topics.swav.figures.sinkhorn_steps
    runs: [swav-example]
    alt: 六张图对三个原型的分配矩阵：起初都偏向第一个原型，经 Sinkhorn 迭代后每个原型分到两张
  swav-collapse:
    function: courselab.topics.swav.figures.collapse
    runs: [swav-protocol, swav-no-sinkhorn]
    alt: 有效原型数随训练的变化：用 Sinkhorn 时全体用到大部分原型而单张只用少数几个；只用 softmax 时两条线都落到 1
  swav-prototypes:
    function: courselab.topics.swav.figures.prototypes
    runs: [swav-protocol]
    alt: 十个原型各占一列，列出与它最相似的四张测试图，同一列的笔画形状相近
  swav-crops:
    function: courselab.topics.swav.figures.crops
    runs: [swav-example]
    alt: 十个数字各有两个整图视图和一个放大的局部视图
  swav-accuracy:
    function: courselab.topics.swav.figures.accuracy
    runs:
      - swav-protocol
      - swav-multi-crop
      - swav-no-sinkhorn
      - moco-baseline-pixels
      - moco-baseline-random
    alt: SwAV 的线性探针准确率高于两个基线；加局部视图没有提高，只用 softmax 则接近随机编码器

  moco-v3-frozen:
    function: courselab.topics.moco_v3.figures.frozen_patches
    runs: [moco-v3-vit-frozen, moco-v3-vit-learned, moco-baseline-pixels]
    alt: 冻结与学习图像块投影的小 ViT 准确率相近，都高于未训练的 ViT，但不及原始像素
  dino-collapse:
    function: courselab.topics.dino.figures.collapse
    runs: [dino-protocol, dino-no-centring, dino-no-sharpening]
    alt: 三幅曲线图：两种措施都用时两条线分开；不做中心化时一起降到底部；不做锐化时一起升到顶部
  dino-targets:
    function: courselab.topics.dino.figures.targets
    runs: [dino-protocol, dino-no-centring, dino-no-sharpening]
    alt: 三幅热图：两种措施都用时不同数字点亮不同输出；不做中心化时只剩极少几列；不做锐化时一片均匀

  contrastive-side-by-side:
    function: courselab.topics.contrastive_map.figures.side_by_side
    runs:
      - moco-baseline-pixels
      - moco-baseline-random
      - instdisc-protocol
      - cpc-protocol
      - cmc-protocol
      - simclr-moco-v1
      - simclr-protocol
      - moco-protocol
      - simclr-v2
      - swav-protocol
      - byol-protocol
      - simsiam-protocol
      - moco-v3-protocol
      - dino-protocol
    params:
      # Linear probes. The first three are as listed in Table 1 of the MoCo paper; BYOL's is from
      # its paper; the others are from the authors' repositories.
      papers:
        - {name: InstDisc, top1: 54.0, setting: ResNet-50}
        - {name: CPC†, top1: 48.7, setting: 去掉最后一段的 ResNet-101}
        - {name: CMC†, top1: 64.1, setting: 两个 ResNet-50，增强策略是借助标签搜出来的}
        - {name: MoCo v1, top1: 60.6, setting: ResNet-50，200 轮}
        - {name: SimCLR, top1: 69.1, setting: ResNet-50，官方发布的权重}
        - {name: MoCo v2, top1: 71.1, setting: ResNet-50，800 轮}
        - {name: SimCLR v2, top1: 71.7, setting: ResNet-50}
        - {name: SwAV, top1: 75.3, setting: ResNet-50，800 轮，multi-crop}
        - {name: BYOL, top1: 74.3, setting: ResNet-50}
        - {name: SimSiam, top1: 68.1, setting: ResNet-50，100 轮}
        - {name: MoCo v3, top1: 74.6, setting: ResNet-50，1000 轮}
        - {name: DINO, top1: 75.3, setting: ResNet-50，multi-crop}
    alt: 十二种方法各占一行，左边是手写数字上三个种子的准确率和两个基线，右边是已发表的 ImageNet 准确率；两边的名次并不一致
