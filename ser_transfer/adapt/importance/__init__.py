"""Adapters that weight each source example by the density ratio p_target(x) / p_source(x)."""
