# Whisper base's encoder, 2,048 values.
_target_: ser_transfer.features.Encoder
model: openai/whisper-base
