# @package _global_
# Figure 6.1: IMFs and band-limited IMFs
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Figure 6.1: IMFs and band-limited IMFs"
figure:
  _target_: ser_transfer.theses.campi.bands.BandLimited
  corpus: ${source}
  partition: ${features.partition}
