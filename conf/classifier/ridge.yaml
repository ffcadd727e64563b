# Least squares, strongly regularised.
_target_: ser_transfer.classify.Ridge
grid:
  penalty: [32.0, 8.0, 2.0, 0.5, 0.125]
