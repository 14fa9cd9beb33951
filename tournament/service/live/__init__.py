"""What open pages read, kept current from the log."""
