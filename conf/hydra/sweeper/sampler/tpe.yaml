name: tpe
seed: 0
