# @package _global_
# Figure A5: the woman's first three IMFs, without and with a band-pass of 4 to 5 kHz
defaults:
  - /thesis: campi

task: figure
title: "Figure A5: the woman's first three IMFs, without and with a band-pass of 4 to 5 kHz; the synthetic voice is ${voice_names.${voice}}"
figure:
  _target_: ser_transfer.theses.campi.voices.Spectrograms
  streams: [imf1, imf2, imf3]
  top: 8
  voices:
    genuine: {corpus: "${woman}"}
    synthetic: {corpus: "${woman}", label: spoof}
    band-passed genuine: {corpus: "${woman}", band: [4000, 5000]}
    band-passed synthetic: {corpus: "${woman}", label: spoof, band: [4000, 5000]}
