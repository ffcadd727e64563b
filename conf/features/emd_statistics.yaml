# Campi's library: series_statistics of each of the five EMD streams.
defaults: [series_statistics, _self_]
emd:
  _target_: ser_transfer.emd.EMD
