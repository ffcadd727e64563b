# openSMILE's eGeMAPS v02, 88 values. An extra, not for commercial use.
_target_: ser_transfer.features.OpenSmile
feature_set: eGeMAPSv02
