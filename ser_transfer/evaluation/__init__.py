"""The pipeline, protocols, selection, scores and stored models."""
