# Campi's EMD-MFCC: mfcc_frames of each of the five EMD streams.
defaults: [mfcc_frames, _self_]
emd:
  _target_: ser_transfer.emd.EMD
