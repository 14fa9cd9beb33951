"""What any file's rows go through: how they were read, their faults, and questions on them."""
