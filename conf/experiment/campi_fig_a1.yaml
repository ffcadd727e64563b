# @package _global_
# Figure A1: t-SNE of each stream's statistics
defaults:
  - /thesis: campi
  - override /features: emd_statistics

task: figure
title: "Figure A1: t-SNE of each stream's statistics; the synthetic voice is ${voice_names.${voice}}"
features: {series: [samples], rate: 44100, length: "${group.length}"}
figure:
  _target_: ser_transfer.theses.campi.embedding.Embeddings
  of: {female: "${woman}", male: "${man}"}
  components: 50
