"""A package, because copies of `notebooks/teacher.ipynb` import its `page`."""
