# @package _global_
# Figure 4.5: Gram matrices of the spectral mixture kernel
defaults:
  - /thesis: campi_formulas

title: "Figure 4.5: Gram matrices of the spectral mixture kernel"
figure:
  _target_: ser_transfer.theses.campi.processes.Grams
  columns: 2
  kernels: {spectral_mixture: [[10, 0.5], [30, 0.5], [100, 1], [2, 5.0e-4]]}
