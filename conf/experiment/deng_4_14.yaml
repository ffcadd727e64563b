# @package _global_
# Table 4.14: fit time of DAE, SHLA and ELM-AE over the number of hidden units
defaults:
  - /thesis: deng

task: figure
title: "Table 4.14: fit time on ${cast.gewec_name}"
trials: 3
notes: ["${cast.notes.gewec}"]
figure:
  _target_: ser_transfer.theses.deng.fit_times.FitTimes
  source: ${cast.gewec}:normal
  target: ${cast.gewec}:whispered
  hidden: [64, 128, 256, 512, 1024]
  adapters:
    DAE: {_target_: ser_transfer.adapt.DAE}
    SHLA: {_target_: ser_transfer.adapt.SHLA}
    ELM-AE: {_target_: ser_transfer.adapt.ELMAE}
  published:
    "64": {DAE: 4.734 ± 0.500, SHLA: 11.348 ± 2.091, ELM-AE: 0.020 ± 0.005}
    "128": {DAE: 9.098 ± 2.808, SHLA: 15.799 ± 1.543, ELM-AE: 0.035 ± 0.005}
    "256": {DAE: 14.023 ± 2.904, SHLA: 27.159 ± 3.885, ELM-AE: 0.086 ± 0.0569}
    "512": {DAE: 23.062 ± 4.828, SHLA: 42.896 ± 8.322, ELM-AE: 0.154 ± 0.029}
    "1024": {DAE: 35.952 ± 11.126, SHLA: 61.502 ± 14.604, ELM-AE: 0.337 ± 0.040}
