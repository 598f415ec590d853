"""All that we use of nbval's kernel runner, which nbval does not document. tests/test_internals.py watches it."""

from pathlib import Path
from queue import Empty
from typing import Any

import zmq
from jupyter_client.manager import KernelManager
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager, RunningKernel


class NbvalKernel:
    """A kernel whose outputs nobody hears."""

    def __init__(self, command: list[str], connection_file: Path, startup_seconds: float, **launch: Any) -> None:
        # nbval's own start takes no command, and passes on the teacher's environment and standard output.
        manager = KernelManager(
            kernel_name=CURRENT_ENV_KERNEL_NAME,
            kernel_spec_manager=NbvalKernelspecManager(),
            connection_file=str(connection_file),
            context=zmq.Context.instance(),  # Each context of its own would hold several open files.
        )
        manager.format_kernel_cmd = lambda extra_arguments=None: command  # type: ignore[method-assign]
        manager.start_kernel(**launch)
        self._runner = RunningKernel.__new__(RunningKernel)
        self._runner.km, self._runner.kc = manager, manager.client(context=manager.context)
        self.pid: int = self._runner.km.provisioner.pid
        try:
            self._runner.kc.wait_for_ready(startup_seconds)
        except RuntimeError:
            self.stop()
            raise
        self._runner.kc.iopub_channel.stop()  # Outputs prove nothing, and a flood of them must not pile up here.

    def send(self, source: str, numbered: bool) -> str:
        """Start running some code, and give the request's id."""
        return str(self._runner.kc.execute(source, store_history=numbered, allow_stdin=False, stop_on_error=False))

    def reply_to(self, request: str, seconds: float) -> dict[str, Any] | None:
        try:
            message = self._runner.get_message("shell", timeout=seconds)
        except Empty:
            return None
        return message["content"] if message["parent_header"].get("msg_id") == request else None

    def is_alive(self) -> bool:
        return bool(self._runner.is_alive())

    def stop(self) -> None:
        self._runner.stop()
