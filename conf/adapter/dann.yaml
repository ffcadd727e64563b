# A network's codes classify the source and fool a critic of the domain.
_target_: ser_transfer.adapt.DANN
grid:
  weight: [0.1, 1.0, 3.0]
