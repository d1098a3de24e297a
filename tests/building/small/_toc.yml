format: jb-book
root: index
chapters:
  - file: chapters/first
  - file: chapters/second
