# @package _global_
# Chapter 7: the time-frequency partition and its searches
defaults:
  - /thesis: campi_parkinsons

task: figure
title: "Chapter 7: the time-frequency partition and its searches"
figure:
  _target_: ser_transfer.theses.campi.bands.Partitions
  corpus: ${source}
  partitions:
    equal counts: {_target_: ser_transfer.emd.EqualCounts}
    multinomial search: {_target_: ser_transfer.emd.MultinomialSearch}
    Gaussian search: {_target_: ser_transfer.emd.GaussianSearch}
    multinomial search, Eq 7.10 as printed: {_target_: ser_transfer.emd.MultinomialSearch, objective: area}
