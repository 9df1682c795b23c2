"""What a class's work shows."""
