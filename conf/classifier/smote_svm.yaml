# The linear SVM after SMOTE has balanced the training set.
_target_: ser_transfer.classify.SmoteSVM
