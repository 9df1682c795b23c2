"""From rows to stored work: which class each belongs to, and taking an import back."""
