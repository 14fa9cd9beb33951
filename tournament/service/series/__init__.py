"""Use cases for festivals and seasons, and for the combined tables."""
