# Complete ensemble EMD with adaptive noise: the copies are averaged IMF by IMF.
defaults: [plain, _self_]
_target_: ser_transfer.emd.CEEMDAN
