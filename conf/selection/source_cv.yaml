# The best of the stages' grids on held-out source speakers.
_target_: ser_transfer.evaluation.selection.SourceCV
