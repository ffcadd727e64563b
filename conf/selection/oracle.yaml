# The best on the test set's own labels: an upper bound, marked as such.
_target_: ser_transfer.evaluation.selection.Oracle
