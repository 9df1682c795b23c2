"""The teacher's own page: from choosing a lesson to its results, with the guides."""
