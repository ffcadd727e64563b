# Train on the source, adapt to the unlabelled target, test on the target.
_target_: ser_transfer.evaluation.protocols.CrossCorpus
