"""All that we use of Voila's undocumented parts. tests/test_internals.py watches them."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from tornado.web import Application
from voila.app import Voila
from voila.notebook_renderer import NotebookRenderer
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.execution_request_handler import ExecutionRequestHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.utils import get_page_config

__all__ = [
    "CellRunner",
    "EmbeddedVoila",
    "NotebookInMemory",
    "VoilaKernelWebsocketHandler",
    "VoilaShutdownKernelHandler",
]


class EmbeddedVoila:
    """Voila's managers, templates and files, without its own routes and its own loop."""

    def __init__(self, **traits: object) -> None:
        self._voila = Voila(**traits)
        self._voila.initialize([])
        self._exporter = None
        self.static_folders: list[str] = self._voila.static_paths
        self.extension_folders: list[str] = self._voila.labextensions_path

    def start_managers(self) -> dict[str, Any]:
        """Make the manager of kernels, and give the settings for a Tornado application."""
        settings: dict[str, Any] = self._voila.init_settings()
        self.kernels = self._voila.kernel_manager
        return settings | {"jinja2_env": settings["voila_jinja2_env"]}

    def application(self, routes: list[Any], settings: dict[str, Any]) -> Application:
        application = self._voila.app = Application(routes, **settings)
        return application

    def page_options(self) -> dict[str, Any]:
        """For the route of a `TornadoVoilaHandler`."""
        voila = self._voila
        options = voila.voila_configuration
        return {"template_paths": voila.template_paths, "config": voila.config, "voila_configuration": options}

    async def render(self, notebook: str, kernel_id: str, settings: dict[str, Any], hook: Callable[[Any], Any]) -> str:
        """Run a notebook in a kernel, and give its page. `hook` may change the page's configuration."""
        voila = self._voila
        renderer = NotebookRenderer(
            notebook_path=notebook,
            base_url=voila.base_url,
            page_config=hook(get_page_config(voila.base_url, settings, voila.log, voila.voila_configuration)),
            voila_configuration=voila.voila_configuration,
            traitlet_config=voila.config,
            template_paths=voila.template_paths,
            contents_manager=voila.contents_manager,
            kernel_spec_manager=voila.kernel_spec_manager,
        )
        await renderer.initialize()
        # Voila would compile the template again for every page, and no move gets through meanwhile.
        renderer.exporter = self._exporter = self._exporter or renderer.exporter
        return str(await renderer.generate_content_str(kernel_id, self.kernels.get_kernel(kernel_id)))


def kernel_id_for(notebook: Any) -> str | None:
    """The kernel in which this notebook's cells wait to be run."""
    return next((id for id, waiting in CellRunner._execution_data.items() if waiting["nb"] is notebook), None)


class NotebookInMemory(TornadoVoilaHandler):  # type: ignore[misc]
    """Renders its `notebook`, which must be set before `get`, and reads no file."""

    notebook: Any

    @property
    def contents_manager(self) -> Any:
        # Voila would put into the page any file that a picture names, if it were told that one exists.
        model = {"type": "notebook", "content": self.notebook}
        return SimpleNamespace(get=lambda path: model, file_exists=lambda path: False)


class CellRunner(ExecutionRequestHandler):  # type: ignore[misc]
    """Runs a page's cells, and sends their outputs one at a time.

    Voila's page drops whatever follows a widget in the same message, if the widget has not arrived yet.
    """

    _executor = None  # Voila reads it when a page closes, but sets it only when the cells begin to run.

    @property
    def kernel(self) -> object:
        return self.kernel_manager.get_kernel(self._kernel_id)

    @property
    def cells(self) -> list[Any]:
        """Those that are about to be run. A change to them no longer shows in the page's text."""
        waiting = self._execution_data.get(self._kernel_id)
        return list(waiting["nb"].cells) if waiting else []

    def on_close(self) -> None:
        if self._executor and self._executor.kc:
            self._executor.kc.stop_channels()

    def write_message(self, message: dict[str, Any], binary: bool = False) -> Any:
        payload = message["payload"]
        outputs = payload.get("output_cell", {}).get("outputs", [])
        if len(outputs) > 1:
            for output in outputs:
                # The page hangs up after the last cell, so these must not look like it.
                single = payload | {"output_cell": {"outputs": [output]}, "total_cell": 0}
                super().write_message(message | {"payload": single})
            message = message | {"payload": payload | {"output_cell": {"outputs": []}}}
        return super().write_message(message, binary)
