"""A practice problem: one recipe, from which each seed makes a variant with numbers of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from .answer import Answer


@dataclass(frozen=True)
class Problem:
    """One variant. The statement and the solution are Markdown. Tests solve `numbers` by another method."""

    statement: str
    answer: Answer
    solution: str
    numbers: tuple[Any, ...]


class Practice:
    """Decorates a function from a `random.Random` to a `Problem`. In a notebook it displays one variant."""

    def __init__(self, recipe: Callable[[Random], Problem]) -> None:
        self.name, self._recipe = recipe.__name__, recipe

    def __call__(self, seed: int) -> Problem:
        return self._recipe(Random(seed))

    def _repr_markdown_(self) -> str:
        problem = self(0)
        return f"{problem.statement}\n\n<details><summary>Solution</summary>\n\n{problem.solution}\n\n</details>"
