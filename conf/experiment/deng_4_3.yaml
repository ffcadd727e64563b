# @package _global_
# Table 4.3: the two classes of FAU AEC's training and test sets
defaults:
  - /thesis: deng

task: figure
title: "Table 4.3: examples of ${cast.fau_name}'s two classes"
figure:
  _target_: ser_transfer.theses.deng.corpus_tables.ClassCounts
  of: {Train: "${cast.fau_aibo}:train", Test: "${cast.fau_aibo}:test", All: "${cast.fau_aibo}"}
  schemes: [{by: valence}]
  published:
    Train: {negative: 3358, positive: 6601, all: 9959}
    Test: {negative: 2465, positive: 5792, all: 8257}
    All: {negative: 5823, positive: 12393, all: 18216}
