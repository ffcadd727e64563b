# Ensemble EMD: the mean over copies with noise added, against mode mixing.
defaults: [plain, _self_]
_target_: ser_transfer.emd.EEMD
