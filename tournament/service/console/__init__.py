"""What the console's pages read, and no route offers."""
