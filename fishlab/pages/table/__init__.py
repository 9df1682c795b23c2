"""A game at a table, as one student sees it from their own device."""
