# @package _global_
# Figure 8.3: the bank of 40 mel filters
defaults:
  - /thesis: campi

task: figure
title: "Figure 8.3: the bank of 40 mel filters"
figure:
  _target_: ser_transfer.theses.campi.voices.FilterBanks
  families: [mfcc]
