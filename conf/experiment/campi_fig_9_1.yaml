# @package _global_
# Figure 9.1: controls and patients by sex
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Figure 9.1: controls and patients by sex"
figure:
  _target_: ser_transfer.theses.campi.cohort.SpeakerCounts
  corpus: ${source}
  published:
    healthy: {female: 19, male: 2, pooled: 21}
    ill: {female: 4, male: 12, pooled: 16}
