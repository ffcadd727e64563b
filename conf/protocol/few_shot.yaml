# A few labelled target examples; train on the source, on them (target), or on both.
_target_: ser_transfer.evaluation.protocols.FewShot
