"""The one way that fishlab says no."""


class Refusal(ValueError):
    """Bad input, in words for whoever gave it. Nothing was changed. Any other error is a bug."""
