"""Mastermind tournaments on an immutable event log."""
