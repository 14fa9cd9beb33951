"""Working out each finished game's review once, and keeping it."""
