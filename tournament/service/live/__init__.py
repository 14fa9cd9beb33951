"""Use cases of play at a distance: moves from phones, clocks and the stream."""
