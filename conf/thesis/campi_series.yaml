# @package _global_
# As campi_library, on the whole series. Each stream is a cell, since together they fill gigabytes.
defaults:
  - campi

classifier: {terms: 1}
notes: ["${group.note}", "${cast.notes.voices}", "${cast.notes.series}"]
whole: >-
  features=emd_statistics features.statistics=[] features.rate=44100
  features.length=${cast.series_length} features.fit=${cast.series_fit}
sweep:
  model:
    imf1: ${whole} +features.stream=imf1
    imf2: ${whole} +features.stream=imf2
    imf3: ${whole} +features.stream=imf3
    last: ${whole} +features.stream=last
    residual: ${whole} +features.stream=residual
    shortcuts: features=shortcuts
table:
  _target_: ser_transfer.theses.campi.members.Singles
  rows: [kernel, stream]
  columns: [feature]
  score: accuracy
