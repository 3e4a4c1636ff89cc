"""Reads typed mathematics and tests it on actual numbers. It shares no code with the prover.

The page runs these very files under Brython, where each import costs time. So they import only `math`, and they
import `typing` for the type checker alone. `digits` is the one module that the page leaves out.
Brython is also slow at slices, `zip`, `**` and generators, so the inner loops of the evaluator do without them.
"""
