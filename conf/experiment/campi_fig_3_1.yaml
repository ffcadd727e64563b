# @package _global_
# Figure 3.1: the first steps of sifting
defaults:
  - /thesis: campi_formulas

title: "Figure 3.1: the first steps of sifting"
figure:
  _target_: ser_transfer.theses.campi.sifting.Sifts
  formula: three_tones
  variants: ${plain}
  sifts: 4
  columns: 2
