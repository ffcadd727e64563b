# Weights from a least-squares fit of the density ratio.
_target_: ser_transfer.adapt.ULSIF
