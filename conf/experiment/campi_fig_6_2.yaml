# @package _global_
# Figure 6.2: the steps of system model 3
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Figure 6.2: the steps of system model 3"
figure:
  _target_: ser_transfer.theses.campi.bands.BandLimited
  corpus: ${source}
  partition: {_target_: ser_transfer.emd.MultinomialSearch}
  steps: true
