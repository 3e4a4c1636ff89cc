format: jb-book
root: book/intro
parts:
  - caption: Probabilistic classifiers
    chapters:
      - file: book/01-naive-bayes
