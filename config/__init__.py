"""Rule presets."""
