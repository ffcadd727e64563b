# Kernel mean matching: weights that move the source's mean in kernel space onto the target's.
_target_: ser_transfer.adapt.KMM
