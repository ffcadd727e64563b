# @package _global_
# One SVM for each kernel, EMD stream and kind of series in Table 4.1: on its windowed statistics.
defaults:
  - campi

classifier: {terms: 1}
library: emd_statistics
treatment: ""
sweep:
  model:
    statistics: features=${library} ${sized} ${treatment}
    shortcuts: features=shortcuts
table:
  _target_: ser_transfer.theses.campi.members.Singles
  rows: [kernel, stream]
  columns: [feature]
  score: accuracy
