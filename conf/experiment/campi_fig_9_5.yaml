# @package _global_
# Figure 9.5: Gram matrices of the RBF kernel
defaults:
  - /thesis: campi_formulas

title: "Figure 9.5: Gram matrices of the RBF kernel"
figure:
  _target_: ser_transfer.theses.campi.processes.Grams
  columns: 2
  kernels: {squared_exponential: [[0.1], [2]]}
  caption: "Part of a research method, which gives no diagnosis. Data: none, only evenly spaced times."
