# @package _global_
# Chapter 6: Gaussian-process embedding and prediction
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Chapter 6: Gaussian-process embedding and prediction"
figure:
  _target_: ser_transfer.theses.campi.processes.Prediction
  corpus: ${source}
  span: 400
  gap: 20
  process: {_target_: ser_transfer.classify.GaussianProcess}
