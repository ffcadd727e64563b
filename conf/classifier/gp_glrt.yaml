# @package _global_
# Campi's likelihood ratio test of healthy against ill, on Gaussian processes.
defaults:
  - override /features: emd_streams
  - override /normalize: none

classifier:
  _target_: ser_transfer.classify.GPGLRT
