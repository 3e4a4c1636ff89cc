"""What a formula says, on actual numbers, by rules that share nothing with the prover or with the judge."""

import math
import operator
from functools import reduce

import numpy as np
import sympy as sp
from sympy.core.function import AppliedUndef

from helpers import Entry, Inner, SquaredNorm, VectorSum

NUDGE = 2.0**-12


def times(x, y):
    return x @ y if np.ndim(x) and np.ndim(y) else x * y


def plus(x, y):
    if np.shape(x) != np.shape(y):  # numpy would broadcast
        raise ValueError("The shapes differ.")
    return x + y


def power(matrix, exponent):
    if exponent < 0 and abs(np.linalg.det(matrix)) < 1e-9:
        raise ValueError("The matrix is singular.")
    return np.linalg.matrix_power(matrix, int(exponent))


RULES = {
    sp.Add: lambda *x: reduce(plus, x),
    sp.Mul: lambda *x: reduce(times, x),
    sp.MatPow: power,
    sp.Pow: math.pow,
    sp.exp: math.exp,
    sp.log: math.log,
    sp.tanh: math.tanh,
    sp.Abs: abs,
    sp.Max: max,
    sp.KroneckerDelta: lambda i, j: float(i == j),
    sp.UnevaluatedExpr: lambda x: x,
    sp.Transpose: np.transpose,
    sp.Identity: lambda size: np.eye(int(size)),
    sp.ZeroMatrix: lambda rows, columns: np.zeros((int(rows), int(columns))),
    sp.Gt: operator.gt,
    sp.Ge: operator.ge,
    sp.Lt: operator.lt,
    sp.Le: operator.le,
    sp.And: lambda *x: all(x),
    sp.Or: lambda *x: any(x),
    Inner: lambda u, v: (u.T @ v).item(),
    SquaredNorm: lambda x: float(np.sum(x**2)),
    Entry: lambda x, i, j=1: float(x[int(i) - 1, int(j) - 1]),
}


def value(e, point):
    """`point` holds values and `where`, by name. Raises ArithmeticError, TypeError or ValueError if e has no value."""
    if e.is_Number or e.is_NumberSymbol or e is sp.true:
        return True if e is sp.true else float(e)
    for kind, rule in BINDING.items():
        if isinstance(e, kind):
            return rule(e, point)
    rule = next(rule for kind, rule in RULES.items() if isinstance(e, kind))
    return rule(*(value(argument, point) for argument in e.args))


def named(e, point):
    """A defined name stands for its definition's text, as it does to a reader."""
    if str(e) in point:
        return point[str(e)]
    if isinstance(e, sp.Indexed):
        return float(point[e.base.name][int(value(e.indices[0], point)) - 1])
    [(key, body)] = [(key, body) for key, body in point["where"].items() if key.name == e.name]
    arguments = {str(parameter): value(argument, point) for parameter, argument in zip(key.args, e.args, strict=True)}
    return value(body, point | arguments)


def ranging(e, point):
    index, first, last = e.args[-1]
    body = e.func(*e.args[:-1]) if len(e.args) > 2 else e.args[0]
    terms = [value(body, point | {index.name: k}) for k in range(first, int(value(last, point)) + 1)]
    return math.prod(terms) if isinstance(e, sp.Product) else sum(terms)


def slope(e, point):
    """Exact for a quadratic."""
    [variable] = e.variables
    below, here, above = (value(e.expr, point | {variable.name: point[variable.name] + k * NUDGE}) for k in (-1, 0, 1))
    if abs(above - 2 * here + below) > NUDGE / 10:
        raise ValueError("There is a kink.")
    return (above - below) / (2 * NUDGE)


BINDING = {
    sp.Symbol | sp.MatrixSymbol | sp.Indexed | AppliedUndef: named,
    sp.Sum | sp.Product | VectorSum: ranging,
    sp.Derivative: slope,
    sp.Piecewise: lambda e, point: next(value(x, point) for x, condition in e.args if value(condition, point)),
    sp.MatrixBase: lambda e, point: np.block([[value(x, point) for x in row] for row in e.tolist()]),
}
