"""From a teacher's files to rows and people. Nothing is stored here."""
