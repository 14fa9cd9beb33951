"""Taking in what a file holds: rosters, score sheets and archives, whole or not at all."""
