figures:
  bars:
    function: means.drawings.bars
    runs: [three]
    params: {width: 5e-1}
    alt: 三根柱子
