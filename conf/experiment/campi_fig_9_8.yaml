# @package _global_
# Figure 9.8: confusion matrices of the MFCC baseline and the system models
defaults:
  - /thesis: campi_parkinsons

title: "Figure 9.8: confusion matrices of the MFCC baseline and the system models"
baseline:
  stacked MFCCs: >-
    features=mfcc_stacked classifier=kernel_svm classifier.kernels=[rbf] classifier.folds=5
    normalize=source
sweep:
  model: ${merge:${baseline},${systems}}
table: {_target_: ser_transfer.theses.campi.screening.BySex}
figure: {_target_: ser_transfer.theses.campi.screening.Confusions}
