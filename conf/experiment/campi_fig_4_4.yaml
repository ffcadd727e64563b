# @package _global_
# Figure 4.4: Gram matrices of four Gaussian-process kernels
defaults:
  - /thesis: campi_formulas

title: "Figure 4.4: Gram matrices of four Gaussian-process kernels"
figure:
  _target_: ser_transfer.theses.campi.processes.Grams
  columns: 6
  kernels:
    rational_quadratic: &grid [[0.25, 0.5], [1, 0.5], [3, 0.5], [0.25, 7], [1, 7], [3, 7]]
    periodic: *grid
    locally_periodic: [[0.25, 0.25, 0.5], [1, 1, 0.5], [3, 3, 0.5], [0.25, 0.25, 7], [1, 1, 7], [3, 3, 7]]
    squared_exponential: [[0.25], [1], [3]]
