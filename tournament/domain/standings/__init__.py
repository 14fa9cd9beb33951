"""Who is ahead, and why."""
