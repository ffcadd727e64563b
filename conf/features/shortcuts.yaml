# Duration, level and leading silence alone, to expose a flaw in the data.
_target_: ser_transfer.features.Shortcuts
