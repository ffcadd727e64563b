# @package _global_
# Table 4.9: the classes of GeWEC and EMO-DB
defaults:
  - /thesis: deng_whisper

task: figure
title: "Table 4.9: examples of each class in ${cast.gewec_name} and EMO-DB"
notes: ["${cast.notes.gewec}"]
figure:
  _target_: ser_transfer.theses.deng.corpus_tables.ClassCounts
  of: {Normal: "${cast.gewec}:normal", Whispered: "${cast.gewec}:whispered", EMO-DB: "emodb:deng"}
  schemes:
    - {emotions: "${labels.emotions}"}
    - {emotions: "${labels.emotions}", by: valence}
    - {emotions: "${labels.emotions}", by: arousal}
  published:
    Normal: {anger: 160, fear: 160, happiness: 160, neutral: 160, negative: 320, positive: 320, low: 160, high: 480}
    Whispered: ${.Normal}
    EMO-DB: {anger: 127, fear: 55, happiness: 64, neutral: 78, negative: 182, positive: 142, low: 78, high: 246}
