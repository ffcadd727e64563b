# Empirical mode decomposition with the thesis' settings, for task=decompose.
_target_: ser_transfer.emd.EMD
