"""`token` and `serve`: the live service."""
