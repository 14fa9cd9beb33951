"""Joining without cards: one code on the wall, and a director who lets each phone in."""
