# MINT: train on as many target examples as the source has.
_target_: ser_transfer.evaluation.protocols.Matched
