# Each corpus by itself, then part of each target speaker's mean taken out.
_target_: ser_transfer.adapt.VoiceScaling
