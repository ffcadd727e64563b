# Settles scaling, classifier and adaptation itself, without target labels.
_target_: ser_transfer.model.auto.Auto
