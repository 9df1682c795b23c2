"""What a class's work shows: groups that may be compared, their statistics and their writing."""
