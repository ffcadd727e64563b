# A denoising autoencoder of the target encodes both domains.
_target_: ser_transfer.adapt.DAE
grid:
  hidden: [64, 256]
  decay: [1.0e-4, 1.0e-3, 1.0e-2]
  max_iter: [50, 250]
