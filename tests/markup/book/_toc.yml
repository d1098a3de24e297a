format: jb-book
root: index
parts:
  - caption: One
    numbered: 2
    chapters:
      - file: chapters/means
  - caption: Two
    numbered: 2
    chapters:
      - file: chapters/more-means
  - caption: Back
    chapters:
      - file: chapters/rules
      - file: chapters/back
