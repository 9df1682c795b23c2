"""From matched work and its marks to a grade, and to the files that carry it away."""
