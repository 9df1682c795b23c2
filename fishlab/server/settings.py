"""Voilà's settings, the same under `fishlab serve` and as a Jupyter server extension."""

from typing import Any

from traitlets.config import Config

# Any other that happens to be installed, above all Plotly's 5 MB, would go to every visitor.
EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
_TEACHERS_FILES = "*.guide.md", "quizzes", "edit.ipynb", "prepare.ipynb", "teacher.ipynb"
_DEFLATE = {"compression_level": 3}
COMPRESSION = {"compress_response": True, "websocket_compression_options": _DEFLATE}


def configure_pages(config: Config) -> None:
    config.VoilaConfiguration.update(
        template="fishlab",
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=EXTENSIONS,
        # So that a mistake in a teacher's file is named on the page.
        show_tracebacks=True,
    )


def configure_jupyter_server(config: Config, *, compress_socket: bool) -> None:
    """For a student's own server, started in a copy of the repository.

    JupyterHub's usual Node proxy passes a compressed WebSocket, but its Python port refuses one.
    """
    configure_pages(config)
    config.VoilaConfiguration.prelaunch_hook = allow_shutdown
    # Unless both MathJax settings are None, Voilà fetches it from another host.
    config.ServerApp.tornado_settings = {
        "compress_response": True,
        "mathjax_url": None,
        "mathjax_config": None,
    }
    config.ServerApp.websocket_compression_options = _DEFLATE if compress_socket else None
    config.ServerApp.default_url = config.LabApp.default_url = "/voila/render/notebooks/home.ipynb"
    # These hold the quizzes' keys. Hidden from JupyterLab's lists, they still open by address.
    config.ContentsManager.hide_globs.extend(_TEACHERS_FILES)


def allow_shutdown(handler: Any, **_: Any) -> None:
    """Sets the cookie without which a closing page cannot shut its kernel down."""
    handler.xsrf_token  # noqa: B018
