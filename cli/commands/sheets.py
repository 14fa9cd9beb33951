"""`sheet`: score sheets, in and out."""
