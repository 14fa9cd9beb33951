"""The register, careers and the ladder; merging, splitting and erasing."""
