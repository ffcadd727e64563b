# @package _global_
# Campi's Fisher-kernel test of healthy against ill, on banks of ARIMA models.
defaults:
  - override /features: emd_streams
  - override /normalize: none

classifier:
  _target_: ser_transfer.classify.FisherGLRT
