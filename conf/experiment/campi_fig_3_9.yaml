# @package _global_
# Figure 3.9: decompositions under four stopping rules
defaults:
  - /thesis: campi_formulas

title: "Figure 3.9: decompositions under four stopping rules"
figure:
  _target_: ser_transfer.theses.campi.sifting.Decompositions
  formula: three_tones
  variants:
    Cauchy: {_target_: ser_transfer.emd.EMD, stop: cauchy}
    mean fluctuation: {_target_: ser_transfer.emd.EMD, stop: mean_fluctuation}
    energy difference: {_target_: ser_transfer.emd.EMD, stop: energy_difference}
    orthogonality: {_target_: ser_transfer.emd.EMD, stop: orthogonality}
  published:
    Cauchy: {IMFs: 5}
    mean fluctuation: {IMFs: 5}
    energy difference: {IMFs: 2}
    orthogonality: {IMFs: 2}
