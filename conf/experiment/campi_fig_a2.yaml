# @package _global_
# Figure A2: t-SNE of each stream's spline coefficients
defaults:
  - /thesis: campi
  - override /features: emd_statistics

task: figure
title: "Figure A2: t-SNE of each stream's spline coefficients; the synthetic voice is ${voice_names.${voice}}"
features:
  series: [spline]
  statistics: []
  rate: 44100
  length: ${cast.series_length}
  fit: ${cast.series_fit}
figure:
  _target_: ser_transfer.theses.campi.embedding.Embeddings
  of: {female: "${woman}", male: "${man}"}
  components: 200
