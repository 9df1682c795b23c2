"""What several pages use: controls, cards, charts and experiments."""
