# Whisper large v3's encoder, 8,960 values.
_target_: ser_transfer.features.Encoder
model: openai/whisper-large-v3
