"""From marks and answers to a gradebook's file."""
