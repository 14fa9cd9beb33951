"""Standings, club tables, prizes, certificates and the arbiter's report."""
