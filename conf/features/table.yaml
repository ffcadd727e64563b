# The features that the files themselves hold: features.npz, or columns of a table.
_target_: ser_transfer.features.GivenFeatures
