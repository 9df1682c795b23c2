"""A lesson: its bar, its steps, and taking it in a class."""
