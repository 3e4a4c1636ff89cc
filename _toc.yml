format: jb-book
root: book/intro
parts:
  - caption: Probabilistic classifiers
    chapters:
      - file: book/01-naive-bayes
      - file: book/02-expert-fusion
  - caption: Margins and capacity
    chapters:
      - file: book/03-perceptron-margin
      - file: book/04-perceptron-convergence
      - file: book/05-svm-dual
      - file: book/06-simplex-svm
      - file: book/07-vc-and-mistakes
  - caption: Kernels
    chapters:
      - file: book/08-xor-rkhs
      - file: book/09-kernel-ridge
      - file: book/10-sine-study
      - file: book/11-kernel-logistic
  - caption: Optimisation
    chapters:
      - file: book/12-l1-vs-l2
      - file: book/13-rank-one
      - file: book/14-relu-risk
  - caption: Reference
    chapters:
      - file: book/notation
      - file: book/terms
      - file: book/downloads
      - file: book/errata
      - file: book/checks
