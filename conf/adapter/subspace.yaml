# skada's subspace alignment: turns the source's principal axes onto the target's.
_target_: skada.SubspaceAlignmentAdapter
n_components: 64
grid:
  n_components: [32, 64, 128]
