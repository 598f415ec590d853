"""The undocumented parts of other packages that we lean on. Each is used in one file of ours, and watched here.

These tests import none of those files, so that they can still say what an upgrade has moved.
"""

import ast
import inspect
from pathlib import Path
from pkgutil import resolve_name

import pytest
from jupyter_core.paths import jupyter_path

ROOT = Path(__file__).parents[1]
TEMPLATE = "cardgames/serving/share/voila/templates/cardgames"
KERNELS = "jupyter_server.services.kernels"

# Our file: {their class or function: what its source must hold}
IN_PYTHON = {
    "cardgames/serving/voila_internals.py": {
        "voila.app:Voila": [
            "def init_settings(",
            "voila_jinja2_env",
            "self.kernel_manager =",
            "self.contents_manager =",
            "self.kernel_spec_manager =",
            "self.voila_configuration =",
            "self.template_paths =",
            "self.static_paths =",
            "def labextensions_path(",
            "self.app =",
        ],
        "voila.notebook_renderer:NotebookRenderer": [
            "async def initialize(",
            "async def generate_content_str(",
            "self.exporter =",
            "self.contents_manager.get(path=path)",
            *(f'kwargs.get("{name}"' for name in ("notebook_path", "base_url", "page_config", "voila_configuration")),
            *(f'kwargs.get("{name}"' for name in ("traitlet_config", "template_paths")),
            *(f'kwargs.get("{name}"' for name in ("contents_manager", "kernel_spec_manager")),
        ],
        "voila.utils:get_page_config": ["base_url:", "settings:", "log:", "voila_configuration:"],
        "voila.tornado.execution_request_handler:ExecutionRequestHandler": [
            "self._kernel_id =",
            "self._executor =",
            "self._execution_data.pop(",
            'execution_data["nb"]',
            "executor.kc =",
            "async def on_message(",
            '"output_cell":',
            '"total_cell":',
        ],
        "voila.tornado.handler:TornadoVoilaHandler": ["async def get("],
        "voila.handler:VoilaHandler": [
            "=self.contents_manager",
            '"template_paths"',
            '"config"',
            '"voila_configuration"',
        ],
        "voila.tornado.kernel_websocket_handler:VoilaKernelWebsocketHandler": ["class VoilaKernelWebsocketHandler("],
        "voila.shutdown_kernel_handler:VoilaShutdownKernelHandler": ["def post("],
        "voila.exporter:VoilaMarkdownRenderer": ["if contents_manager.file_exists(src):"],
    },
    f"{TEMPLATE}/static/book.js": {"voila.handler:VoilaHandler": ["voila_heartbeat()"]},
    "cardgames/serving/jupyter_internals.py": {
        f"{KERNELS}.kernelmanager:MappingKernelManager": ["self._kernel_connections[kernel_id] += 1"],
        f"{KERNELS}.websocket:KernelWebsocketHandler": [
            "await self.pre_get()",
            "self.kernel_id =",
            "self.kernel_websocket_connection_class(",
        ],
        f"{KERNELS}.connection.channels:ZMQChannelsWebsocketConnection.create_stream": ['"stdin"', "self.channels["],
        f"{KERNELS}.connection.channels:ZMQChannelsWebsocketConnection.connect": ["return connected"],
        f"{KERNELS}.connection.channels:ZMQChannelsWebsocketConnection.disconnect": [".start_buffering("],
        f"{KERNELS}.connection.base:deserialize_msg_from_ws_v1": ["return channel, msg_list"],
        f"{KERNELS}.connection.base:serialize_msg_to_ws_v1": ["(msg_or_list, channel"],
        "jupyter_client.multikernelmanager:MultiKernelManager": ["context = Instance("],
    },
    "cardgames/marking/kernel_agent.py": {
        "IPython.core.interactiveshell:InteractiveShell.run_line_magic": ["line: str, _stack_depth=1)"],
        "IPython.core.autocall:ZMQExitAutocall": [".ask_exit()"],
    },
    "cardgames/marking/nbval_internals.py": {
        "nbval.kernel": ["CURRENT_ENV_KERNEL_NAME =", "class NbvalKernelspecManager("],
        "nbval.kernel:RunningKernel": [
            "self.km, self.kc =",
            "def get_message(self, stream, timeout",
            "def is_alive(",
            "def stop(",
        ],
        "jupyter_client.provisioning:LocalProvisioner": ["self.pid =", "km.format_kernel_cmd("],
    },
}
# Our file: {a folder of their scripts among Jupyter's data: the names that must occur in it}
IN_SCRIPTS = {
    f"{TEMPLATE}/static/ipywidgets_internals.js": {
        "labextensions/@jupyter-widgets/jupyterlab-manager": ["get restoredStatus(", "get restored("],
        "voila/labextensions/@voila-dashboards/widgets-manager8": [".widgetManager="],
        "voila/templates/base/static": ["window.jupyterapp="],
    },
    f"{TEMPLATE}/index.html.j2": {"voila/templates/base/static": ["cell-index", "vnd.voila.cell-output+json"]},
}


def python_source(owner):
    try:
        return inspect.getsource(resolve_name(owner))
    except (ImportError, AttributeError):
        return ""


def scripts_source(folder):
    return "".join(file.read_text("utf-8") for data in jupyter_path(folder) for file in Path(data).rglob("*.js"))


def insist_on(parts, source, owner, our_file):
    gone = [part for part in parts if part not in source]
    assert not gone, f"{owner} no longer has `{'`, `'.join(gone)}`, which {our_file} uses: adapt that file."


@pytest.mark.parametrize(
    ("our_file", "owner", "parts", "source_of"),
    [
        pytest.param(our_file, owner, parts, source_of, id=owner)
        for table, source_of in ((IN_PYTHON, python_source), (IN_SCRIPTS, scripts_source))
        for our_file, owners in table.items()
        for owner, parts in owners.items()
    ],
)
def test_an_undocumented_part_is_still_there(our_file, owner, parts, source_of):
    assert (ROOT / our_file).is_file()
    insist_on(parts, source_of(owner), owner, our_file)


def test_a_part_that_has_gone_is_named_with_our_file():
    with pytest.raises(AssertionError, match=r"voila\.app:Gone no longer has `_field`, which ours\.py uses"):
        insist_on(["_field"], python_source("voila.app:Gone"), "voila.app:Gone", "ours.py")


@pytest.mark.parametrize("folder", ["cardgames/serving", "cardgames/marking"])
def test_no_other_file_reaches_into_a_dependency(folder):
    files = [file for file in (ROOT / folder).rglob("*.py") if file.relative_to(ROOT).as_posix() not in IN_PYTHON]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    ours = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    ours |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)} | {"_asdict", "_replace"}
    assert {node.attr for node in attributes if node.attr[0] == "_" and node.attr[1] != "_"} - ours == set()
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {name for name in imported if name.startswith(("voila", "nbval"))} == set()
