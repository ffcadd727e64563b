"""Corpora that are generated in place of licensed or private ones."""
