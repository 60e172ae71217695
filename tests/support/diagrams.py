"""One diagram of each common kind, with a label that it must show."""

KINDS = {
    "需要换行的节点标签": "graph LR\nA[输入] -->|连线| B(这是一个很长很长、需要换行的节点标签)"
    " --> C{收敛了吗？} --> D[保存检查点] --> E[线性评估]",
    "滑动平均": "sequenceDiagram\n学生网络->>教师网络: 滑动平均\nNote right of 教师网络: 不求梯度",
    "前向传播": "classDiagram\nclass 模块 {\n<<interface>>\n+前向传播(输入)\n}\n模块 <|-- 线性层",
    "每轮结束": "stateDiagram-v2\n[*] --> 训练中\n训练中 --> 验证 : 每轮结束\n"
    "验证 : 在留出的数据上评估，并保存最好的那一个检查点",
    "选课记录": "erDiagram\n学生 ||--o{ 选课记录 : 拥有\n学生 {\nstring 姓名 PK\n}",
    "复现实验": "gantt\ndateFormat YYYY-MM-DD\nsection 第一阶段\n阅读论文 :a, 2026-01-01, 10d\n"
    "复现实验 :after a, 23d",
    "留出的验证集": 'pie title 划分\n"训练集" : 80\n"留出的验证集" : 20',
    "掩码重建": "mindmap\n  root((自监督学习))\n    对比学习\n    掩码重建",
}


def fence(source):
    return f"```mermaid\n{source}\n```"
