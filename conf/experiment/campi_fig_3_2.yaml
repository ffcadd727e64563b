# @package _global_
# Figure 3.2: Argand diagrams of an IMF and of a Fourier harmonic
defaults:
  - /thesis: campi_formulas

title: "Figure 3.2: Argand diagrams of an IMF and of a Fourier harmonic"
figure:
  _target_: ser_transfer.theses.campi.sifting.Argand
  formulas: [cosine, swelling]
