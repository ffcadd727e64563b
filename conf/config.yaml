defaults:
  - _self_
  - labels: source
  - features: is09
  - normalize: auto
  - classifier: auto
  - protocol: cross_corpus
  - adapter: auto
  - selection: fixed
  - emd: plain
  - tracking: mlflow

task: evaluate

# Each a corpus name, a manifest, a folder, or a list of those
source: null
target: null
# Whether task=fit learns from the labels that the target has
target_labels: true
# Adapt to this instead of the target, which is then only tested on
adapt_on: null
# Of the target: a number from 0, mix, or auto for each person's own. null is the model's for
# task=predict, auto for task=fit, and mix otherwise.
channel: null
# How common the classes are, for a model: equal, or as in {neutral: 0.9}. null estimates.
priors: null
# The positive class of two; null takes spoof or ill, or else the later in the alphabet
positive: null
# A stored model's folder, to predict with, evaluate or export; null is the ready model
model: null
# What the page of task=predict holds: none, the excerpts that it offers, or all turns
audio: excerpts
# Modules of yours that a model or a result names
imports: []

trials: 10
seed: 0
device: auto

data_dir: data
roots: {}
cache_dir: outputs/cache
# Past this size, what was used longest ago leaves the cache.
cache_gb: 10
# By default a folder under outputs/ that is named after the run
out: null
# Replace a result in `out` that another configuration made
overwrite: false

# Whether a thesis' experiment runs on its own corpora (thesis) or on stand-ins (open)
corpora: thesis
# An experiment's axes, as {axis: {level: overrides}}, and how its cells are shown
sweep: {}
# Run these levels only
only: []
# Leave these levels out
without: []
# The corpora of +experiment=matrix or benchmark; by default all that are present
among: []
# More adapters for +experiment=benchmark
also: []
title: null
notes: []
table: null
figure: null

# Hydra's names for `out`
hydra:
  run: {dir: "${out}"}
  sweep: {dir: "${out}"}
