"""Likelihood ratio tests on waveforms, with their Gaussian processes and Fisher kernels."""
