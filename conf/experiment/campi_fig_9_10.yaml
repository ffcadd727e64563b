# @package _global_
# Figure 9.10: spectrograms of the bands, with the decision on each mini-batch
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Figure 9.10: spectrograms of the bands, with the decision on each mini-batch"
figure:
  _target_: ser_transfer.theses.campi.mini_batches.MiniBatchDecisions
  corpus: ${source}
  protocol: ${protocol}
  test: ${classifier}
  segment: 1
