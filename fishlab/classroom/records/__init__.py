"""What is kept of each class: its work, roster, marks and what a grade counts."""
