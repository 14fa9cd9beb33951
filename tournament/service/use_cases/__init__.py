"""What a director can ask for, in groups: players, tournaments, rounds, matches and the rest."""
