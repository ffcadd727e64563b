# An autoencoder per domain, and a network from source codes to target codes.
_target_: ser_transfer.adapt.DAENN
grid:
  hidden: [64, 256]
  decay: [1.0e-4, 1.0e-3, 1.0e-2]
