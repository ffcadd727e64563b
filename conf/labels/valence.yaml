# Negative against positive.
_target_: ser_transfer.corpora.LabelScheme
by: valence
