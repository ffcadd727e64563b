"""Accuracy on hard cases, as the tables of docs/auto.md and docs/own-recordings.md."""
