# @package _global_
# Figure 4.10: waveforms and spectrograms of normal and whispered speech
defaults:
  - /thesis: deng

task: figure
title: "Figure 4.10: normal and whispered speech of ${cast.gewec_name}"
figure:
  _target_: ser_transfer.theses.deng.whispered_speech.NormalAndWhispered
  corpus: ${cast.gewec}
  emotions: [neutral, anger]
