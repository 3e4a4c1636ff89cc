"""Prove the claims of a setting, or say which one fails. This is the prover's entrance."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import permutations, product
from typing import Any

import sympy as sp

from .inverses import Bridge, Inverses
from .names import SIGNS, declared_sign, name_of
from .objects import DerivationError
from .prover import Prover
from .scoping import check_names
from .setting import Setting
from .shapes import Shapes
from .translator import Translator


class Unproved(DerivationError):
    """A claim that is well formed, but is not shown to be defined (with a `cause`) or not shown to be true."""

    def __init__(self, title: str, cause: str = "") -> None:
        super().__init__(f"{title}: {cause}" if cause else f"{title} is not proved.")
        self.title, self.cause = title, cause


def prove(setting: Setting, listed: Mapping[sp.Symbol, Sequence[int]]) -> None:
    """For the listed values of the listed symbols, and every value of the others. `check_form` must have passed."""
    for symbol in listed:
        if symbol.name in setting.definitions:
            raise DerivationError(f"{symbol} has a definition, so `sizes` cannot list it.")
    try:
        for values in product(*listed.values()):
            Proof(setting, dict(zip(map(name_of, listed), values, strict=True))).run()
    except RecursionError as error:
        raise DerivationError("The hypotheses are circular: write the side to be replaced on the left.") from error
    except (TypeError, ValueError) as error:  # how sympy reports a comparison with 1/0 or sqrt(-1)
        raise DerivationError(f"The chain is not real-valued: {error}") from error


def check_form(setting: Setting) -> None:
    check_names(setting)
    shapes = Shapes(setting.definitions)
    for definition in setting.definitions.values():
        shapes.check_definition(definition)
    for hypothesis in setting.given:
        shapes.check_statement(hypothesis)
    for title, claim in setting.claims.items():
        try:
            shapes.check_statement(claim)
        except DerivationError as error:
            raise DerivationError(f"{title}: {error}") from error


class Proof:
    def __init__(self, setting: Setting, fixed: Mapping[str, int]) -> None:
        self.setting = setting
        self.prover = Prover({name: SIGNS[declared_sign(setting.unknowns[name])] for name in setting.closed_variables})
        self.translator = Translator(setting, self.prover, Inverses(self.prover), fixed)
        self.has_inverses = any(is_inverse(part) for part, _ in setting.parts)

    def run(self) -> None:
        if self.has_inverses:
            self.translator.inverses.bridges += self.bridges()
        for hypothesis in self.setting.given:
            self.assume(hypothesis)
        if self.setting.given and self.prover.entails(sp.false):
            raise DerivationError("The hypotheses are contradictory, or sympy has evaluated one of them to False.")
        for title, claim in self.setting.claims.items():
            try:
                proved = self.shows_an_inverse(claim) or self.follows(claim)
            except DerivationError as error:
                raise Unproved(title, str(error)) from error
            if not proved:
                raise Unproved(title)

    def bridges(self) -> Iterator[Bridge]:
        for use in self.setting.unknowns.values():
            if isinstance(use, sp.MatrixSymbol):
                for matrix in use, use.T:
                    yield Bridge(partial(self.translator, matrix), *map(self.translator, matrix.shape))

    def assume(self, hypothesis: Any) -> None:
        written = next(as_product(hypothesis), hypothesis)
        for statement in self.translator.statements(written):
            self.prover.assume(*statement)
        if self.has_inverses:
            for consequence in self.inverses_shown_by(written):
                for statement in self.translator.statements(consequence):
                    self.prover.assume(*statement)

    def inverses_shown_by(self, claim: Any) -> Iterator[sp.Rel]:
        """P Q = I makes each the inverse of the other, if they are square."""
        for side, other in permutations(claim.args) if isinstance(claim, sp.Eq) else ():
            if isinstance(other, sp.Identity) and isinstance(side, sp.MatMul) and side.args[0].is_Matrix:
                first, *rest = side.args
                if rest and self.translator(first.rows) == self.translator(first.cols):
                    yield sp.Eq(sp.MatMul(*rest, first), other, evaluate=False)
                    for matrix, inverse in permutations([first, sp.MatMul(*rest)]):
                        yield sp.Ne(sp.Determinant(matrix), 0, evaluate=False)
                        yield sp.Eq(sp.Inverse(matrix), inverse, evaluate=False)

    def shows_an_inverse(self, claim: sp.Rel) -> bool:
        """A⁻¹ = B follows from AB = I, which also shows that the inverse exists."""
        for equation in as_product(claim):
            if self.follows(equation):
                matrix, _ = equation.lhs.args
                self.assume(sp.Ne(sp.Determinant(matrix), 0, evaluate=False))
                return True
        return False

    def follows(self, claim: sp.Rel) -> bool:
        conditions = [condition for _, condition in self.translator.statements(claim)]  # so every inverse exists
        return all(map(self.prover.entails, conditions)) or any(map(self.follows, self.multiplied_out(claim)))

    def multiplied_out(self, claim: sp.Rel) -> Iterator[sp.Eq]:
        """The claim with one inverse fewer: M⁻¹ P = Q becomes P = M Q, and P M⁻¹ = Q becomes P = Q M."""
        for side, other in permutations(claim.args) if isinstance(claim, sp.Eq) and self.has_inverses else ():
            scalars, matrices = self.factors(side)
            if not (matrices and other.is_Matrix):
                continue
            first, last = matrices[0], matrices[-1]
            if is_inverse(first) and first.exp == -1:
                rest = sp.MatMul(*scalars, sp.Identity(first.rows), *matrices[1:])
                yield sp.Eq(rest, sp.MatMul(first.base, other), evaluate=False)
            elif is_inverse(last) and last.exp == -1:
                rest = sp.MatMul(*scalars, *matrices[:-1])
                yield sp.Eq(rest, sp.MatMul(other, last.base), evaluate=False)

    def factors(self, e: sp.Basic) -> tuple[list[sp.Expr], list[sp.MatrixExpr]]:
        """The scalars and the matrices in a product, seen through the definitions of whole matrices."""
        definition = self.setting.definitions.get(name_of(e))
        if e.is_Matrix and definition and not definition.parameters:
            return self.factors(definition.body)
        if not isinstance(e, sp.MatMul):
            return ([], [e]) if e.is_Matrix else ([e], [])
        scalars, matrices = zip(*map(self.factors, e.args), strict=True)
        return sum(scalars, []), sum(matrices, [])


def is_inverse(e: Any) -> bool:
    return isinstance(e, sp.MatPow) and bool(e.exp < 0)


def as_product(claim: Any) -> Iterator[sp.Eq]:
    """A B = I, if the claim is A⁻¹ = B."""
    for side, other in permutations(claim.args) if isinstance(claim, sp.Eq) else ():
        if is_inverse(side) and side.exp == -1 and other.is_Matrix:
            yield sp.Eq(sp.MatMul(side.base, other), sp.Identity(side.rows), evaluate=False)
