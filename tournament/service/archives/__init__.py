"""A tournament, a festival or a season, out of one database and into another."""
