# @package _global_
# Figure 3.4: one IMF follows a change of frequency
defaults:
  - /thesis: campi_formulas

title: "Figure 3.4: one IMF follows a change of frequency"
figure:
  _target_: ser_transfer.theses.campi.sifting.Decompositions
  formula: switch
  variants: ${plain}
  terms: true
  frequencies: 1
