"""Run notebooks in real kernels, side by side. An error in any cell is a failure, and by default so is a warning."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Generator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_core.utils import run_sync
from nbclient import NotebookClient

CELL_TIMEOUT = 300
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # the kernels already fill the cores


@dataclass
class Run:
    path: Path
    notebook: Any
    seconds: float
    slowest_cell: float
    failure: str  # empty if the run succeeded
    warnings: list[str]  # what cells wrote to standard error, which is no longer among their outputs


class Execution:
    """One run of one notebook, which another thread may stop."""

    def __init__(self, path: Path, notebook: Any, strict: bool) -> None:
        self.path, self.notebook, self.strict = path, notebook, strict
        self.starts: list[tuple[int, float]] = []  # each cell's number, counted from 1, and when it began
        self.warnings: list[str] = []
        self.stopped = False
        self.client = NotebookClient(
            notebook,
            timeout=CELL_TIMEOUT,
            record_timing=False,  # timings in the metadata would change the notebook's key in the cache
            on_cell_execute=self.before_cell,
            on_cell_executed=self.after_cell,
        )

    def placed(self, message: str) -> str:
        place = f"cell {self.starts[-1][0]}" if self.starts else "at the start of its kernel"
        return f"{self.path.name}, {place}:\n" + re.sub(r"\x1b\[[\d;]*m", "", message)

    def before_cell(self, cell_index: int, **_: Any) -> None:
        if self.stopped:
            raise RuntimeError("Stopped.")
        self.starts.append((cell_index + 1, time.perf_counter()))

    def after_cell(self, cell: Any, **_: Any) -> None:
        # By its outputs, not by the kernel's reply: a bare %%your_turn cell shows its error and then carries on.
        for output in list(cell.outputs):
            if output.output_type == "error":
                raise RuntimeError("\n".join(output.traceback))
            if output.get("name") == "stderr":
                if self.strict:
                    raise RuntimeError(output.text)
                self.warnings.append(self.placed(output.text))
                cell.outputs.remove(output)

    def run(self) -> Run:
        start, failure = time.perf_counter(), ""
        try:
            # A kernel's own log holds only its notice about TCP.
            self.client.execute(cwd=self.path.parent, env=os.environ | ONE_THREAD, stderr=subprocess.DEVNULL)
        except Exception as error:
            failure = self.placed(str(error))
        times = [moment for _, moment in self.starts]
        slowest = max((after - before for before, after in zip(times, times[1:], strict=False)), default=0)
        return Run(self.path, self.notebook, time.perf_counter() - start, slowest, failure, self.warnings)

    def stop(self) -> None:
        """A kernel has a process group of its own, so Ctrl-C does not reach it."""
        self.stopped = True
        kernel: Any = self.client.km  # nbclient's manager is asynchronous, though its type does not say so
        if self.starts and kernel:
            with suppress(RuntimeError):  # it has just ended
                run_sync(kernel.interrupt_kernel)()


def execute(path: Path, notebook: Any, strict: bool = True) -> Run:
    return Execution(path, notebook, strict).run()


def execute_all(notebooks: Mapping[Path, Any], strict: bool = True) -> Generator[Run, None, None]:
    """Yield each run as it ends, and print a line for it. Ctrl-C, or closing the generator, stops the rest."""
    if notebooks:
        # matplotlib's first import lists the fonts. In a kernel, a slow machine would print a notice about that.
        subprocess.run([sys.executable, "-c", "import matplotlib.font_manager"], capture_output=True)
    executions = [Execution(path, notebook, strict) for path, notebook in notebooks.items()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            for count, future in enumerate(as_completed([pool.submit(each.run) for each in executions]), 1):
                run = future.result()
                outcome = "FAILED" if run.failure else f"{run.seconds:.1f} s"
                print(f"[{count:2}/{len(executions)}] {run.path.stem:28} {outcome}", flush=True)
                yield run
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for each in executions:
                each.stop()
