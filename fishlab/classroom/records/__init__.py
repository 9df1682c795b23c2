"""What is kept of each class, and its backups."""
