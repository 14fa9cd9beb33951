"""Setting a tournament up, its entries, check-in, rounds and rulings."""
