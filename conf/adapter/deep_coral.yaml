# A network's codes classify the source and have one covariance in both domains.
_target_: ser_transfer.adapt.DeepCORAL
grid:
  weight: [1.0, 10.0, 100.0]
