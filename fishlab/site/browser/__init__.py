"""The Python that runs in a visitor's browser, beneath the pages."""
