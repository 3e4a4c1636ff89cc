"""A tree as LaTeX, to show how a text was read. The parser reads all of it back."""

from __future__ import annotations

from .matrices import shape_of
from .trees import ONE, TRUE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .trees import Symbols, Tree

SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "": ""}
ENCLOSING = {
    "sqrt": (r"\sqrt{", "}"),
    "exp": ("e^{", "}"),
    "abs": (r"\left|", r"\right|"),
    "floor": (r"\left\lfloor ", r"\right\rfloor"),
    "ceil": (r"\left\lceil ", r"\right\rceil"),
    "delta": (r"\delta_{", "}"),
}
NAMED = {"log": r"\ln", "sign": r"\operatorname{sign}"}
LOOSE = ("add", "negate")
GREEDY = ("sum", "product", "slope", "cases")  # these would swallow a factor that follows
CLOSED = ("name", "number", "constant", "rows", "identity", "entry", "column")


def bracket(tex: str) -> str:
    return rf"\left({tex}\right)"


def subscripted(tex: str, places: str) -> str:
    """A symbol's own subscript and its indices share one pair of braces."""
    base, underscore, own = tex.partition("_{")
    if underscore and own.index("}") == len(own) - 1:
        return f"{base}_{{{own[:-1]}{',' * (own[:-1] not in '+-')}{places}}}"
    return f"{tex}_{{{places}}}"


def matrix(rows: list[list[str]]) -> str:
    return r"\begin{bmatrix}" + r" \\ ".join(" & ".join(row) for row in rows) + r"\end{bmatrix}"


def value_in_latex(value: Any) -> str:
    """A number as a small fraction where it is one, or a matrix of such."""
    if shape_of(value):
        rows = [[value_in_latex(entry) for entry in row] for row in value]
        return "(" + ", ".join(row[0] for row in rows) + ")" if len(rows[0]) == 1 else matrix(rows)
    value = float(value)
    for below in range(1, 33):
        above = round(value * below)
        if abs(value * below - above) < 1e-9 * abs(value) + 1e-14 and abs(above) < (1000 if below > 1 else 1e9):
            return f"{above}/{below}" if below > 1 else str(above)
    digits, _, power = f"{value:.7g}".partition("e")
    return rf"{digits} \cdot 10^{{{int(power)}}}" if power else digits


