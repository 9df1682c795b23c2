"""The length and threats of a lesson's game, and the sentences that depend on them."""
