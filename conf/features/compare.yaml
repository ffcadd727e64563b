# openSMILE's ComParE 2016, 6,373 values. An extra, not for commercial use.
_target_: ser_transfer.features.OpenSmile
feature_set: ComParE_2016
