# Any Whisper, wav2vec 2.0, HuBERT or WavLM: features.model=NAME_OR_FOLDER.
_target_: ser_transfer.features.Encoder
