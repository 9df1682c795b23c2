"""Starts a kernel and renders a notebook in it."""

import os
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import LargeFileManager
from tornado.web import HTTPError
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config


@dataclass
class Launch:
    kernel_id: str
    # The notebook runs as this is read.
    html: AsyncIterator[str]


class Launcher:
    def __init__(self, voila: Any) -> None:
        self._voila, self.kernels = voila, voila.kernel_manager

    async def start(self, notebook: Path, environment: Mapping[str, str]) -> Launch:
        renderer = self._renderer(notebook)
        await renderer.initialize()
        kernel_id = await self.kernels.start_kernel(path="", env={**os.environ, **environment})
        pieces = renderer.generate_content_generator(kernel_id, self.kernels.get_kernel(kernel_id))
        return Launch(kernel_id, (piece async for piece, _ in pieces))

    async def stop(self, kernel_id: str) -> None:
        # Its page may have shut it down already, or be doing so now.
        with suppress(HTTPError, KeyError):
            await self.kernels.shutdown_kernel(kernel_id, now=True)

    def _renderer(self, notebook: Path) -> Any:
        voila = self._voila
        shared = {"voila_configuration": voila.voila_configuration, "base_url": voila.base_url}
        return NotebookRenderer(
            **shared,
            traitlet_config=voila.config,
            notebook_path=notebook.name,
            template_paths=voila.template_paths,
            config_manager=voila.config_manager,
            contents_manager=LargeFileManager(
                root_dir=str(notebook.parent.resolve()), log=voila.log
            ),
            kernel_spec_manager=voila.kernel_spec_manager,
            page_config=get_page_config(**shared, settings=voila.app.settings, log=voila.log),
        )
