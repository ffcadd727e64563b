# @package _global_
# Table 4.1: statistics of ABC, AVIC, EMO-DB, eNTERFACE
defaults:
  - /thesis: deng

task: figure
title: "Table 4.1: overview of the corpora"
notes: ["${cast.notes.abc}"]
figure:
  _target_: ser_transfer.theses.deng.corpus_tables.Overview
  of: ${cast.corpora_1}
  published:
    Time (h:mm): {ABC: "1:15", AVIC: "1:47", EMO-DB: "0:22", eNTERFACE: "1:00"}
    Rate (kHz): {ABC: 16, AVIC: 44, EMO-DB: 16, eNTERFACE: 16}
    Male: {ABC: 4, AVIC: 11, EMO-DB: 5, eNTERFACE: 34}
    Female: {ABC: 4, AVIC: 10, EMO-DB: 5, eNTERFACE: 8}
    Negative: {ABC: 213, AVIC: 553, EMO-DB: 352, eNTERFACE: 855}
    Positive: {ABC: 217, AVIC: 2449, EMO-DB: 142, eNTERFACE: 422}
    All: {ABC: 400, AVIC: 3002, EMO-DB: 494, eNTERFACE: 1277}
