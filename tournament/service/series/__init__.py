"""Festivals and seasons, and their combined tables."""
