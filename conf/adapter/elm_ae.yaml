# The solved output weights of a random layer on the target encode both domains.
_target_: ser_transfer.adapt.ELMAE
grid:
  hidden: [64, 256, 1024]
  C: [1.0e-3, 0.1, 10.0, 1.0e+3]
