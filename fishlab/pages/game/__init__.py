"""The game: setting one up, the table, and the end screen."""
