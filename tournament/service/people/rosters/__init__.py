"""Importing rosters, whole or not at all."""
