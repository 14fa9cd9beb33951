"""The database: its engines, the event log, and the names that give the log meaning."""
