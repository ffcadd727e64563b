# @package _global_
# Figure 8.5: the waveform and spectrogram of a woman's sentence
defaults:
  - /thesis: campi

task: figure
title: "Figure 8.5: the waveform and spectrogram of a woman's sentence"
figure:
  _target_: ser_transfer.theses.campi.voices.Spectrograms
  waveform: true
  voices:
    woman: {corpus: "${woman}"}
