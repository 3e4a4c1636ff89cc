"""The plain evaluator: it does what the notation says, on actual numbers and matrices of actual sizes."""

from __future__ import annotations

from .matrices import added, eliminated, entries, identity, shape_of, times, transposed
from .points import address, value_at
from .trees import TooLarge, Undefined, Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from .numbers import Numbers
    from .points import Point
    from .trees import Symbols, Tree

    Bound: TypeAlias = dict[str, Any]

LONGEST_RANGE = 1000
ORDERS = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class Work:
    """A count of operations, shared by all the evaluations for one verdict, so that nothing typed can hang it."""

    def __init__(self, limit: float) -> None:
        self.left = limit

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Unreadable("That takes too much work to test. Simplify it, or give fewer lines at a time.")


class Evaluator:
    """Evaluates trees at one point. There is one method for each kind of node, named `on_` and the kind."""

    def __init__(self, symbols: Symbols, point: Point, numbers: Numbers, work: Work) -> None:
        self.symbols, self.point, self.numbers, self.work = symbols, point, numbers, work
        self.tolerance = numbers.tolerance
        self.shifted: dict[str, Any] = {}  # values that a difference quotient has moved
        self.known: dict[str, Any] = {}  # the symbols that have been looked up, by address
        self.read: dict[str, Any] = {}  # the free numbers among them
        self.gaps: list[Any] = []  # for each branch taken, a number whose sign chose it

    def finite(self, tree: Tree, bound: Bound | None = None) -> Any:
        try:
            value = self.value(tree, bound or {})
        except OverflowError:
            raise TooLarge from None
        for entry in entries(value):
            if not abs(entry) < 1e300:
                raise TooLarge
        return value

    def holds(self, conditions: list[Tree]) -> bool:
        try:
            return all(self.finite(condition) for condition in conditions)
        except Undefined:
            return False

    def value(self, tree: Tree, bound: Bound) -> Any:
        self.work.spend(1)
        return getattr(self, "on_" + tree[0])(tree, bound)

    def parts(self, tree: Tree, first: int, bound: Bound) -> list[Any]:
        """The values of a tree's parts, from that place on."""
        return [self.value(tree[place], bound) for place in range(first, len(tree))]

    def whole(self, tree: Tree, bound: Bound) -> int:
        whole = self.numbers.whole(self.value(tree, bound))
        if whole is None:
            raise Undefined("a size, a subscript or a matrix's power is not a whole number")
        return whole

    def size(self, tree: Tree, bound: Bound) -> int:
        size = self.whole(tree, bound)
        if size < 1:
            raise Undefined("a size is less than 1")
        self.work.spend(size * size)
        return size

    # Symbols

    def free(self, name: str, key: str) -> Any:
        if key not in self.read:
            drawn = self.numbers.read(value_at(self.point, key, self.symbols[name]))
            self.read[key] = self.shifted.get(key, drawn)
        return self.read[key]

    def place(self, arguments: list[Any]) -> list[Any]:
        place = []
        for argument in arguments:
            if isinstance(argument, list):
                raise Undefined("a function of a vector has no definition")
            whole = self.numbers.whole(argument)
            place.append(f"{float(argument):.14g}" if whole is None else whole)
        return place

    def on_name(self, tree: Tree, bound: Bound) -> Any:
        name = tree[1]
        if len(tree) == 2:
            if name in bound:
                return bound[name]
            if name in self.known:
                return self.known[name]
        symbol, arguments = self.symbols[name], self.parts(tree, 2, bound)
        if symbol["function"] and "definition" in symbol:
            return self.defined(symbol, arguments)
        place = self.place(arguments) if arguments else arguments
        key = address(name, place)
        if key not in self.known:
            self.known[key] = self.defined(symbol, arguments) if "definition" in symbol else self.drawn(name, place)
        return self.known[key]

    def drawn(self, name: str, place: list[Any]) -> Any:
        shape = self.symbols[name]["shape"]
        if shape is None:
            return self.free(name, address(name, place))
        rows, columns, stem = self.size(shape[0], {}), self.size(shape[1], {}), address(name, place)
        return [[self.free(name, f"{stem}|{i + 1}|{j + 1}") for j in range(columns)] for i in range(rows)]

    def defined(self, symbol: dict[str, Any], arguments: list[Any]) -> Any:
        """A definition sees its own parameters, and no index of a sum around its use."""
        parameters, body = symbol["definition"]["parameters"], symbol["definition"]["body"]
        if len(parameters) == len(arguments):
            return self.value(body, dict(zip(parameters, arguments, strict=True)))
        rows, columns = (self.counting(1, self.size(size, {})) for size in symbol["shape"])
        places = [[[*arguments, i, j][: len(parameters)] for j in columns] for i in rows]
        return [[self.value(body, dict(zip(parameters, place, strict=True))) for place in row] for row in places]

    # Arithmetic

    def on_number(self, tree: Tree, bound: Bound) -> Any:
        return self.numbers.read(tree[1])

    on_decimal = on_number

    def on_constant(self, tree: Tree, bound: Bound) -> Any:
        return self.numbers.constant(tree[1])

    def add(self, terms: list[Any]) -> Any:
        if terms and isinstance(terms[0], list):
            self.work.spend(len(terms) * len(terms[0]) * len(terms[0][0]))
        return added(terms, self.numbers)

    def multiply(self, factors: list[Any]) -> Any:
        product = factors[0] if factors else self.numbers.one
        for place in range(1, len(factors)):
            factor = factors[place]
            if isinstance(product, list) or isinstance(factor, list):
                left, right = shape_of(product) or (1, 1), shape_of(factor) or (1, 1)
                self.work.spend(left[0] * max(left[1], right[0]) * right[1])
                product = times(product, factor, self.numbers)
            else:
                product = product * factor
        return product

    def on_add(self, tree: Tree, bound: Bound) -> Any:
        return self.add(self.parts(tree, 1, bound))

    def on_negate(self, tree: Tree, bound: Bound) -> Any:
        return self.multiply([-self.numbers.one, self.value(tree[1], bound)])

    def on_multiply(self, tree: Tree, bound: Bound) -> Any:
        return self.multiply(self.parts(tree, 1, bound))

    def on_divide(self, tree: Tree, bound: Bound) -> Any:
        above, below = self.parts(tree, 1, bound)
        if isinstance(above, list):
            return self.multiply([self.numbers.divide(self.numbers.one, below), above])
        return self.numbers.divide(above, below)

    def on_power(self, tree: Tree, bound: Bound) -> Any:
        self.work.spend(3)
        return self.numbers.power(*self.parts(tree, 1, bound))

    def on_call(self, tree: Tree, bound: Bound) -> Any:
        name, (first, *others) = tree[1], self.parts(tree, 2, bound)
        if name in ("max", "min"):
            for other in others:
                self.gaps.append(first - other)
                first = other if (other > first) == (name == "max") else first
            return first
        if name == "abs":
            self.gaps.append(first)
            return abs(first)
        if name == "sign":
            return self.numbers.one * self.order(first, self.numbers.zero)
        if name == "delta":
            return self.numbers.zero if self.order(first, others[0]) else self.numbers.one
        self.work.spend(5)
        return self.numbers.call(name, first)

    # Ranges

    def counting(self, first: int, last: int) -> list[Any]:
        if last - first >= LONGEST_RANGE:
            raise Unreadable(f"A sum or a product may have at most {LONGEST_RANGE} terms.")
        return [self.numbers.read(str(k)) for k in range(first, last + 1)]

    def ranged(self, tree: Tree, bound: Bound) -> list[Any]:
        _, index, first, last, body = tree
        positions = self.counting(self.whole(first, bound), self.whole(last, bound))
        inside, values = bound.copy(), []
        for position in positions:
            inside[index] = position
            values.append(self.value(body, inside))
        return values

    def on_sum(self, tree: Tree, bound: Bound) -> Any:
        terms = self.ranged(tree, bound)
        return self.add(terms) if terms else self.empty_sum(tree, bound)

    def empty_sum(self, tree: Tree, bound: Bound) -> Any:
        """A zero of the shape that a term would have."""
        try:
            shape = shape_of(self.value(tree[4], {**bound, tree[1]: self.numbers.one}))
        except Undefined:
            shape = None
        return [[self.numbers.zero] * shape[1] for _ in range(shape[0])] if shape else self.numbers.zero

    def on_product(self, tree: Tree, bound: Bound) -> Any:
        return self.multiply(self.ranged(tree, bound))

    # Matrices

    def on_rows(self, tree: Tree, bound: Bound) -> Any:
        return [self.parts(row, 1, bound) for row in tree[1:]]

    def on_column(self, tree: Tree, bound: Bound) -> Any:
        return [[entry] for entry in self.ranged(tree, bound)]

    def on_identity(self, tree: Tree, bound: Bound) -> Any:
        return identity(self.size(tree[1], bound), self.numbers)

    def on_ones(self, tree: Tree, bound: Bound) -> Any:
        rows, columns = self.size(tree[1], bound), self.size(tree[2], bound)
        return [[self.numbers.one] * columns for _ in range(rows)]

    def on_entry(self, tree: Tree, bound: Bound) -> Any:
        matrix = self.value(tree[1], bound)
        i, j = [*(self.whole(index, bound) for index in tree[2:]), 1][:2]
        if not (1 <= i <= len(matrix) and 1 <= j <= len(matrix[0])):
            raise Undefined("a subscript is out of range")
        return matrix[i - 1][j - 1]

    def on_scalar(self, tree: Tree, bound: Bound) -> Any:
        matrix = self.value(tree[1], bound)
        if shape_of(matrix) != (1, 1):
            raise Undefined("a matrix stands where a number belongs")
        return matrix[0][0]

    def on_transpose(self, tree: Tree, bound: Bound) -> Any:
        return transposed(self.value(tree[1], bound))

    def eliminate(self, matrix: Any) -> tuple[Any, Any]:
        self.work.spend(2 * len(matrix) ** 3)
        return eliminated(matrix, self.numbers)

    def on_matrix_power(self, tree: Tree, bound: Bound) -> Any:
        matrix, power = self.value(tree[1], bound), self.whole(tree[2], bound)
        self.work.spend(abs(power))
        if power < 0:
            _, matrix = self.eliminate(matrix)
            if matrix is None:
                raise Undefined("it inverts a singular matrix")
        return self.multiply([matrix] * abs(power)) if power else identity(len(matrix), self.numbers)

    def on_determinant(self, tree: Tree, bound: Bound) -> Any:
        return self.eliminate(self.value(tree[1], bound))[0]

    def on_trace(self, tree: Tree, bound: Bound) -> Any:
        return self.add([row[k] for k, row in enumerate(self.value(tree[1], bound))])

    def on_norm(self, tree: Tree, bound: Bound) -> Any:
        """The last part is "1", "2", or "squared" for the square of the 2-norm."""
        parts = entries(self.value(tree[1], bound))
        self.work.spend(len(parts))
        if tree[2] == "1":
            return self.add([abs(part) for part in parts])
        squares = self.add([part * part for part in parts])
        return squares if tree[2] == "squared" else self.numbers.call("sqrt", squares)

    # Conditions

    def order(self, left: Any, right: Any) -> int:
        gap = left - right
        self.gaps.append(gap)
        if abs(gap) <= self.tolerance * max(1, abs(left), abs(right)):
            return 0
        return 1 if gap > 0 else -1

    def compare(self, relation: str, left: Any, right: Any) -> Any:
        return self.order(left, right) in ORDERS[relation]

    def every(self, truths: list[Any]) -> Any:
        return all(truths)

    def opposite(self, truth: Any) -> Any:
        return not truth

    def on_relation(self, tree: Tree, bound: Bound) -> Any:
        left, right = self.parts(tree, 2, bound)
        if shape_of(left) != shape_of(right):
            raise Undefined("the two sides have different shapes")
        if tree[1] == "!=":  # matrices differ if any entry does
            return self.opposite(self.every_pair("=", left, right))
        return self.every_pair(tree[1], left, right)

    def every_pair(self, relation: str, left: Any, right: Any) -> Any:
        lefts, rights = entries(left), entries(right)
        return self.every([self.compare(relation, lefts[k], rights[k]) for k in range(len(lefts))])

    def on_and(self, tree: Tree, bound: Bound) -> Any:
        return all(self.value(part, bound) for part in tree[1:])

    def on_or(self, tree: Tree, bound: Bound) -> Any:
        return any(self.value(part, bound) for part in tree[1:])

    def on_not(self, tree: Tree, bound: Bound) -> Any:
        return self.opposite(self.value(tree[1], bound))

    def on_all(self, tree: Tree, bound: Bound) -> Any:
        return self.every(self.ranged(tree, bound))

    def on_cases(self, tree: Tree, bound: Bound) -> Any:
        for _, value, condition in tree[1:]:
            if self.value(condition, bound):
                return self.value(value, bound)
        raise Undefined("a case is missing")

    # Derivatives

    def shifting(self, key: str, value: Any) -> Evaluator:
        nearby = type(self)(self.symbols, self.point, self.numbers, self.work)
        nearby.shifted, nearby.read = {**self.shifted, key: value}, {**self.read, key: value}
        return nearby

    def on_slope(self, tree: Tree, bound: Bound) -> Any:
        """By a number, the derivative. By a column, the gradient; of a column, one row for each of its entries."""
        _, formula, variable = tree
        name = variable[1]
        if name in bound or "definition" in self.symbols[name]:
            raise Undefined("it differentiates by something that is not a free variable")
        here, start = self.value(formula, bound), self.value(variable, bound)
        place = self.place(self.parts(variable, 2, bound))
        if not isinstance(start, list):
            slopes = self.slopes(formula, bound, here, address(name, place), start)
            return [[slope] for slope in slopes] if isinstance(here, list) else slopes[0]
        keys = [address(name, [*place, row + 1, 1]) for row in range(len(start))]
        rows = [self.slopes(formula, bound, here, key, entry) for key, [entry] in zip(keys, start, strict=True)]
        return transposed(rows) if isinstance(here, list) else rows

    def on_prime(self, tree: Tree, bound: Bound) -> Any:
        """The derivative of a defined function, at its argument."""
        _, name, argument = tree[1]
        start, step = self.value(argument, bound), self.numbers.step
        return self.quotient(*[self.defined(self.symbols[name], [start + k * step]) for k in (0, -2, -1, 1, 2)])

    def slopes(self, formula: Tree, bound: Bound, here: Any, key: str, start: Any) -> list[Any]:
        step = self.numbers.step
        around = [entries(self.shifting(key, start + k * step).value(formula, bound)) for k in (-2, -1, 1, 2)]
        return [self.quotient(*samples) for samples in zip(entries(here), *around, strict=True)]

    def quotient(self, here: Any, far_left: Any, left: Any, right: Any, far_right: Any) -> Any:
        step = self.numbers.step
        from_left = (3 * here - 4 * left + far_left) / (2 * step)
        from_right = (4 * right - 3 * here - far_right) / (2 * step)
        if self.is_kink(from_left, from_right):
            raise Undefined("there is no derivative at a kink")
        return (8 * (right - left) - far_right + far_left) / (12 * step)

    def is_kink(self, from_left: Any, from_right: Any) -> bool:
        return bool(abs(from_left - from_right) > self.numbers.rough**0.5 * (1 + abs(from_left)))
