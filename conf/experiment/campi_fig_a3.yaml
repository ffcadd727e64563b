# @package _global_
# Figure A3: spectrograms over all frequencies
defaults:
  - /thesis: campi

task: figure
title: "Figure A3: spectrograms over all frequencies; the synthetic voice is ${voice_names.${voice}}"
figure:
  _target_: ser_transfer.theses.campi.voices.Spectrograms
  voices:
    woman: {corpus: "${woman}"}
    man: {corpus: "${man}"}
    synthetic woman: {corpus: "${woman}", label: spoof}
