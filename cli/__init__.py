"""The `mastermind` command."""
