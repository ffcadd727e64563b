# Weights from a maximum-likelihood fit of the density ratio.
_target_: ser_transfer.adapt.KLIEP
