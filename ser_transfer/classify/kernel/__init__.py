"""Kernel SVMs, and multiple kernel learning."""
