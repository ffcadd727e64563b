# @package _global_
# Figure A4: spectrograms of each stream
defaults:
  - /thesis: campi

task: figure
title: "Figure A4: spectrograms of each stream; the synthetic voice is ${voice_names.${voice}}"
figure:
  _target_: ser_transfer.theses.campi.voices.Spectrograms
  streams: [imf1, imf2, imf3, last, residual]
  voices:
    woman: {corpus: "${woman}"}
    man: {corpus: "${man}"}
    synthetic woman: {corpus: "${woman}", label: spoof}
