"""Everything that the prover understands, by kind. `Shapes` and `Translator` have one method for each kind."""

import sympy as sp
from sympy.matrices.expressions.matexpr import MatrixElement
from sympy.tensor.array.array_derivatives import ArrayDerivative

from .names import NAMED
from .objects import DerivationError, Entry, Gradient, Inner, SquaredNorm, VectorSum

CLASSES: dict[str, tuple[type, ...]] = {
    "arithmetic": (sp.Add, sp.Mul, sp.exp, sp.sin, sp.cos, sp.Abs, sp.Max, sp.Min),
    "jump": (sp.sign, sp.KroneckerDelta),
    "quotient": (sp.tan, sp.sinh, sp.cosh, sp.tanh),
    "power": (sp.Pow,),
    "logarithm": (sp.log,),
    "held": (sp.UnevaluatedExpr,),
    "cases": (sp.Piecewise,),
    "total": (sp.Sum, VectorSum),
    "product": (sp.Product,),
    "derivative": (sp.Derivative,),
    "gradient": (Gradient,),
    "inner": (Inner, SquaredNorm),
    "entry": (Entry,),
    "trace": (sp.Trace,),
    "determinant": (sp.Determinant,),
    "explicit_matrix": (sp.ImmutableDenseMatrix, sp.ImmutableSparseMatrix),
    "constant_matrix": (sp.Identity, sp.ZeroMatrix, sp.OneMatrix),
    "transpose": (sp.Transpose,),
    "matrix_sum": (sp.MatAdd,),
    "matrix_product": (sp.MatMul,),
    "matrix_power": (sp.MatPow, sp.Inverse),
}
KINDS = {sympy_class: kind for kind, classes in CLASSES.items() for sympy_class in classes}
ADVICE = {
    MatrixElement: "It counts from 0, so write Entry(A, i, j), which counts from 1.",
    ArrayDerivative: "Derivative is for scalars; use Gradient.",
}


def kind(e: sp.Basic) -> str:
    """A subclass may mean something else than its parent, so the class must be listed itself."""
    if isinstance(e, NAMED):
        return "named"
    if isinstance(e, sp.Rational | sp.Float) or e in (sp.pi, sp.E):
        return "number"
    if type(e) not in KINDS:
        raise DerivationError(f"{type(e).__name__} is beyond the checker: {e}. {ADVICE.get(type(e), '')}".strip())
    return KINDS[type(e)]
