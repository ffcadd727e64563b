# LIBLINEAR's L2-loss SVM.
_target_: ser_transfer.classify.LinearSVM
grid:
  C: [0.008, 0.03, 0.125, 0.5, 2.0]
