# The same, with held-out utterances weighted by their likeness to the target.
_target_: ser_transfer.evaluation.selection.WeightedCV
