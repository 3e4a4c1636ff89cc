"""What the chapters share. Importing it sets the book's plot style and, in a notebook, the `%%your_turn` magic."""

from ml_exercises.derivations.answer import Answer
from ml_exercises.derivations.chain import derive
from ml_exercises.derivations.practice import Practice, Problem
from ml_exercises.derivations.printing import latex
from ml_exercises.prover.objects import DerivationError, Entry, ForAll, Gradient, Inner, SquaredNorm, Vectors, VectorSum
from ml_exercises.teaching.magic import offer_magic

from .data import checked
from .gram import require_gram
from .margin import separating_plane, widest_margin
from .notebook import compare, show
from .perceptron import perceptron_updates
from .plots import figure, plot_classes, slider

__all__ = [
    "Answer",
    "DerivationError",
    "Entry",
    "ForAll",
    "Gradient",
    "Inner",
    "Practice",
    "Problem",
    "SquaredNorm",
    "VectorSum",
    "Vectors",
    "checked",
    "compare",
    "derive",
    "figure",
    "latex",
    "perceptron_updates",
    "plot_classes",
    "require_gram",
    "separating_plane",
    "show",
    "slider",
    "widest_margin",
]

offer_magic()
