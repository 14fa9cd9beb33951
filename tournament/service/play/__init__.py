"""Matches, moves, clocks, score sheets, replays and reviews."""
