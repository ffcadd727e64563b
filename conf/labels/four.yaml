# The four emotions that most corpora share.
_target_: ser_transfer.corpora.LabelScheme
emotions: [anger, happiness, neutral, sadness]
