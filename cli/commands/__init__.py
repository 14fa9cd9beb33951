"""Thin commands over the service. None imports the database stack until it runs."""
