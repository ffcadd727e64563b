# The same as mfcc, of each of the five EMD streams.
defaults: [mfcc, _self_]
emd:
  _target_: ser_transfer.emd.EMD
