"""Pieces of a tab that have state or actions of their own, or that two tabs share."""
