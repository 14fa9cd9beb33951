"""The rules of the game and of a tournament. Pure: no database, file, clock or chance."""
