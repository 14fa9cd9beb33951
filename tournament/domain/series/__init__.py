"""Festivals and seasons. Each is a series: a named set of tournaments with a combined table."""
