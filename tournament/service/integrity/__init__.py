"""Checking a log: one of our own for `db verify`, and one from outside for an import."""
