"""Run a notebook in a kernel of this Python."""

import os
import sys
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from traitlets import Type

from cardgames.language import BadInput, Text
from cardgames.notebooks import WIDGET
from cardgames.notebooks.reading import code_cells, place_of
from cardgames.notebooks.saved_outputs import vouch_for

SECONDS_FOR_A_CELL = 120
_LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"

_FAILED = Text("{cell} stopped with {error}: {message}")
_TOO_SLOW = Text("{cell} was still running after {seconds} seconds.")
_CRASHED = Text("{cell} made Python crash.")


class _ThisPython(KernelSpecManager):
    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(argv=[sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"])


class _ShellChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        # Sending can use up ZeroMQ's one signal that a reply has come. This wakes whoever waits for it.
        self.socket.get(zmq.EVENTS)


class CellClient(AsyncKernelClient):
    """For nbclient, which writes to the kernel for an `Output` widget while it waits for the cell to end."""

    shell_channel_class = Type(_ShellChannel)


def run(notebook: Any, folder: Path, name: str) -> None:
    """Give it its outputs, in memory. Each widget leaves its still picture. A cell that fails raises `BadInput`."""
    begun = []
    client = NotebookClient(
        notebook,
        timeout=SECONDS_FOR_A_CELL,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR"],
        store_widget_state=False,
        record_timing=False,
        resources={"metadata": {"path": folder}},
        on_cell_execute=lambda cell, cell_index: begun.append(place_of(cell.id, notebook, name)),
    )
    client.km = client.create_kernel_manager()
    client.km.kernel_spec_manager = _ThisPython()
    client.km.client_factory = CellClient
    try:
        # With that name, widgets would take this for a notebook that is open in JupyterLab.
        client.execute(env={key: value for key, value in os.environ.items() if key != "JPY_SESSION_NAME"})
    except CellExecutionError as error:
        raise BadInput(_FAILED, cell=begun[-1], error=error.ename, message=" ".join(error.evalue.split())) from None
    except (CellTimeoutError, DeadKernelError) as error:
        why = _TOO_SLOW if isinstance(error, CellTimeoutError) else _CRASHED
        raise BadInput(why, cell=begun[-1], seconds=SECONDS_FOR_A_CELL) from None
    for output in (each for cell in code_cells(notebook) for each in cell.outputs):
        if output.get("data", {}).pop(_LIVE_WIDGET, None):  # With no kernel behind it, it would hide the still.
            output.metadata.setdefault(WIDGET, {"kind": "other"})
    vouch_for(notebook)
