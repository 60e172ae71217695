site_name: 平均数
site_url: https://example.org/means/
site_dir: build/site
use_directory_urls: false
theme:
  name: material
  language: zh
  font: false
plugins:
  - blockbook:
      package: means
