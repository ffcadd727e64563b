# The four emotions of GeWEC.
_target_: ser_transfer.corpora.LabelScheme
emotions: [anger, fear, happiness, neutral]
