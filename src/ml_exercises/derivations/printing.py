"""LaTeX that looks like a textbook. Printing is part of the proof, so brackets err on the side of safety."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from typing import Any

import sympy as sp
from sympy.printing.latex import LatexPrinter

from ..prover.objects import Entry, ForAll, Gradient, Inert, Inner, Member, SquaredNorm, Vectors, VectorSum, decimal

OPERATORS = (sp.Sum, sp.Product, VectorSum, sp.Derivative, Gradient, sp.Piecewise)  # these swallow what follows
SIMPLE = (sp.Symbol, sp.NumberSymbol, sp.MatrixSymbol, sp.Indexed, Entry, Member, sp.Identity, sp.OneMatrix)
TALL = re.compile(r"\\(frac|sum|prod|ln|begin)")
CLOSED = (*SIMPLE, sp.MatrixBase, sp.Abs)
FACTOR_ORDER = (sp.Number, sp.NumberSymbol | sp.Symbol, sp.Indexed | Entry, sp.Add, Inner | SquaredNorm, sp.Function)
UNLISTED = [10**6]  # the rank of a term that holds nothing from `order`


def bare(e: sp.Basic) -> sp.Basic:
    return bare(e.args[0]) if isinstance(e, sp.UnevaluatedExpr) else e


def flat(e: sp.Basic) -> list[sp.Basic]:
    return [factor for arg in e.args for factor in flat(arg)] if isinstance(e, sp.Mul) else [e]


def variable_factors(e: sp.Basic) -> list[sp.Basic]:
    return [factor for factor in flat(e) if not factor.is_Number]


def bracket(tex: str) -> str:
    return rf"\left({tex}\right)"


def juxtaposed(left: str, right: str) -> str:
    spaced = left.endswith(r"\right)") or right.startswith(r"\left")  # TeX leaves a gap there itself
    gap = r" \cdot " if re.match(r"\{?\d|\\frac", right) else " " if spaced else r"\, "
    return gap.join(filter(None, (left, right)))


def is_one_fraction(tex: str) -> bool:
    """Whether the LaTeX is a fraction with nothing beside it."""
    groups_removed = 1
    while groups_removed:
        tex, groups_removed = re.subn(r"\{[^{}]*\}", "@", tex)
    return tex == r"\frac@@"


def is_scaled_identity(e: sp.Basic) -> bool:
    return isinstance(e, sp.MatMul) and isinstance(e.args[-1], sp.Identity)


def is_reciprocal(e: sp.Basic) -> bool:
    return bool(e.is_Pow and e.exp.is_Rational and e.exp < 0)


def over_and_under(scalars: list[sp.Basic]) -> tuple[str, list[sp.Basic], list[sp.Basic]]:
    """The sign of a product, the factors of its numerator, and those of its denominator."""
    sign, above, below = "", [], []
    if scalars and scalars[0].is_Rational:
        number, *scalars = scalars
        sign = "-" if number < 0 else ""
        above = [sp.Integer(abs(number.p))] if abs(number.p) != 1 else []
        below = [sp.Integer(number.q)] if number.q != 1 else []
    for factor in scalars:
        if is_reciprocal(factor):
            below.append(factor.base if factor.exp == -1 else sp.Pow(factor.base, -factor.exp, evaluate=False))
        else:
            above.append(factor)
    return sign, above, below


def is_split_root(e: sp.Basic) -> bool:
    """Whether e is one of the pieces into which sympy splits a root such as sqrt(M R / N)."""
    return bool(e.is_Pow and abs(e.exp) == sp.S.Half and e.base.is_positive and not e.has(SquaredNorm))


def under_one_root(scalars: list[sp.Basic]) -> list[sp.Basic]:
    roots = [factor for factor in scalars if is_split_root(factor)]
    if len(roots) < 2:
        return scalars
    power = -sp.S.Half if all(map(is_reciprocal, roots)) else sp.S.Half
    radicand = sp.Mul(*(root.base ** (root.exp / power) for root in roots))
    place = scalars.index(roots[0])
    others = [factor for factor in scalars if factor not in roots]
    return [*others[:place], sp.Pow(radicand, power, evaluate=False), *others[place:]]


def is_too_tall_for_a_numerator(e: sp.Basic) -> bool:
    root_of_fraction = e.is_Pow and e.exp == sp.S.Half and sp.denom(e.base) != 1
    return bool(root_of_fraction or e.has(*OPERATORS, Inner, SquaredNorm, sp.log))


def is_as_written(e: sp.Basic) -> bool:
    """Whether a sum or product of scalars was built with `evaluate=False`, and so keeps its order."""
    return not e.is_Matrix and e.func(*e.args).args != e.args


class Printer(LatexPrinter):
    def __init__(self, order: Sequence[Any] = (), tidy: bool = True) -> None:
        super().__init__({"ln_notation": True})
        self.listed = [item.symbol if isinstance(item, Vectors) else sp.sympify(item, strict=True) for item in order]
        self.tidy = tidy

    def rank(self, e: sp.Basic) -> list[int]:
        """The places in `order` of the items that e equals, up to a number; or else of those that it contains."""
        core = variable_factors(e)
        exact = [place for place, item in enumerate(self.listed) if core == variable_factors(item)]
        inside = [item for item in self.listed if any(f == item if f in self.listed else f.has(item) for f in core)]
        return exact or [self.listed.index(item) for item in inside if not item.is_Number] or UNLISTED

    def _print_Add(self, e: sp.Add, order: Any = None) -> str:
        def key(term: sp.Basic) -> tuple[Any, ...]:
            length = len(variable_factors(term)) if e.is_Matrix else 0
            leads = term.is_Number and term > 0 and not e.is_integer and self.rank(term) == UNLISTED
            trails = bool(term.is_Number) or (len(e.args) == 2 and is_scaled_identity(term))  # as in XᵀX + λI
            return not leads, self.rank(term), trails, length, sp.default_sort_key(term)

        terms = list(e.args) if is_as_written(e) else sorted(e.args, key=key)
        texts = [bracket(self._print(t)) if isinstance(bare(t), sp.Add) else self._print(t) for t in terms]
        if terms == sorted(terms, key=key) and terms[0] not in self.listed:  # a - b reads better than -b + a
            texts.insert(0, texts.pop(next((k for k, tex in enumerate(texts) if tex[0] != "-"), 0)))
        return texts[0] + "".join(f" - {tex[1:]}" if tex[0] == "-" else f" + {tex}" for tex in texts[1:])

    def factor(self, e: sp.Basic, following: Sequence[sp.Basic]) -> str:
        """One factor of a product, in brackets if it could be read as running on."""
        tex = self._print(e)
        if following and isinstance(e, sp.log) and len(e.args) == 1:
            return rf"\ln{bracket(self._print(e.args[0]))}"
        if isinstance(bare(e), SquaredNorm | sp.Pow):
            return tex
        swallows = bool(following) and (bare(e).has(*OPERATORS) or r"\ln " in tex)
        scales_matrix = isinstance(e, Inner) and any(factor.is_Matrix for factor in following)
        return bracket(tex) if isinstance(bare(e), sp.Add) or tex[0] == "-" or swallows or scales_matrix else tex

    def side_by_side(self, factors: Sequence[sp.Basic]) -> str:
        return reduce(juxtaposed, (self.factor(e, factors[k + 1 :]) for k, e in enumerate(factors)), "")

    def on_its_own(self, factors: Sequence[sp.Basic]) -> str:
        """A numerator or a denominator."""
        return self._print(factors[0]) if len(factors) == 1 else self.side_by_side(factors) or "1"

    def scalar_factors(self, e: sp.Mul) -> list[sp.Basic]:
        """Sorted by kind, and then those that `order` lists are put in its order."""

        def key(factor: sp.Basic) -> tuple[Any, ...]:
            base = factor.base if factor.is_Pow else factor
            kind = next((k for k, kinds in enumerate(FACTOR_ORDER) if isinstance(bare(base), kinds)), 9)
            return factor.has(*OPERATORS), not factor.is_Number, kind, self.rank(factor), sp.default_sort_key(factor)

        def is_listed(factor: sp.Basic) -> bool:
            return factor.as_base_exp()[0] in self.listed and not factor.is_Number

        scalars = list(e.args) if is_as_written(e) else sorted((f for f in flat(e) if not f.is_Matrix), key=key)
        queue = iter(sorted(filter(is_listed, scalars), key=lambda f: self.listed.index(f.as_base_exp()[0])))
        scalars = [next(queue) if is_listed(factor) else factor for factor in scalars]
        return under_one_root(scalars) if self.tidy and not is_as_written(e) else scalars

    def _print_Mul(self, e: sp.Mul) -> str:
        sign, above, below = over_and_under(self.scalar_factors(e))
        beside = [factor for factor in flat(e) if factor.is_Matrix]
        if not below:
            return sign + (self.side_by_side(above + beside) or "1")
        while all(factor.is_Atom for factor in below) and above and is_too_tall_for_a_numerator(above[-1]):
            beside.insert(0, above.pop())
        fraction = rf"\frac{{{self.on_its_own(above)}}}{{{self.on_its_own(below)}}}"
        return sign + juxtaposed(fraction, self.side_by_side(beside))

    _print_MatAdd, _print_MatMul = _print_Add, _print_Mul

    def raised(self, base: sp.Basic, exponent: str) -> str:
        tex, base = self._print(base), bare(base)
        closed = isinstance(base, CLOSED) and ("^" not in tex or base.is_Matrix and not isinstance(base, SIMPLE))
        return f"{tex if closed or (base.is_Integer and base >= 0) else bracket(tex)}^{{{exponent}}}"

    def _print_Pow(self, e: sp.Pow) -> str:
        if self.tidy and e.exp.is_even and e.base.is_Add and all(t.as_coeff_Mul()[0] < 0 for t in e.base.args):
            return self._print_Pow(sp.Pow(-e.base, e.exp, evaluate=False))
        if is_reciprocal(e):
            return self._print_Mul(sp.Mul(1, e, evaluate=False))
        if isinstance(e.base, SquaredNorm) and (2 * e.exp).is_Integer:
            return self._print_SquaredNorm(e.base, 2 * e.exp)
        return rf"\sqrt{{{self._print(e.base)}}}" if e.exp == sp.S.Half else self.raised(e.base, self._print(e.exp))

    def _print_exp(self, e: sp.exp) -> str:
        tex = self._print(e.args[0])
        return rf"\exp{bracket(tex)}" if TALL.search(tex) else f"e^{{{tex}}}"

    def _print_log(self, e: sp.log) -> str:
        argument, *base = e.args
        name = rf"\log_{{{self._print(base[0])}}}" if base else r"\ln"
        tex = self._print(argument)
        needs_none = isinstance(argument, SIMPLE) or tex.isdigit() or is_one_fraction(tex)
        return f"{name} {tex}" if needs_none and not base else name + bracket(tex)

    def _print_Float(self, e: sp.Float) -> str:
        digits, _, exponent = decimal(e).partition("e")
        if not exponent:
            return digits
        power = f"10^{{{int(exponent)}}}"
        return power if digits == "1" else rf"{digits} \cdot {power}"

    def _print_Piecewise(self, e: sp.Piecewise) -> str:
        def case(value: sp.Basic, condition: sp.Basic) -> str:
            when = r"\text{otherwise}" if condition is sp.true else rf"\text{{if }} {self._print(condition)}"
            return f"{self._print(value)} & {when}"

        return r"\begin{cases} " + r" \\ ".join(case(*piece.args) for piece in e.args) + r" \end{cases}"

    def _print_Derivative(self, e: sp.Derivative) -> str:
        d = r"\partial" if len(e.variable_count) > 1 or not e.variable_count[0][0].is_Symbol else "d"

        def times(tex: str, count: sp.Expr) -> str:
            return tex if count == 1 else f"{{{tex}}}^{{{self._print(count)}}}"

        below = " ".join(f"{d} {times(self._print(v), count)}" for v, count in reversed(e.variable_count))
        return rf"\frac{{{times(d, e.derivative_count)}}}{{{below}}} {self.side_by_side([e.expr])}"

    def _print_SquaredNorm(self, e: SquaredNorm, power: int = 2) -> str:
        frobenius = "_F" if e.args[0].is_Matrix and 1 not in e.args[0].shape else ""
        tex = self._print(e.args[0])
        left, right = (r"\left", r"\right") if TALL.search(tex) else ("", "")
        return rf"{left}\lVert {tex} {right}\rVert{frobenius}" + ("" if power == 1 else f"^{{{power}}}")

    def _print_Inner(self, e: Inner) -> str:
        u, v = e.args
        scaled = isinstance(v, sp.MatMul) and not all(factor.is_Matrix for factor in v.args)
        return self.raised(u, r"\top") + " " + (bracket(self._print(v)) if scaled else self.side_by_side([v]))

    def _print_Entry(self, e: sp.Basic) -> str:
        base, indices = self._print(e.args[0]), ",".join(map(self._print, e.args[1:]))
        if not isinstance(e.args[0], (*SIMPLE, sp.IndexedBase)):
            return rf"\left[{base}\right]_{{{indices}}}"
        if earlier := re.fullmatch(r"(.*)_\{([^{}]*)\}", base):
            return f"{earlier[1]}_{{{earlier[2]}{'' if earlier[2] in '+-' else ','}{indices}}}"
        return f"{{{base}}}_{{{indices}}}" if "_" in base else f"{base}_{{{indices}}}"

    _print_Indexed = _print_Member = _print_Entry

    def _print_Sum(self, e: sp.Basic) -> str:
        symbol = r"\prod" if isinstance(e, sp.Product) else r"\sum"
        ranges = ("{}_{{{}={}}}^{{{}}} ".format(symbol, *map(self._print, limits)) for limits in e.args[:0:-1])
        return "".join(ranges) + self.side_by_side([e.args[0]])

    _print_Product = _print_VectorSum = _print_Sum

    def _print_Gradient(self, e: Gradient) -> str:
        function, variable = e.args
        twice = isinstance(function, Gradient) and function.args[1] == variable
        operand = self.side_by_side([function.args[0] if twice else function])
        return rf"\nabla_{{{self._print(variable)}}}{'^2' if twice else ''} {operand}"

    def _print_Transpose(self, e: sp.Transpose) -> str:
        return self.raised(e.arg, r"\top")

    def _print_MatPow(self, e: sp.MatPow) -> str:
        return self.raised(e.base, self._print(e.exp))

    def _print_Identity(self, e: sp.Identity) -> str:
        return "I"

    def _print_ZeroMatrix(self, e: sp.ZeroMatrix) -> str:
        return "0"

    def _print_OneMatrix(self, e: sp.OneMatrix) -> str:
        column, row = r"\mathbf{1}", r"\mathbf{1}^\top"
        return column if e.cols == 1 else row if e.rows == 1 else column + row

    def _print_Tuple(self, e: sp.Tuple) -> str:
        return bracket(", ".join(map(self._print, e)))

    def _print_And(self, e: sp.And) -> str:
        for low, high in permutations(e.args) if len(e.args) == 2 else ():
            if all(isinstance(c, sp.Lt | sp.Le | sp.Gt | sp.Ge) for c in e.args) and low.gts == high.lts:
                first, second = ("<" if isinstance(c, sp.Lt | sp.Gt) else r"\le" for c in (low, high))
                return f"{self._print(low.lts)} {first} {self._print(low.gts)} {second} {self._print(high.gts)}"
        return r" \text{ and } ".join(bracket(self._print(c)) if c.func is sp.Or else self._print(c) for c in e.args)

    def _print_ForAll(self, e: ForAll) -> str:
        index, first, last = map(self._print, e.limits)
        return rf"{self._print(e.condition)} \text{{ for }} {index} = {first}, \dots, {last}"


def latex(e: Any, order: Sequence[Any] = (), tidy: bool = True) -> str:
    """With `tidy`, a root that sympy split is joined again, and (-a - b)² is written (a + b)²."""
    return str(Printer(order, tidy)._print(e))


def print_inert(e: Inert, printer: LatexPrinter) -> str:
    ours = printer if isinstance(printer, Printer) else Printer()
    return str(getattr(ours, f"_print_{type(e).__name__}")(e))


# sympy's own printer, which Jupyter calls on a bare Inner(u, v), looks for this method.
Inert._latex = print_inert  # type: ignore[attr-defined]
