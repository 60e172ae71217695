notes:
  title: 平均数讲义
  authors: 课程组
  year: 2026
  url: https://example.org/notes
