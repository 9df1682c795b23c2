"""Files in and results out, with nothing stored: for the command line and `fishlab.results`."""
