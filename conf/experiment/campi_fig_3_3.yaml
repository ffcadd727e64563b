# @package _global_
# Figure 3.3: two tones and their IMFs
defaults:
  - /thesis: campi_formulas

title: "Figure 3.3: two tones and their IMFs"
figure:
  _target_: ser_transfer.theses.campi.sifting.Decompositions
  formula: two_tones
  variants: ${plain}
  terms: true
  frequencies: 2
