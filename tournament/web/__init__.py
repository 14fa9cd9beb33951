"""The HTTP API and the live pages."""
