"""Makes the catalogs that `fishlab.words` reads. Babel is needed here, and never at run time."""
