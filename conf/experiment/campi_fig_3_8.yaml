# @package _global_
# Figure 3.8: overshoot and undershoot of the five envelopes
defaults:
  - /thesis: campi_formulas

title: "Figure 3.8: overshoot and undershoot of the five envelopes"
figure:
  _target_: ser_transfer.theses.campi.sifting.Sifts
  formula: burst
  columns: 2
  variants:
    natural spline: {_target_: ser_transfer.emd.EMD, envelope: natural}
    clamped spline: {_target_: ser_transfer.emd.EMD, envelope: clamped}
    Akima: {_target_: ser_transfer.emd.EMD, envelope: akima}
    segment power: {_target_: ser_transfer.emd.EMD, envelope: segment_power}
    B-spline: {_target_: ser_transfer.emd.EMD, envelope: b_spline}
