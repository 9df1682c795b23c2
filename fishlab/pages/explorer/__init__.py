"""The threat explorer: a page, and a module for each of its tabs."""
