# @package _global_
# Table 4.5: the IS09 feature set
defaults:
  - /thesis: deng

task: figure
title: "Table 4.5: the INTERSPEECH 2009 feature set"
figure:
  _target_: ser_transfer.theses.deng.feature_tables.FeatureOverview
