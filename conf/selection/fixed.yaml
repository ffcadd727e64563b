# The settings as they are given.
_target_: ser_transfer.evaluation.selection.Fixed
