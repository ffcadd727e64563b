# @package _global_
# Figure 4.11: the 50 best features by contour and functional
defaults:
  - /thesis: deng_whisper

task: figure
title: "Figure 4.11: the 50 best features of ${cast.gewec_name} by information gain"
notes: ["${cast.notes.gewec}"]
figure:
  _target_: ser_transfer.theses.deng.feature_tables.BestFeatures
  of: {normal: "${cast.gewec}:normal", whispered: "${cast.gewec}:whispered"}
  schemes:
    emotion: {emotions: "${labels.emotions}"}
    valence: {emotions: "${labels.emotions}", by: valence}
    arousal: {emotions: "${labels.emotions}", by: arousal}
