# A segment's waveform (system=1), its IMFs 1 to 3 (2), or their bands (3), for the ratio tests.
_target_: ser_transfer.features.EMDStreams
emd:
  _target_: ser_transfer.emd.EMD
partition:
  _target_: ser_transfer.emd.EqualCounts
