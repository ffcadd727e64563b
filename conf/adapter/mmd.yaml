# A network's codes classify the source and have a small maximum mean discrepancy.
_target_: ser_transfer.adapt.MMD
grid:
  weight: [0.3, 1.0, 3.0]
