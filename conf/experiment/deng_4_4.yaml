# @package _global_
# Table 4.4: each corpus' emotions by valence
defaults:
  - /thesis: deng

task: figure
title: "Table 4.4: emotions mapped onto valence"
figure:
  _target_: ser_transfer.theses.deng.corpus_tables.ValenceMap
  of: ${merge:${cast.corpora_1},${cast.corpora_2}}
