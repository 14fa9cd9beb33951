"""Rosters, score sheets, exports and archives."""
