# @package _global_
# Figure 8.6: mel-weighted spectra of a sentence and of its first three IMFs
defaults:
  - /thesis: campi

task: figure
title: "Figure 8.6: mel-weighted spectra of a sentence and of its first three IMFs"
figure:
  _target_: ser_transfer.theses.campi.voices.MelEnergies
  voice: {corpus: "${woman}"}
  streams: [raw, imf1, imf2, imf3]
  summed: false
