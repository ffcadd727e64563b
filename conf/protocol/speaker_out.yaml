# Leave one target speaker out, or one of `folds` groups of speakers.
_target_: ser_transfer.evaluation.protocols.SpeakerOut
