claims:
  - {block: variance-1, quote: "共 {} 项", value: three.count}
