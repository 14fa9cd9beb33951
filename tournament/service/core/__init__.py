"""What every use case is built from: the unit of work, event streams, and names as typed."""
