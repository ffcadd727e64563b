# Whisper medium's encoder, 7,168 values.
_target_: ser_transfer.features.Encoder
model: openai/whisper-medium
