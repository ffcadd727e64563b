# @package _global_
# Figure 9.4: empirical covariances against RBF Gram matrices
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Figure 9.4: empirical covariances against RBF Gram matrices"
figure:
  _target_: ser_transfer.theses.campi.processes.Covariances
  corpus: ${source}
