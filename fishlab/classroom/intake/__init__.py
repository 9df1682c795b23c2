"""From rows to records: what each column is, which class each row joins, and undoing that."""
