# @package _global_
# Table 4.2: statistics of FAU AEC, GeWEC, SUSAS, VAM
defaults:
  - /thesis: deng

task: figure
title: "Table 4.2: overview of the corpora"
figure:
  _target_: ser_transfer.theses.deng.corpus_tables.Overview
  of: ${cast.corpora_2}
  published:
    Time (h:mm): {FAU AEC: "9:20", GeWEC: "0:13", SUSAS: "1:01", VAM: "0:47"}
    Rate (kHz): {FAU AEC: 16, GeWEC: 44.1, SUSAS: 8, VAM: 16}
    Male: {FAU AEC: 21, GeWEC: 2, SUSAS: 4, VAM: 15}
    Female: {FAU AEC: 30, GeWEC: 2, SUSAS: 3, VAM: 32}
    Negative: {FAU AEC: 5823, GeWEC: 640, SUSAS: 1616, VAM: 876}
    Positive: {FAU AEC: 12393, GeWEC: 640, SUSAS: 1977, VAM: 71}
    All: {FAU AEC: 18216, GeWEC: 1280, SUSAS: 3593, VAM: 947}
