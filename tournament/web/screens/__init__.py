"""Live pages: each address is rendered once for all who watch it, and sent only as it changes."""
