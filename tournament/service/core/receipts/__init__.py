"""Storing a decision and saying what it changed, with what may not be shown kept back."""
