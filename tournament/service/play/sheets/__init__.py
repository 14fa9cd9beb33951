"""Importing score sheets, whole or not at all."""
