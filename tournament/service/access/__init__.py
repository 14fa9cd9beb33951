"""Who may call a use case from afar, and calling it once however often it is sent."""
