# Add this to a hub whose users' environment has fishlab installed.
c = get_config()  # noqa: F821

c.Spawner.cmd = ["python", "-m", "fishlab.server.hub"]
c.Spawner.default_url = "/voila/render/notebooks/home.ipynb"
