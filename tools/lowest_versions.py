"""Print pip constraints that hold each dependency at the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
    for group in project["dependencies"], *project["optional-dependencies"].values():
        for requirement in group:
            name, lowest = re.split(">=|==", requirement.partition(",")[0])  # fails if there is no lower limit
            print(f"{name}=={lowest}")
