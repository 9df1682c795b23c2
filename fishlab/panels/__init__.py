"""The ipywidgets host: pages as widgets, for JupyterLab and Voilà."""
