runs:
  three:
    function: means.sums.summary
    params: {values: [1, 2, 6]}
  rotated: {function: means.sums.rotated, runs: three, seeds: [0, 1]}
