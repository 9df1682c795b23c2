"""The steps from each version of the class database to the next."""
