# Correlation alignment: gives the source the target's covariance.
_target_: ser_transfer.adapt.CORAL
grid:
  penalty: [100.0, 10.0, 1.0]
