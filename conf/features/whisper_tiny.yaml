# Whisper tiny's encoder: the fastest, 1,152 values.
_target_: ser_transfer.features.Encoder
model: openai/whisper-tiny
