# skada's entropic optimal transport: moves each source example among the target's.
_target_: skada.EntropicOTMappingAdapter
reg_e: 0.1
norm: median
tol: 1.0e-6
grid:
  reg_e: [0.03, 0.1, 0.3]
