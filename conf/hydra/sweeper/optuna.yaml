# Optuna searches the stages' settings that are given several values, by the selection rule's rating.
defaults:
  - sampler: tpe
  - _self_

_target_: ser_transfer.evaluation.search.OptunaSearch
direction: maximize
n_trials: 20
n_jobs: 2
# More ranges, as in {classifier.C: "interval(0.1, 10)"}
params: null
