# The settings whose target predictions best teach the source's labels back.
_target_: ser_transfer.evaluation.selection.ReverseValidation
