# Cut recordings into segments; within each sex, hold out one speaker of each class in turn.
_target_: ser_transfer.evaluation.rotation.Rotation
