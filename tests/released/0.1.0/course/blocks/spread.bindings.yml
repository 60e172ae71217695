figures:
  - {block: spread-2, figure: bars}
  - {after: spread-1, figure: bars, caption: 极差是两端之差。}
links:
  /#/slides/3: null
  /old/mean.html: mean.html
reading: [mean]
