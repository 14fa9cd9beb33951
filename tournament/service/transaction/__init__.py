"""What a use case works through: a unit of work, and a ledger for each tournament in it."""
