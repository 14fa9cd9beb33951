"""Read tables, each a function of the log."""
