# @package _global_
# A sparse autoencoder per class, from a few labelled target examples, rebuilds the source.
defaults:
  - override /protocol: few_shot

adapter:
  _target_: ser_transfer.adapt.SAE
