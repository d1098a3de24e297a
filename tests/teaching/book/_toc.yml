format: jb-book
root: index
parts:
  - caption: Part I. Means
    numbered: 2
    chapters:
      - file: chapters/means
