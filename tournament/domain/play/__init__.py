"""What happens at a board: pegs, games, matches, their results and corrections."""
