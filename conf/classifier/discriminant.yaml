# A strongly regularised linear discriminant that avoids the directions in which speakers differ.
_target_: ser_transfer.classify.Discriminant
grid:
  shrinkage: [0.06, 0.015, 0.004, 0.001]
