# Windowed statistics of the samples, the instantaneous frequency and the spline coefficients.
_target_: ser_transfer.features.Series
