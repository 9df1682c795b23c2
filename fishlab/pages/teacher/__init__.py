"""The teacher's dashboard: a page, what it is looking at, and its tabs."""
