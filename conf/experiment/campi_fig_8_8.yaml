# @package _global_
# Figure 8.8: t-SNE of each stream's MFCC
defaults:
  - /thesis: campi
  - override /features: emd_mfcc_frames

task: figure
title: "Figure 8.8: t-SNE of each stream's MFCC; the synthetic voice is ${voice_names.${voice}}"
features: {length: "${group.length}"}
figure:
  _target_: ser_transfer.theses.campi.embedding.Embeddings
  of: {female: "${woman}", male: "${man}"}
  components: 0.9
