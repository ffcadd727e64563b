# One encoder for both domains, with a decoder each.
_target_: ser_transfer.adapt.SHLA
grid:
  hidden: [64, 256]
  decay: [1.0e-4, 1.0e-3, 1.0e-2]
  gamma: [0.3, 1.0]
  max_iter: [50, 250]
