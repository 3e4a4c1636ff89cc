"""Run notebooks in real kernels, side by side. An error or a warning in any cell is a failure."""

import os
import re
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from nbclient import NotebookClient

CELL_TIMEOUT = 300


@dataclass
class Run:
    path: Path
    notebook: Any
    seconds: float
    slowest_cell: float
    failure: str  # empty if every cell ran cleanly


def execute(path: Path, notebook: Any) -> Run:
    marks: list[tuple[int, float]] = []

    def mark(cell_index: int, **_: Any) -> None:
        marks.append((cell_index, time.perf_counter()))

    def inspect(cell: Any, **_: Any) -> None:
        # By its outputs, not by the kernel's reply: a Your turn cell shows its error and then carries on.
        for output in cell.outputs:
            if output.output_type == "error" or output.get("name") == "stderr":
                raise RuntimeError(output.get("text") or "\n".join(output.traceback))

    start, failure = time.perf_counter(), ""
    # Timings in the metadata would change the notebook's key in the cache.
    client = NotebookClient(
        notebook, timeout=CELL_TIMEOUT, record_timing=False, on_cell_execute=mark, on_cell_executed=inspect
    )
    try:
        # One thread a kernel, as the kernels fill the cores. A kernel's own log holds only its notice about TCP.
        client.execute(
            cwd=path.parent, env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}, stderr=DEVNULL
        )
    except Exception as error:
        place = f"cell {marks[-1][0] + 1}" if marks else "at the start of its kernel"
        failure = f"{path.name}, {place}:\n" + re.sub(r"\x1b\[[\d;]*m", "", str(error))
    times = [moment for _, moment in marks]
    slowest = max((after - before for before, after in zip(times, times[1:], strict=False)), default=0)
    return Run(path, notebook, time.perf_counter() - start, slowest, failure)


def execute_all(notebooks: Mapping[Path, Any]) -> Iterator[Run]:
    """Yield each run as it ends, and print a line for it."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        futures = [pool.submit(execute, *item) for item in notebooks.items()]
        for count, future in enumerate(as_completed(futures), 1):
            run = future.result()
            print(
                f"[{count:2}/{len(futures)}] {run.path.stem:28} {'FAILED' if run.failure else f'{run.seconds:.1f} s'}",
                flush=True,
            )
            yield run
