# Cepstra and log energy, pooled over the utterance. Set families=[lfcc,plp] for others.
_target_: ser_transfer.features.Cepstra
