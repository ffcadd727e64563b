# Adds the target with estimated labels, and estimates its class shares.
_target_: ser_transfer.adapt.SelfTraining
grid:
  target_trust: [0.25, 0.5, 1.0]
