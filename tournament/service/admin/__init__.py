"""The database, its backups, tokens, and the hall's address."""
