# @package _global_
# Figure 3.6: envelopes under each boundary rule
defaults:
  - /thesis: campi_formulas

title: "Figure 3.6: envelopes under each boundary rule"
figure:
  _target_: ser_transfer.theses.campi.sifting.Sifts
  formula: growing
  variants: ${boundaries}
