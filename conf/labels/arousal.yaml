# Low against high.
_target_: ser_transfer.corpora.LabelScheme
by: arousal
