# @package _global_
# One RBF SVM for each cepstral coefficient, of the signal or of each EMD stream.
defaults:
  - campi

classifier: {kernels: [rbf], terms: 1}
cepstra: emd_mfcc_frames
# Overrides of the features, such as features.band=[4000,5000]
treatment: ""
sweep:
  model:
    cepstra: features=${cepstra} ${sized} ${treatment}
    shortcuts: features=shortcuts
table:
  _target_: ser_transfer.theses.campi.members.Singles
  rows: [coefficient]
  columns: []
  score: accuracy
