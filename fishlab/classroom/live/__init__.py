"""A class in session, and its tables."""
