"""Whose work is whose: names, the evidence for a match, and what is left to ask the teacher."""
