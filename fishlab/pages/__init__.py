"""Every page, for any host. They know nothing of widgets, Tornado or the environment."""
