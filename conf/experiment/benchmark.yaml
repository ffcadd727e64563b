# @package _global_
# Every method, with each corpus in turn as the target and all the others as the source
defaults:
  - override /labels: four
  - override /selection: source_cv

title: Leave one corpus out
trials: 3
selection: {budget: 3}
sweep:
  target: ser_transfer.cli.benchmark.targets
  method: ser_transfer.cli.benchmark.methods
table: {_target_: ser_transfer.report.benchmark.Benchmark}
