"""The static host and its builder."""
