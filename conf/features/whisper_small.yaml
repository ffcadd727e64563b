# Whisper small's encoder: the most accurate across corpora, 5,376 values.
_target_: ser_transfer.features.Encoder
