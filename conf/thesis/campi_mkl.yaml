# @package _global_
# Multiple kernel learning on EMD-MFCC, and on the MFCC of the signal itself.
defaults:
  - campi

classifier: {kernels: [rbf]}
sweep:
  model:
    EMD-MFCC: features=emd_mfcc_frames ${sized}
    MFCC: features=mfcc_frames ${sized}
    shortcuts: features=shortcuts
table: {_target_: ser_transfer.theses.campi.members.Combinations, in_full: EMD-MFCC}
figure: {_target_: ser_transfer.report.roc.ROC}
