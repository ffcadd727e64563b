# @package _global_
# Figure 9.9: the share of mini-batches flagged for each speaker
defaults:
  - /thesis: campi_parkinsons

title: "Figure 9.9: the share of mini-batches flagged for each speaker"
sweep:
  model: ${systems}
table:
  _target_: ser_transfer.theses.campi.screening.SharesBySex
  # The thesis' text gives these roughly, and none for system model 1.
  published:
    system model 2:
      imf1: &imf {pooled: {healthy: about 20, ill: about 50}}
      imf2: *imf
      imf3: *imf
    system model 3:
      band1: {pooled: {healthy: about 20, ill: about 80}}
      band2: {pooled: {healthy: 10 or less, ill: about 80}}
      band3: {pooled: {healthy: 10 or less, ill: about 90}}
figure:
  _target_: ser_transfer.theses.campi.screening.FlaggedShares
  null_class: ${classifier.null_class}
