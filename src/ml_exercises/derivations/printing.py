"""LaTeX that looks like a textbook. Printing is part of the proof, so brackets err on the side of safety."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import Any

import sympy as sp
from sympy.printing.latex import LatexPrinter

from ..prover.objects import Entry, ForAll, Gradient, Inner, Member, SquaredNorm, Vectors, VectorSum

OPERATORS = (sp.Sum, sp.Product, VectorSum, sp.Derivative, Gradient, sp.Piecewise)  # these swallow what follows
SIMPLE = (sp.Symbol, sp.NumberSymbol, sp.MatrixSymbol, sp.Indexed, Entry, Member, sp.Identity, sp.OneMatrix)
TALL = re.compile(r"\\(frac|sum|prod|ln|begin)")
CLOSED = (*SIMPLE, sp.MatrixBase, sp.Abs)
FACTOR_ORDER = (sp.Number, sp.NumberSymbol | sp.Symbol, sp.Indexed | Entry, sp.Add, Inner | SquaredNorm, sp.Function)


def bare(e: sp.Basic) -> sp.Basic:
    return bare(e.args[0]) if isinstance(e, sp.UnevaluatedExpr) else e


def flat(e: sp.Basic) -> list[sp.Basic]:
    return [factor for arg in e.args for factor in flat(arg)] if isinstance(e, sp.Mul) else [e]


def bracket(tex: str) -> str:
    return rf"\left({tex}\right)"


def juxtaposed(left: str, right: str) -> str:
    spaced = left.endswith(r"\right)") or right.startswith(r"\left")  # TeX leaves a gap there itself
    gap = r" \cdot " if re.match(r"\{?\d|\\frac", right) else " " if spaced else r"\, "
    return gap.join(filter(None, (left, right)))


class Printer(LatexPrinter):
    def __init__(self, order: Sequence[Any]) -> None:
        super().__init__({"ln_notation": True})
        self.listed = [item.symbol if isinstance(item, Vectors) else sp.sympify(item, strict=True) for item in order]

    def arranged(self, e: sp.Basic, key: Any) -> list[sp.Basic]:
        """The arguments of a sum or product, sorted unless it was built with `evaluate=False`."""
        return list(e.args) if not e.is_Matrix and e.func(*e.args).args != e.args else sorted(e.args, key=key)

    def rank(self, e: sp.Basic) -> list[int]:
        core = [factor for factor in flat(e) if not factor.is_Number]
        exact = [k for k, item in enumerate(self.listed) if core == [f for f in flat(item) if not f.is_Number]]
        inside = [item for item in self.listed if any(f == item if f in self.listed else f.has(item) for f in core)]
        return exact or [self.listed.index(item) for item in inside if not item.is_Number] or [10**6]

    def _print_Add(self, e: sp.Add, order: Any = None) -> str:
        def key(term: sp.Basic) -> tuple[Any, ...]:
            length = sum(not factor.is_Number for factor in flat(term)) if e.is_Matrix else 0
            leads = term.is_Number and term > 0 and not e.is_integer and self.rank(term) == [10**6]
            return not leads, self.rank(term), bool(term.is_Number), length, sp.default_sort_key(term)

        terms = self.arranged(e, key)
        texts = [bracket(self._print(t)) if isinstance(bare(t), sp.Add) else self._print(t) for t in terms]
        if terms == sorted(terms, key=key) and terms[0] not in self.listed:  # a - b reads better than -b + a
            texts.insert(0, texts.pop(next((k for k, tex in enumerate(texts) if tex[0] != "-"), 0)))
        return texts[0] + "".join(f" {tex}" if tex[0] == "-" else f" + {tex}" for tex in texts[1:])

    def side_by_side(self, factors: list[sp.Basic], alone: bool) -> str:
        result = ""
        for k, factor in enumerate(factors):
            tex, last = self._print(factor), k == len(factors) - 1
            loose = isinstance(bare(factor), sp.Add) or tex[0] == "-" or (not last and bare(factor).has(*OPERATORS))
            loose |= isinstance(factor, Inner) and factors[-1].is_Matrix
            if loose and not (alone and len(factors) == 1) and not isinstance(bare(factor), SquaredNorm | sp.Pow):
                tex = bracket(tex)
            result = juxtaposed(result, tex)
        return result

    def _print_Mul(self, e: sp.Mul) -> str:
        def key(factor: sp.Basic) -> tuple[Any, ...]:
            base = factor.base if factor.is_Pow else factor
            kind = next((k for k, kinds in enumerate(FACTOR_ORDER) if isinstance(bare(base), kinds)), 9)
            return factor.has(*OPERATORS), not factor.is_Number, kind, self.rank(factor), sp.default_sort_key(factor)

        scalars = sorted((f for f in flat(e) if not f.is_Matrix), key=key) if e.is_Matrix else self.arranged(e, key)
        listed = {
            f: self.listed.index(b) for f in scalars if (b := f.as_base_exp()[0]) in self.listed and not f.is_Number
        }
        queue = iter(sorted((f for f in scalars if f in listed), key=listed.__getitem__))
        scalars = [next(queue) if f in listed else f for f in scalars]
        sign, above, below, beside = "", [], [], [factor for factor in flat(e) if factor.is_Matrix]
        if scalars and scalars[0].is_Rational:
            number = scalars.pop(0)
            sign, above, below = "-" * bool(number < 0), [sp.Integer(abs(number.p))], [sp.Integer(number.q)]
            above, below = ([k for k in side if k != 1] for side in (above, below))
        for factor in scalars:
            if factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
                below.append(factor.base if factor.exp == -1 else sp.Pow(factor.base, -factor.exp, evaluate=False))
            else:
                above.append(factor)
        if not below:
            return sign + (self.side_by_side(above + beside, alone=False) or "1")
        while all(f.is_Atom for f in below) and above and above[-1].has(*OPERATORS, Inner, SquaredNorm, sp.log):
            beside.insert(0, above.pop())
        fraction = rf"\frac{{{self.side_by_side(above, True) or 1}}}{{{self.side_by_side(below, True)}}}"
        return sign + juxtaposed(fraction, self.side_by_side(beside, alone=False))

    _print_MatAdd, _print_MatMul = _print_Add, _print_Mul

    def raised(self, base: sp.Basic, exponent: str) -> str:
        tex, base = self._print(base), bare(base)
        closed = isinstance(base, CLOSED) and ("^" not in tex or base.is_Matrix and not isinstance(base, SIMPLE))
        return f"{tex if closed or (base.is_Integer and base >= 0) else bracket(tex)}^{{{exponent}}}"

    def _print_Pow(self, e: sp.Pow) -> str:
        if e.exp.is_Rational and e.exp < 0:
            return self._print_Mul(sp.Mul(1, e, evaluate=False))
        if isinstance(e.base, SquaredNorm) and (2 * e.exp).is_Integer:
            return self._print_SquaredNorm(e.base, 2 * e.exp)
        return rf"\sqrt{{{self._print(e.base)}}}" if e.exp == sp.S.Half else self.raised(e.base, self._print(e.exp))

    def _print_exp(self, e: sp.exp) -> str:
        tex = self._print(e.args[0])
        return rf"\exp{bracket(tex)}" if TALL.search(tex) else f"e^{{{tex}}}"

    def _print_SquaredNorm(self, e: SquaredNorm, power: int = 2) -> str:
        frobenius = "_F" * (e.args[0].is_Matrix and 1 not in e.args[0].shape)
        tex = self._print(e.args[0])
        left, right = (r"\left", r"\right") if TALL.search(tex) else ("", "")
        return rf"{left}\lVert {tex} {right}\rVert{frobenius}" + f"^{{{power}}}" * (power != 1)

    def _print_Inner(self, e: Inner) -> str:
        u, v = e.args
        scaled = isinstance(v, sp.MatMul) and not all(factor.is_Matrix for factor in v.args)
        return self.raised(u, r"\top") + " " + (bracket(self._print(v)) if scaled else self.side_by_side([v], False))

    def _print_Entry(self, e: sp.Basic) -> str:
        base, indices = self._print(e.args[0]), ",".join(map(self._print, e.args[1:]))
        if not isinstance(e.args[0], (*SIMPLE, sp.IndexedBase)):
            return rf"\left[{base}\right]_{{{indices}}}"
        if earlier := re.fullmatch(r"(.*)_\{([^{}]*)\}", base):
            return f"{earlier[1]}_{{{earlier[2]}{',' * (earlier[2] not in '+-')}{indices}}}"
        return f"{{{base}}}_{{{indices}}}" if "_" in base else f"{base}_{{{indices}}}"

    _print_Indexed = _print_Member = _print_Entry

    def _print_Sum(self, e: sp.Basic) -> str:
        symbol = r"\prod" if isinstance(e, sp.Product) else r"\sum"
        ranges = ("{}_{{{}={}}}^{{{}}} ".format(symbol, *map(self._print, limits)) for limits in e.args[:0:-1])
        return "".join(ranges) + self.side_by_side([e.args[0]], alone=False)

    _print_Product = _print_VectorSum = _print_Sum

    def _print_Gradient(self, e: Gradient) -> str:
        function, variable = e.args
        twice = isinstance(function, Gradient) and function.args[1] == variable
        operand = self.side_by_side([function.args[0] if twice else function], alone=False)
        return rf"\nabla_{{{self._print(variable)}}}{'^2' * twice} {operand}"

    def _print_Transpose(self, e: sp.Transpose) -> str:
        return self.raised(e.arg, r"\top")

    def _print_MatPow(self, e: sp.MatPow) -> str:
        return self.raised(e.base, self._print(e.exp))

    def _print_Identity(self, e: sp.MatrixExpr) -> str:
        ones = r"\mathbf{1}" * (e.rows != 1 or e.cols == 1) + r"\mathbf{1}^\top" * (e.cols != 1)
        return "I" if e.is_Identity else "0" if e.is_ZeroMatrix else ones

    _print_ZeroMatrix = _print_OneMatrix = _print_Identity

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


def latex(e: Any, order: Sequence[Any] = ()) -> str:
    return str(Printer(order)._print(e))
