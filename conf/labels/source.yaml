# Whichever classes the source has.
_target_: ser_transfer.corpora.LabelScheme
