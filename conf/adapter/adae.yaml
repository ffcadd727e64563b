# A denoising autoencoder of the source, drawn towards one of the target.
_target_: ser_transfer.adapt.ADAE
grid:
  hidden: [64, 256]
  decay: [1.0e-4, 1.0e-3, 1.0e-2]
  beta: [0.05, 1.0]
