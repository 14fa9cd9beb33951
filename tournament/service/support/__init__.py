"""What the use cases are built from. Nothing here can be called from afar."""
