"""Lessons that travel in a link or a file. Anyone can send one, so none is trusted."""
