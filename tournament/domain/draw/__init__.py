"""Who is in a tournament, and who meets whom."""
