"""From heats to a final."""