class Printer:
    """There is one method for each kind of node, named `on_` and the kind."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols

    def latex(self, tree: Tree) -> str:
        return getattr(self, "on_" + tree[0])(*tree[1:])

    def listed(self, trees: Any) -> str:
        return ", ".join(self.latex(tree) for tree in trees)

    def operand(self, tree: Tree, last: bool = True) -> str:
        loose = tree[0] in LOOSE or (tree[0] == "number" and tree[1][0] == "-")
        return bracket(self.latex(tree)) if loose or (not last and self.swallows(tree)) else self.latex(tree)

    def swallows(self, tree: Tree) -> bool:
        return self.swallows(tree[-1]) if tree[0] == "multiply" else tree[0] in (*GREEDY, "scalar")

    def base(self, tree: Tree) -> str:
        tex = self.latex(tree)
        closed = tree[0] in CLOSED or tree[:2] == ["call", "abs"] or (tree[0] == "norm" and tree[2] != "squared")
        is_raised = tree[0] in ("name", "entry") and "^" in tex
        return tex if (closed or tree[0] == "ones") and not is_raised and tex[0] != "-" else bracket(tex)

    def on_number(self, text: str) -> str:
        above, _, below = text.lstrip("-").partition("/")
        return "-" * (text[0] == "-") + (rf"\frac{{{above}}}{{{below}}}" if below else above)

    def on_decimal(self, text: str) -> str:
        digits, _, power = text.partition("e")
        return bracket(rf"{digits} \cdot 10^{{{int(power)}}}") if power else digits

    def on_constant(self, name: str) -> str:
        return r"\pi" if name == "pi" else "e"

    def on_name(self, key: str, *arguments: Tree) -> str:
        if key not in self.symbols:
            return key[1:]
        symbol = self.symbols[key]
        if symbol["function"]:
            return symbol["tex"] + bracket(self.listed(arguments))
        return subscripted(symbol["tex"], self.listed(arguments)) if arguments else symbol["tex"]

    def on_add(self, first: Tree, *others: Tree) -> str:
        tex = self.latex(first)
        for term in others:
            tex += " - " + self.operand(term[1]) if term[0] == "negate" else " + " + self.operand(term)
        return tex

    def on_negate(self, tree: Tree) -> str:
        return "-" + self.operand(tree)

    def on_multiply(self, *factors: Tree) -> str:
        tex = ""
        for position, factor in enumerate(factors, 1):
            part = self.operand(factor, last=position == len(factors))
            gap = r" \times " if part[0].isdigit() or part.startswith(r"\frac") else r" \, "
            tex += gap + part if tex else part
        return tex

    def on_divide(self, above: Tree, below: Tree) -> str:
        return rf"\frac{{{self.latex(above)}}}{{{self.latex(below)}}}"

    def on_power(self, base: Tree, exponent: Tree) -> str:
        is_fraction = base[0] == "number" and "/" in base[1]
        return f"{bracket(self.latex(base)) if is_fraction else self.base(base)}^{{{self.latex(exponent)}}}"

    on_matrix_power = on_power

    def on_call(self, name: str, *arguments: Tree) -> str:
        if name in ENCLOSING:
            return self.listed(arguments).join(ENCLOSING[name])
        return NAMED.get(name, "\\" + name) + bracket(self.listed(arguments))

    def ranging(self, sign: str, index: str, first: Tree, last: Tree, body: Tree) -> str:
        return f"{sign}_{{{index[1:]}={self.latex(first)}}}^{{{self.latex(last)}}} {self.operand(body)}"

    def on_sum(self, *parts: Any) -> str:
        return self.ranging(r"\sum", *parts)

    def on_product(self, *parts: Any) -> str:
        return self.ranging(r"\prod", *parts)

    def on_cases(self, *cases: Tree) -> str:
        rows = [
            self.latex(value) + (r" & \text{otherwise}" if test == TRUE else r" & \text{if } " + self.latex(test))
            for _, value, test in cases
        ]
        return r"\begin{cases}" + r" \\ ".join(rows) + r"\end{cases}"

    def on_rows(self, *rows: Tree) -> str:
        if len(rows[0]) == 2:
            return bracket(r",\; ".join(self.latex(row[1]) for row in rows))
        return matrix([[self.latex(entry) for entry in row[1:]] for row in rows])

    def on_column(self, index: str, first: Tree, last: Tree, member: Tree) -> str:
        return self.symbols[member[1]]["tex"]

    def on_identity(self, size: Tree) -> str:
        return f"I_{{{self.latex(size)}}}" if size[0] in ("name", "number") else "I"

    def on_ones(self, rows: Tree, columns: Tree) -> str:
        return r"\mathbf{1}" * (rows != ONE) + r"\mathbf{1}^{\top}" * (columns != ONE)

    def on_entry(self, whole: Tree, *places: Tree) -> str:
        if whole[0] == "name" and whole[1] in self.symbols and not self.symbols[whole[1]]["function"]:
            return subscripted(self.symbols[whole[1]]["tex"], self.listed([*whole[2:], *places]))
        return f"{bracket(self.latex(whole))}_{{{self.listed(places)}}}"

    def on_scalar(self, tree: Tree) -> str:
        return self.latex(tree)

    def on_transpose(self, tree: Tree) -> str:
        return self.base(tree) + r"^{\top}"

    def on_norm(self, tree: Tree, kind: str) -> str:
        tex = self.latex(tree)
        # MathJax would shrink stretchy bars to the height of a small letter.
        is_tall = any(command in tex for command in (r"\frac", r"\sum", r"\prod", r"\begin"))
        left, right = (r"\left", r"\right") if is_tall else ("", "")
        return rf"{left}\lVert {tex} {right}\rVert" + {"1": "_{1}", "2": "", "squared": "^{2}"}[kind]

    def on_trace(self, tree: Tree) -> str:
        return r"\operatorname{tr}" + bracket(self.latex(tree))

    def on_determinant(self, tree: Tree) -> str:
        return r"\det" + bracket(self.latex(tree))

    def on_slope(self, tree: Tree, variable: Tree) -> str:
        by_vector = self.symbols.get(variable[1], {}).get("shape")
        sign = r"\nabla_{" if by_vector else r"\frac{\partial}{\partial "
        return f"{sign}{self.latex(variable)}}} {self.operand(tree)}"

    def on_prime(self, call: Tree) -> str:
        return self.symbols[call[1]]["tex"] + "'" + bracket(self.latex(call[2]))

    def on_relation(self, sign: str, left: Tree, right: Tree) -> str:
        return f"{self.latex(left)} {SIGNS[sign]} {self.latex(right)}"

    def on_and(self, *parts: Tree) -> str:
        is_linked = len(parts) == 2 and parts[0][0] == parts[1][0] == "relation" and parts[0][3] == parts[1][2]
        if is_linked and parts[0][1][0] == parts[1][1][0] in "<>":
            return f"{self.latex(parts[0])} {SIGNS[parts[1][1]]} {self.latex(parts[1][3])}"
        return r" \text{ and } ".join(self.latex(part) for part in parts) or r"\text{always}"

    def on_or(self, *parts: Tree) -> str:
        return r" \text{ or } ".join(self.latex(part) for part in parts)
