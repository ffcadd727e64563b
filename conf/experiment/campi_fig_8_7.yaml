# @package _global_
# Figure 8.7: mel energies of a sentence and of each stream, in windows of 200 ms
defaults:
  - /thesis: campi

task: figure
title: "Figure 8.7: mel energies of a sentence and of each stream, in windows of 200 ms"
figure:
  _target_: ser_transfer.theses.campi.voices.MelEnergies
  voice: {corpus: "${woman}"}
  streams: [raw, imf1, imf2, imf3, last, residual]
  summed: true
