# Multiple kernel learning over the features' streams.
_target_: ser_transfer.classify.MKLSVM
