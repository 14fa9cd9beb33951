"""Declaring a use case and calling it: who may, only once, and only on what they saw."""
