# @package _global_
# Figure 9.3: the segments of each speaker
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Figure 9.3: the segments of each speaker"
figure:
  _target_: ser_transfer.theses.campi.cohort.SegmentCounts
  corpus: ${source}
  protocol: ${protocol}
  published:
    female: {speakers: 23, fewest: 442}
    male: {speakers: 14, fewest: 372}
