# @package _global_
# Figure 8.4: spectrograms of genuine and synthetic speech
defaults:
  - /thesis: campi

task: figure
title: "Figure 8.4: spectrograms; the synthetic voice is ${voice_names.${voice}}"
figure:
  _target_: ser_transfer.theses.campi.voices.Spectrograms
  top: 5
  voices:
    woman: {corpus: "${woman}"}
    man: {corpus: "${man}"}
    synthetic woman: {corpus: "${woman}", label: spoof}
    synthetic man: {corpus: "${man}", label: spoof}
