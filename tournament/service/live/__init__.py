"""Use cases of play at a distance: tokens, access, retries, clocks and the stream."""
