# The SVM that chooses among six kernels on inner folds.
_target_: ser_transfer.classify.KernelSVM
