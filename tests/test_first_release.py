"""The notebooks of the first release, which readers may have kept, run unchanged on today's package."""

from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import KernelManager

NOTEBOOKS = sorted(Path(__file__).parent.glob("samples/first-release/*.ipynb"))


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One kernel for all of them, since starting and importing costs as much as many a notebook does."""
    manager = KernelManager()
    manager.kernel_spec_manager.kernel_dirs = []  # so that the kernel is this very Python
    manager.start_kernel(cwd=tmp_path_factory.mktemp("kernel"))
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(timeout=120)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run(kernel, source):
    """The plain text of what a cell displays. `%%your_turn` shows an error without raising it, so look for one."""
    messages = []
    reply = kernel.execute_interactive(source, output_hook=messages.append, allow_stdin=False, timeout=600)
    errors = ["\n".join(message["content"]["traceback"]) for message in messages if message["msg_type"] == "error"]
    assert not errors, errors[0]
    assert reply["content"]["status"] == "ok", source
    return "\n".join(message["content"].get("data", {}).get("text/plain", "") for message in messages)


def test_all_fifteen_are_kept():
    assert len(NOTEBOOKS) == 15


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_released_notebook_runs_from_top_to_bottom(path, kernel):
    run(kernel, "%reset -f")
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type != "code":
            continue
        shown = run(kernel, cell.source)
        if cell.source.startswith("%%your_turn") and cell.source.endswith(".check(...)"):
            assert "Not attempted" in shown, cell.source
            name = cell.source.splitlines()[-1].removesuffix(".check(...)")
            assert "Right" in run(kernel, cell.source.removesuffix("...)") + f"{name}.reference)"), cell.source
