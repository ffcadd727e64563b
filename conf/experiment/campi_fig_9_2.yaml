# @package _global_
# Figure 9.2: patients by UPDRS II-5 score and sex
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Figure 9.2: patients by UPDRS II-5 score and sex"
figure:
  _target_: ser_transfer.theses.campi.cohort.SpeakerCounts
  corpus: ${source}
  by: stage
  without: ["${classifier.null_class}"]
  published:
    UPDRS 0: {female: 2, male: 5, pooled: 7}
    UPDRS 1: {female: 2, male: 4, pooled: 6}
    UPDRS 2: {female: 0, male: 2, pooled: 2}
    UPDRS 3: {female: 0, male: 1, pooled: 1}
