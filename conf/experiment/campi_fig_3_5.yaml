# @package _global_
# Figure 3.5: end effects under each boundary rule
defaults:
  - /thesis: campi_formulas

title: "Figure 3.5: end effects under each boundary rule"
figure:
  _target_: ser_transfer.theses.campi.sifting.Decompositions
  formula: two_tones
  variants: ${boundaries}
  terms: true
