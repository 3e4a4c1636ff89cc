"""`make seeds`: a claim that holds only for the book's own random seed is a wrong claim."""

import re
import sys

from execute import execute_all
from loader import chapters, read

SEEDS = range(101, 111)

if __name__ == "__main__":
    notebooks = {}
    for path in chapters(*sys.argv[1:]):
        for seed in SEEDS:
            notebook = read(path)
            for cell in notebook.cells:
                cell.source = re.sub(r"default_rng\(\d+\)", f"default_rng({seed})", cell.source)
            if notebook != read(path):  # some chapters draw no random numbers
                notebooks[path.with_stem(f"{path.stem}, seed {seed}")] = notebook
    failures = [run.failure for run in execute_all(notebooks) if run.failure]
    print(*failures, f"{len(notebooks) - len(failures)} passed, {len(failures)} failed", sep="\n")
    sys.exit(bool(failures))
